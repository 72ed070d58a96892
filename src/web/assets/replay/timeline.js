/** @import {Mark} from "playhouse/replay/track.js" */
import { h } from "playhouse/dom.js";

/** Marks nearer than this, in pixels, share a button. That also bounds the number of buttons. */
const MARK_GAP = 18;

/** The scrubber, with a button above it for each mark. */
export class Timeline {
  slider;
  #strip = h("div", { class: "replay-marks", role: "group", "aria-label": "Marks" });
  /** @type {Mark[]} */
  #marks = [];
  #step = 0;
  #last;
  #seek;
  #nameStep;

  /**
   * @param {number} last The last step.
   * @param {(step: number) => void} seek
   * @param {(step: number) => string} nameStep
   */
  constructor(last, seek, nameStep) {
    this.#last = last;
    this.#seek = seek;
    this.#nameStep = nameStep;
    const oninput = () => seek(this.slider.valueAsNumber);
    this.slider = h("input", { type: "range", max: last, "aria-label": "Position", oninput });
    this.element = h("div", { class: "replay-timeline" }, this.#strip, this.slider);
    new ResizeObserver(() => this.#drawMarks()).observe(this.#strip);
  }

  /** @param {Mark[]} marks In order. */
  setMarks(marks) {
    this.#marks = marks;
    this.#drawMarks();
  }

  /** @param {number} step @param {string} text The position in words. */
  show(step, text) {
    this.#step = step;
    this.slider.valueAsNumber = step;
    this.slider.setAttribute("aria-valuetext", text);
    this.slider.style.setProperty("--part", String(this.#part(step)));
  }

  /** The nearest mark after a step, or before it. @param {number} step @param {1 | -1} direction */
  markFrom(step, direction) {
    return direction > 0
      ? this.#marks.find((mark) => mark.step > step)
      : this.#marks.findLast((mark) => mark.step < step);
  }

  #drawMarks() {
    const gap = MARK_GAP / Math.max(this.#strip.clientWidth, MARK_GAP);
    /** @type {Mark[][]} */
    const groups = [];
    for (const mark of this.#marks) {
      const group = groups.at(-1);
      if (group && this.#part(mark.step - group[0].step) < gap) group.push(mark);
      else groups.push([mark]);
    }
    this.#strip.replaceChildren(...groups.map((group) => this.#button(group)));
  }

  /** Each press goes to the group's next mark. @param {Mark[]} group */
  #button(group) {
    const [first] = group;
    const more = group.length > 1 ? `, and ${group.length - 1} more` : "";
    const title = `${this.#nameStep(first.step)}: ${first.label}${more}`;
    const onclick = () => {
      const next = group[group.findIndex(({ step }) => step === this.#step) + 1];
      this.#seek((next ?? first).step);
    };
    // The keyboard has the previous and next mark instead of so many tab stops.
    const attributes = { title, "aria-label": title, tabindex: -1, onclick };
    const button = h("button", { ...attributes, class: more && "is-group" });
    button.style.setProperty("--part", String(this.#part(first.step)));
    return button;
  }

  /** @param {number} step */
  #part(step) {
    return step / Math.max(1, this.#last);
  }
}
