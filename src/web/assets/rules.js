/** @import {GameModule} from "playhouse/types.js" */
import { openDialog } from "playhouse/dialogs.js";
import { h } from "playhouse/dom.js";

/**
 * Shows a game's rules and controls in a dialog. Styled by `panels.css`.
 * @param {string} title The game's.
 * @param {string} rules
 * @param {GameModule["controls"]} controls
 */
export function showRules(title, rules, controls) {
  const paragraphs = rules.split(/\n\s*\n/).map((text) => text && h("p", {}, text));
  const inputs = controls.flatMap(([input, effect]) => [h("dt", {}, input), h("dd", {}, effect)]);
  const content = [
    ...paragraphs,
    inputs.length > 0 && h("h3", {}, "Controls"),
    h("dl", {}, inputs),
  ];
  openDialog(`How to play ${title}`, h("div", { class: "rules", tabindex: 0 }, content));
}
