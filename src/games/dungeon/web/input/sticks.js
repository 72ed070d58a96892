// Two sticks on the screen. Each follows the finger that came down on it, wherever that goes.

import { inputOf } from "games/dungeon/input/analog.js";
import { h } from "playhouse/dom.js";

/** @import {InputListener, Vector} from "games/dungeon/types.js" */

/**
 * @param {HTMLElement} parent
 * @param {InputListener} listener
 * @returns {() => void} Lets go of both.
 */
export function addSticks(parent, { onInput, signal }) {
  const report = () => onInput(inputOf(walk.deflection, fire.deflection));
  const walk = new Stick("Walk", report);
  const fire = new Stick("Fire", report);
  parent.append(walk.element, fire.element);
  signal.addEventListener("abort", () => {
    walk.element.inert = fire.element.inert = true;
  });
  return () => {
    walk.release();
    fire.release();
  };
}

class Stick {
  /** @type {Vector} */
  deflection = [0, 0];
  /** @type {number | null} */
  #pointer = null;
  #base;

  /**
   * @param {string} name
   * @param {() => void} onChange
   */
  constructor(name, onChange) {
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== this.#pointer) return;
      const { left, top, width } = this.#base.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top].map((at) => (2 * at) / width - 1);
      const excess = Math.max(1, Math.hypot(x, y));
      this.#deflect([x / excess, y / excess]);
      onChange();
    };
    /** @param {PointerEvent} event */
    const lift = (event) => {
      if (event.pointerId !== this.#pointer) return;
      this.release();
      onChange();
    };
    this.#base = h("div", { class: "base" }, h("div", { class: "knob" }, name));
    this.element = h(
      "div",
      {
        class: `stick ${name.toLowerCase()}`,
        "aria-hidden": "true",
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          this.#pointer = event.pointerId;
          this.element.setPointerCapture(event.pointerId);
          move(event);
        },
        onpointermove: move,
        onpointerup: lift,
        onpointercancel: lift,
        // Safari would otherwise zoom at a double tap, and magnify at a long press.
        ontouchstart: (/** @type {TouchEvent} */ event) => event.preventDefault(),
      },
      this.#base,
    );
  }

  release() {
    this.#pointer = null;
    this.#deflect([0, 0]);
  }

  /** @param {Vector} deflection */
  #deflect(deflection) {
    this.deflection = deflection;
    this.#base.style.setProperty("--x", String(deflection[0]));
    this.#base.style.setProperty("--y", String(deflection[1]));
    this.#base.classList.toggle("is-held", this.#pointer !== null);
  }
}
