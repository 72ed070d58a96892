/** @import {Frame, ReplayStep} from "playhouse/types.js" */

/** @typedef {{step: number, label: string}} Mark */

const KEYFRAME_INTERVAL = 256;

/**
 * One viewer's steps, with any frame on demand. It keeps only keyframes and the latest position,
 * which share every part that did not change between them.
 */
export class Track {
  #steps;
  /** @type {any[]} */
  #keyframes;
  #latest;
  /** @type {number[]} The steps that have lines for the log. */
  #logged = [];

  /** @param {ReplayStep[]} steps At least one. */
  constructor(steps) {
    this.#steps = steps;
    this.#keyframes = [changed(null, steps[0].change, new Set())];
    this.#latest = { step: 0, position: this.#keyframes[0] };
    steps.forEach(({ log }, step) => {
      if (log?.length) this.#logged.push(step);
    });
  }

  /** @param {number} step @returns {Frame} */
  frame(step) {
    const { view, to_act: toAct, actions, text } = this.#position(step);
    const events = this.#steps[step].events ?? [];
    return { view, events, toAct, actions, text, canAct: false, legal: [] };
  }

  /** The lines that a step adds to the log. @param {number} step */
  lines(step) {
    return this.#steps[step].log ?? [];
  }

  /** The last lines up to and including a step. @param {number} step @param {number} limit */
  log(step, limit) {
    const end = this.#logged.findLastIndex((logged) => logged <= step) + 1;
    const recent = this.#logged.slice(Math.max(0, end - limit), end);
    return recent.flatMap((logged) => this.lines(logged)).slice(-limit);
  }

  /** @param {(step: ReplayStep) => string} labelOf Empty for no mark. @returns {Mark[]} */
  marks(labelOf) {
    /** @type {Mark[]} */
    const marks = [];
    this.#steps.forEach((entry, step) => {
      const label = (entry.events || entry.forfeit) && labelOf(entry);
      if (label) marks.push({ step, label });
    });
    return marks;
  }

  /** Makes the next keyframe ahead of need. @returns {boolean} False if all exist. */
  prepare() {
    const step = this.#keyframes.length * KEYFRAME_INTERVAL;
    if (step >= this.#steps.length) return false;
    this.#keyframes.push(this.#advance(this.#keyframes.at(-1), step - KEYFRAME_INTERVAL, step));
    return true;
  }

  /** @param {number} step */
  #position(step) {
    const index = Math.floor(step / KEYFRAME_INTERVAL);
    while (this.#keyframes.length <= index) this.prepare();
    const keyframe = { step: index * KEYFRAME_INTERVAL, position: this.#keyframes[index] };
    const isNearer = this.#latest.step > keyframe.step && this.#latest.step <= step;
    const start = isNearer ? this.#latest : keyframe;
    this.#latest = { step, position: this.#advance(start.position, start.step, step) };
    return this.#latest.position;
  }

  /** @param {any} position @param {number} from @param {number} to */
  #advance(position, from, to) {
    const copies = new Set();
    for (let step = from + 1; step <= to; step++) {
      position = changed(position, this.#steps[step].change, copies);
    }
    return position;
  }
}

/**
 * Applies a step's `change`. It copies only what changes.
 * @param {any} value
 * @param {any} change
 * @param {Set<object>} copies Those made so far that nobody else has seen. Only they are altered.
 * @returns {any}
 */
function changed(value, change, copies) {
  if (change === undefined) return value;
  if (change === null || typeof change !== "object") return change;
  if (Array.isArray(change)) return change[0];
  let copy = value;
  if (!copies.has(value)) {
    copy = Array.isArray(value) ? value.slice() : { ...value };
    copies.add(copy);
  }
  for (const key in change) copy[key] = changed(copy[key], change[key], copies);
  return copy;
}
