import { h } from "playhouse/dom.js";

/** @import {BoardContext} from "playhouse/types.js" */

/**
 * The time from the first reveal to the end. The host keeps no such time, so it is known only to a
 * browser that saw the first reveal.
 */
export class Stopwatch {
  element = h("span", {}, "0:00");
  #context;
  /** @type {{start?: number, end?: number} | null} Null until the untouched field has been seen. */
  #times;
  #timer = 0;

  /** @param {BoardContext} context */
  constructor(context) {
    this.#context = context;
    this.#times = context.load("times");
  }

  /** In seconds, if it is known. */
  get elapsed() {
    if (!this.#times) return null;
    const { start, end = Date.now() } = this.#times;
    return Math.max(0, end - (start ?? end)) / 1000;
  }

  /**
   * @param {boolean} hasStarted Whether a cell is revealed.
   * @param {boolean} isOver
   */
  show(hasStarted, isOver) {
    const before = JSON.stringify(this.#times);
    if (!hasStarted) this.#times = {};
    if (this.#times && hasStarted) this.#times.start ??= Date.now();
    if (this.#times && isOver) this.#times.end ??= Date.now();
    // A game may start while a spectator is away, but not while its player is.
    const isWorthKeeping = hasStarted || this.#context.seat !== null;
    if (isWorthKeeping && JSON.stringify(this.#times) !== before)
      this.#context.save("times", this.#times);
    this.#tick();
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  #tick() {
    clearTimeout(this.#timer);
    const { elapsed } = this;
    const text = elapsed === null ? "–:––" : formatTime(elapsed);
    if (this.element.textContent !== text) this.element.textContent = text;
    if (elapsed !== null && this.#times?.start && !this.#times.end) {
      this.#timer = setTimeout(() => this.#tick(), 1000 * (1 - (elapsed % 1)));
    }
  }
}

/** @param {number} seconds */
export function formatTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
