import { h } from "playhouse/dom.js";
import { prose, sentence } from "playhouse/lobby/words.js";

/** @typedef {{value: string, label: string, summary: string}} Alternative */

let groupCount = 0;

/** A few alternatives side by side, each with a line on what it means. */
export class RadioGroup {
  #inputs;

  /**
   * @param {string} legend
   * @param {Alternative[]} alternatives With none, the group is hidden.
   * @param {(value: string) => void} onChoose
   */
  constructor(legend, alternatives, onChoose) {
    const name = `group-${groupCount++}`;
    this.#inputs = alternatives.map(({ value, label }, index) => {
      const described = { "aria-label": label, "aria-describedby": `${name}-${index}` };
      return h("input", {
        type: "radio",
        name,
        value,
        ...described,
        onchange: () => onChoose(value),
      });
    });
    const cards = alternatives.map(({ label, summary }, index) => {
      const note = h("small", { id: `${name}-${index}`, class: "muted" }, prose(sentence(summary)));
      return h("label", {}, this.#inputs[index], h("b", {}, label), note);
    });
    const content = [h("legend", {}, legend), h("div", { class: "alternatives" }, cards)];
    this.element = h("fieldset", { hidden: alternatives.length === 0 }, content);
  }

  /**
   * @param {string | null} value Null if none of them holds.
   * @param {(value: string) => boolean} [isPossible]
   */
  show(value, isPossible = () => true) {
    for (const input of this.#inputs) {
      input.checked = input.value === value;
      input.disabled = !isPossible(input.value);
    }
  }
}
