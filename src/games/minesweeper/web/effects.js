// What marks the end of a game. The style sheet animates it.

import { h, prefersReducedMotion } from "playhouse/dom.js";

const CONFETTI = 110;
const COLOURS = ["#ffc933", "#ff5d5d", "#35c98a", "#4aa8ff", "#c07bff"];

/** @param {HTMLElement} stage Gets a sweep of light, and confetti from both lower corners. */
export function celebrate(stage) {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const side = index % 2;
    const reach = 5 + 75 * Math.random();
    return styled(h("i"), {
      "--from": `${100 * side}cqw`,
      "--to": `${side ? 100 - reach : reach}cqw`,
      "--peak": `${45 * Math.random()}cqh`,
      "--spin": `${2 + 4 * Math.random()}turn`,
      "--time": `${2 + Math.random()}s`,
      "--delay": `${0.6 * Math.random() ** 2}s`,
      "--colour": COLOURS[index % COLOURS.length],
    });
  });
  play(stage, h("div", { class: "effect celebration" }, pieces));
}

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement} cell A shock wave spreads from it.
 */
export function explode(stage, cell) {
  const [frame, { x, y, width }] = [stage.getBoundingClientRect(), cell.getBoundingClientRect()];
  const wave = styled(h("i"), {
    left: `${x + width / 2 - frame.x}px`,
    top: `${y + width / 2 - frame.y}px`,
  });
  play(stage, h("div", { class: "effect shock" }, wave));
}

/** @param {HTMLElement} stage */
export function clearEffects(stage) {
  stage.querySelector(":scope > .effect")?.remove();
}

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement} effect
 */
async function play(stage, effect) {
  if (prefersReducedMotion()) return;
  stage.append(effect);
  await Promise.allSettled(effect.getAnimations({ subtree: true }).map(({ finished }) => finished));
  effect.remove();
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} properties
 */
function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}
