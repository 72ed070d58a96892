import { h } from "playhouse/dom.js";

const TOAST_MS = 4000;
const MAX_ANNOUNCED = 6;

/** A short message over the header, and the log as a screen reader hears it. */
export class Messages {
  #toast = h("div", { class: "toast", role: "alert" });
  #announcer = h("div", { class: "visually-hidden", role: "log", "aria-label": "Latest events" });
  element = h("div", {}, this.#toast, this.#announcer);
  #timer = 0;
  #quietUntil = 0;

  /** @param {string} text */
  notify(text) {
    this.#toast.replaceChildren(h("p", {}, text.charAt(0).toUpperCase() + text.slice(1)));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#toast.replaceChildren(), TOAST_MS + 30 * text.length);
  }

  /**
   * @param {string[]} lines
   * @param {number} quietMs Lines that come within this time are not announced.
   */
  announce(lines, quietMs) {
    if (lines.length === 0 || performance.now() < this.#quietUntil) return;
    this.#quietUntil = performance.now() + quietMs;
    const announcer = this.#announcer;
    announcer.append(...lines.slice(-MAX_ANNOUNCED).map((line) => h("p", {}, line)));
    while (announcer.childElementCount > MAX_ANNOUNCED) announcer.firstChild?.remove();
  }

  clear() {
    this.#toast.replaceChildren();
    this.#announcer.replaceChildren();
  }
}
