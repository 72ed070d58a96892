import { svg } from "playhouse/dom.js";

/** @typedef {[part: string, path: string]} Stroke The style sheet colours each part. */

/** @type {Stroke[]} */
const FLAG = [
  ["cloth", "M9 4.2 19 8.6 9 13z"],
  ["line", "M8.5 4v15M5.5 19.5h8"],
];
/** @type {Stroke} */
const HEAD = ["head", disc(12, 12, 10.5)];
/** @type {Stroke} */
const EYES = ["ink", disc(8.5, 9.8, 1.3) + disc(15.5, 9.8, 1.3)];

/** @satisfies {Record<string, Stroke[]>} */
const ICONS = {
  flag: FLAG,
  wrong: [...FLAG, ["cross", "m4 4 16 16M20 4 4 20"]],
  safe: [["line", "m5 12.5 5 5 9-10.5"]],
  doubt: [
    ["line", "M8.3 8.8a3.7 3.7 0 1 1 5.6 3.2c-1.2.7-1.9 1.3-1.9 2.7"],
    ["solid", disc(12, 18.6, 1.4)],
  ],
  mine: [
    ["line", "M12 3v18M3 12h18M6 6l12 12M18 6 6 18"],
    ["solid", disc(12, 12, 6.4)],
    ["shine", disc(9.8, 9.8, 1.6)],
  ],
  dig: [
    ["line", "m10 14 8-8m-2.2-2.2 4.4 4.4"],
    ["solid", "m7.5 10.5 6 6-3 3C8.5 21.5 5 21 3 21c0-2-.5-5.5 1.5-7.5z"],
  ],
  clock: [["line", `${disc(12, 13.5, 7.5)}M12 9.5v4l2.5 2M9.5 2.5h5`]],
  hint: [["line", "M9.5 21h5M9 17c0-2.5-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8z"]],
  larger: [["line", "M5 12h14M12 5v14"]],
  smaller: [["line", "M5 12h14"]],
  fit: [["line", "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5"]],
  playing: [HEAD, EYES, ["mouth", "M7.5 14.5q4.5 4.5 9 0"]],
  pressing: [HEAD, EYES, ["mouth", disc(12, 16, 2)]],
  won: [
    HEAD,
    ["ink", "M3 7.5h18V9l-1.5.5c0 4.5-6.5 4.5-6.8.3h-1.4c-.3 4.2-6.8 4.2-6.8-.3L3 9z"],
    ["mouth", "M8 16q4.5 3.5 8.5-.8"],
  ],
  lost: [HEAD, ["mouth", "m7 8 3 3m0-3-3 3m7-3 3 3m0-3-3 3m-6 6.5q4-4 8 0"]],
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const paths = ICONS[name].map(([part, d]) => svg("path", { class: part, d }));
  return svg("svg", { viewBox: "0 0 24 24", class: "glyph", "aria-hidden": "true" }, paths);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}
