// The card over the room that shows the controls, at the start and in a pause.

import { h } from "playhouse/dom.js";

/**
 * @param {(() => void) | null} resume Null where nobody can pause. It is then only a hint.
 */
export function createCard(resume) {
  const title = h("h2", {}, "Find the boss");
  const button = h("button", { class: "button primary", onclick: resume }, "Start");
  const walk = keys("WASD", "Walk");
  const element = h(
    "div",
    { class: resume ? "intro is-modal" : "intro" },
    h(
      "div",
      { class: "panel" },
      resume && title,
      h("div", { class: "for-keys" }, walk, keys("↑←↓→", "Fire")),
      h("p", { class: "for-touch" }, "Left stick walks, right stick fires."),
      resume && [
        button,
        h("p", { class: "for-keys" }, "Or just move. P pauses. Gamepads work too."),
      ],
    ),
  );
  relabel(walk);
  return {
    element,
    show() {
      element.hidden = false;
    },
    hide() {
      element.hidden = true;
      title.textContent = "Paused";
      button.textContent = "Resume";
    },
  };
}

/**
 * @param {string} labels Up, left, down and right.
 * @param {string} effect
 */
function keys(labels, effect) {
  const caps = [...labels].map((label) => h("kbd", {}, label));
  return h("div", { class: "keys" }, caps, h("span", {}, effect));
}

/**
 * Shows the letters that this keyboard has in the place of WASD, if the browser tells.
 * @param {HTMLElement} walk
 */
async function relabel(walk) {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (
    navigator
  );
  const layout = await keyboard?.getLayoutMap().catch(() => null);
  for (const cap of walk.querySelectorAll("kbd")) {
    cap.textContent = layout?.get(`Key${cap.textContent}`)?.toUpperCase() ?? cap.textContent;
  }
}
