// The passing effects of a shot. The style sheet animates them.

import { h } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */

/** How many drops, sparks or bubbles each effect throws. */
const PARTICLES = { shell: 0, splash: 8, blast: 10, bubbles: 4 };
/** Longer than any of the animations. */
const LIFETIME_MS = 2000;

/**
 * @param {HTMLElement} water
 * @param {keyof typeof PARTICLES} name
 * @param {Cell} cell
 */
export function playEffect(water, name, [row, column], delayMs = 0) {
  const particles = Array.from({ length: PARTICLES[name] }, (_, index) => {
    const particle = h("i");
    particle.style.setProperty("--angle", `${(index + Math.random()) / PARTICLES[name]}turn`);
    particle.style.setProperty("--reach", String(0.6 + 0.5 * Math.random()));
    return particle;
  });
  const effect = h("div", { class: `effect ${name}` }, particles);
  effect.style.setProperty("--row", String(row));
  effect.style.setProperty("--column", String(column));
  effect.style.setProperty("--delay", `${delayMs}ms`);
  water.append(effect);
  setTimeout(() => effect.remove(), delayMs + LIFETIME_MS);
}

/** @param {HTMLElement} water */
export function clearEffects(water) {
  for (const effect of water.querySelectorAll(".effect")) effect.remove();
}
