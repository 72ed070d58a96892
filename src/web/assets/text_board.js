// The board of a game with no module: the console's picture, and a button for each legal action.

/** @import {GameModule} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";

const MAX_BUTTONS = 120;
/** Lets one move be seen before the next. */
const REST_MS = 250;

export const wantsLegal = true;

/** @type {GameModule["controls"]} */
export const controls = [["Click an action, or Tab to it and press Enter", "Play it"]];

/** @type {GameModule["mount"]} */
export function mount(root, { act }) {
  const picture = h("pre", { class: "card", role: "group", "aria-label": "Position", tabindex: 0 });
  const actions = h("div", { class: "toolbar", role: "group", "aria-label": "Legal actions" });
  const note = h("p", { class: "muted" });
  root.append(h("div", { class: "text-board" }, picture, actions, note));
  /** @type {string[]} */
  let listed = [];
  let isPrompted = false;

  /** @param {string} text */
  function drawPicture(text) {
    const lines = text.trimEnd().split("\n");
    picture.textContent = lines.join("\n");
    picture.style.setProperty("--rows", String(lines.length));
    picture.style.setProperty("--columns", String(Math.max(...lines.map((line) => line.length))));
  }

  /** @param {string} action */
  function play(action) {
    if (actions.ariaDisabled === "true") return;
    actions.ariaDisabled = "true";
    act(action);
  }

  /** @param {string[]} legal */
  function drawActions(legal) {
    const focused = [...actions.children].findIndex((button) => button.matches(":focus"));
    const buttons = legal.slice(0, MAX_BUTTONS).map((action) => {
      return h("button", { class: "button", onclick: () => play(action) }, action);
    });
    actions.replaceChildren(...buttons);
    if (focused >= 0) (buttons[legal.indexOf(listed[focused])] ?? buttons[0])?.focus();
    const more = legal.length - buttons.length;
    note.textContent = more > 0 ? `${more} more actions can be typed.` : "";
    listed = legal;
  }

  return {
    show({ text, legal, canAct, toAct }, isAnimated) {
      drawPicture(text ?? "");
      // The buttons stay between turns, so that the focus does.
      if (canAct || toAct.length === 0) drawActions(legal);
      actions.ariaDisabled = String(!canAct);
      isPrompted = canAct;
      if (isAnimated && !canAct) return new Promise((resolve) => setTimeout(resolve, REST_MS));
    },
    onRejected() {
      actions.ariaDisabled = String(!isPrompted);
    },
    destroy() {},
  };
}
