import { h } from "playhouse/dom.js";

/** A field for actions in the game's notation. */
export class ActionField {
  #input;
  #sent = "";

  /**
   * @param {string | undefined} example
   * @param {(action: string) => boolean} act False if it cannot be played now.
   */
  constructor(example, act) {
    this.#input = h("input", {
      class: "input",
      "aria-label": "Type an action",
      placeholder: example ? `Type an action: ${example}` : "Type an action",
      maxlength: 200,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const action = this.#input.value.trim();
      if (!action || !act(action)) return;
      this.#input.value = "";
      this.#sent = action;
    };
    const button = h("button", { class: "button" }, "Send");
    this.element = h("form", { class: "action-field", onsubmit }, this.#input, button);
  }

  /** Puts a refused action back, to be corrected. */
  onRejected() {
    this.#input.value ||= this.#sent;
    this.#sent = "";
  }

  onAccepted() {
    this.#sent = "";
  }

  clear() {
    this.#input.value = this.#sent = "";
  }
}
