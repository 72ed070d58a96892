import { h } from "playhouse/dom.js";
import { prose } from "playhouse/lobby/words.js";

let fieldCount = 0;

/** @type {(label: string, description: string, control: HTMLElement) => HTMLElement} */
export function field(label, description, control) {
  const id = `field-${fieldCount++}`;
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-help`);
  const help = h("small", { id: `${id}-help`, class: "muted" }, prose(description));
  return h("div", { class: "setting" }, h("label", { for: id }, label), control, help);
}
