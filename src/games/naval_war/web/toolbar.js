import { h, icon, isTyping } from "playhouse/dom.js";

/**
 * @typedef {object} Command
 * @property {string} key A lower-case letter.
 * @property {string} label
 * @property {string} icon Its path.
 * @property {() => boolean} isShown
 * @property {() => boolean} isEnabled
 * @property {(isReversed: boolean) => void} run It is reversed by Shift.
 */

/** Commands, each with a button and a key. */
export class Toolbar {
  #buttons;

  /** @param {Command[]} commands @param {AbortSignal} signal Removes the keys. */
  constructor(commands, signal) {
    this.#buttons = new Map(commands.map((command) => [command, buttonFor(command)]));
    this.element = h("div", { class: "toolbar naval-toolbar" }, [...this.#buttons.values()]);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.altKey || event.metaKey || event.repeat || isTyping(event)) return;
      const command = commands.find(({ key }) => key === event.key.toLowerCase());
      if (!command?.isEnabled() || !command.isShown() || !this.element.offsetParent) return;
      event.preventDefault();
      command.run(event.shiftKey);
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  draw() {
    for (const [command, button] of this.#buttons) {
      button.hidden = !command.isShown();
      // Unlike `disabled`, this lets a button keep the focus from one ship to the next.
      button.setAttribute("aria-disabled", String(!command.isEnabled()));
    }
  }
}

/** @param {Command} command */
function buttonFor(command) {
  const key = command.key.toUpperCase();
  const onclick = () => command.isEnabled() && command.run(false);
  return h(
    "button",
    { type: "button", class: "button", hidden: true, "aria-keyshortcuts": key, onclick },
    icon(command.icon),
    command.label,
    h("kbd", { "aria-hidden": "true" }, key),
  );
}
