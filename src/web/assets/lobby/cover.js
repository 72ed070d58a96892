import { h, svg } from "playhouse/dom.js";
import { site } from "playhouse/site.js";

/**
 * A game's own picture, or a board with counters whose colour and pattern come from its name.
 * @param {string} name
 * @returns {Element}
 */
export function cover(name) {
  if (site.games.find((game) => game.name === name)?.has_module) {
    const src = import.meta.resolve(`games/${name}/cover.svg`);
    return h("img", { class: "cover", src, alt: "" });
  }
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 7);
  const hue = 170 + (hash % 130);
  const colors = [`hsl(${hue} 55% 20%)`, "#f6b64a", `hsl(${hue} 55% 20%)`, "#fdf6e7"];
  const counters = Array.from({ length: 48 }, (_, cell) => {
    const [cx, cy] = [(cell % 8) * 50 - 15, Math.floor(cell / 8) * 50 - 25];
    return svg("circle", { cx, cy, r: 19, fill: colors[((hash * (cell + 3) ** 2) % 251) % 4] });
  });
  const frame = { viewBox: "0 0 320 200", preserveAspectRatio: "xMidYMid slice" };
  return svg(
    "svg",
    { class: "cover", "aria-hidden": "true", ...frame },
    svg("rect", { width: 320, height: 200, fill: `hsl(${hue} 55% 36%)` }),
    svg("g", { transform: "rotate(-10 160 100)" }, counters),
  );
}
