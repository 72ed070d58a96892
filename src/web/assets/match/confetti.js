import { h, prefersReducedMotion } from "playhouse/dom.js";

/**
 * Drops confetti behind what is in `parent`.
 * @param {HTMLElement} parent
 * @param {number} count
 */
export async function dropConfetti(parent, count) {
  if (prefersReducedMotion()) return;
  const layer = h("div", { class: "confetti" });
  parent.append(layer);
  const falls = Array.from({ length: count }, (_, index) => {
    const piece = layer.appendChild(h("i"));
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = `hsl(${index * 47} 85% 58%)`;
    const end = `translate(${Math.random() * 120 - 60}px, 105cqh) rotate3d(1, 2, 1, ${2 + (index % 3)}turn)`;
    const timing = { duration: 1800 + Math.random() * 1400, delay: Math.random() * 1200 };
    return piece.animate({ transform: ["none", end] }, timing).finished;
  });
  await Promise.allSettled(falls);
  layer.remove();
}
