import { formatTime, h } from "playhouse/dom.js";

/** @import {BoardContext} from "playhouse/types.js" */

/**
 * A player's time, as records count it. A spectator's runs from the first reveal, and is known only
 * to a browser that saw it.
 */
export class Stopwatch {
  element = h("span", {}, "0:00");
  #context;
  /** @type {{start?: number, end?: number} | null} A spectator's, once it has seen the bare field. */
  #times;
  #isOver = false;
  #timer = 0;

  /** @param {BoardContext} context */
  constructor(context) {
    this.#context = context;
    this.#times = context.load("times");
  }

  /** In seconds, if it is known. */
  get elapsed() {
    if (this.#context.seat !== null) {
      const ms = this.#context.playedMs?.() ?? null;
      // Whole tenths, so that it is never rounded above the record.
      return ms === null ? null : Math.floor(ms / 100) / 10;
    }
    if (!this.#times) return null;
    const { start, end = Date.now() } = this.#times;
    return Math.max(0, end - (start ?? end)) / 1000;
  }

  /**
   * @param {boolean} hasStarted Whether a cell is revealed.
   * @param {boolean} isOver
   */
  show(hasStarted, isOver) {
    this.#isOver = isOver;
    if (this.#context.seat === null) this.#watch(hasStarted, isOver);
    this.#tick();
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  /** @type {(hasStarted: boolean, isOver: boolean) => void} */
  #watch(hasStarted, isOver) {
    const before = JSON.stringify(this.#times);
    if (!hasStarted) this.#times = {};
    if (this.#times && hasStarted) this.#times.start ??= Date.now();
    if (this.#times && isOver) this.#times.end ??= Date.now();
    // The bare field is not stored, since the game may start while the spectator is away.
    if (hasStarted && JSON.stringify(this.#times) !== before)
      this.#context.save("times", this.#times);
  }

  #tick() {
    clearTimeout(this.#timer);
    const { elapsed } = this;
    const text = elapsed === null ? "–:––" : formatTime(elapsed);
    if (this.element.textContent !== text) this.element.textContent = text;
    if (elapsed !== null && !this.#isOver) {
      this.#timer = setTimeout(() => this.#tick(), 1000 * (1 - (elapsed % 1)));
    }
  }
}
