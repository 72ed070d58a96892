// A jitter buffer. It plays frames evenly at the rate at which they come, so it serves a live match
// and a replay at any speed, and it lags only as far as their unevenness requires.

import { clamp, TICK_MS } from "games/dungeon/geometry.js";

/** @import {Frame} from "games/dungeon/types.js" */

/** The arrivals within this time give the rate and the jitter. */
const WINDOW_MS = 800;
/** A longer gap is a pause, and says nothing about the rate. */
const PAUSE_MS = 300;
const MAX_LAG_MS = 150;
/** The time over which the playhead is eased to where it should be. */
const EASE_MS = 200;
/** A hidden tab draws nothing, but still gets frames. */
const MAX_FRAMES = 64;

export class Timeline {
  /** @type {Frame[]} Those not yet reached. */
  #queue = [];
  /** @type {{tick: number, time: number}[]} */
  #arrivals = [];
  #current = 0;
  #newest = 0;
  #time = 0;
  /** The playhead, in ticks. */
  tick = 0;

  get isAtEnd() {
    return this.#queue.length === 0 && this.tick === this.#newest;
  }

  /**
   * Makes `frame` the one being shown.
   * @param {Frame} frame
   */
  jump({ view }) {
    this.#queue = [];
    this.#arrivals = [];
    this.tick = this.#current = this.#newest = view.tick;
  }

  /**
   * @param {Frame} frame The one that follows the last.
   * @param {number} now
   */
  push(frame, now) {
    const last = this.#arrivals.at(-1);
    if (!last || now - last.time > PAUSE_MS) {
      this.#arrivals = [];
      this.#time = now;
    }
    this.#newest = frame.view.tick;
    this.#arrivals.push({ tick: this.#newest, time: now });
    while (now - this.#arrivals[0].time > WINDOW_MS) this.#arrivals.shift();
    if (this.#queue.push(frame) > MAX_FRAMES) this.#queue.shift();
  }

  /**
   * Moves the playhead, which never goes back or beyond the newest frame.
   * @param {number} now
   * @returns {Frame[]} The frames reached. The playhead is within the last one's tick.
   */
  advance(now) {
    const elapsed = Math.max(0, now - this.#time);
    this.#time += elapsed;
    if (this.#arrivals.length > 0) {
      const { period, start } = this.#schedule();
      const steady = this.tick + elapsed / period;
      const error = (now - start) / period - 1 - steady;
      const eased = steady + error * Math.min(1, elapsed / EASE_MS);
      const oldest = this.#newest - 1 - MAX_LAG_MS / period;
      this.tick = clamp(eased, Math.max(this.tick, oldest), this.#newest);
    }
    const reached = [];
    while (this.#queue.length > 0 && (this.#current < this.tick || this.tick === this.#newest)) {
      this.#current = this.#queue[0].view.tick;
      reached.push(...this.#queue.splice(0, 1));
    }
    return reached;
  }

  /** All but the latest 5% of recent frames came by `start + tick * period`. */
  #schedule() {
    const arrivals = this.#arrivals;
    const middle = arrivals.reduce((sum, { tick }) => sum + tick, 0) / arrivals.length;
    // The period is the slope of a least-squares line.
    let [rise, run] = [0, 0];
    for (const { tick, time } of arrivals) {
      rise += (tick - middle) * time;
      run += (tick - middle) ** 2;
    }
    const span = arrivals[arrivals.length - 1].time - arrivals[0].time;
    const period = span > 2 * TICK_MS && rise > 0 ? rise / run : TICK_MS;
    const starts = arrivals.map(({ tick, time }) => time - tick * period).sort((a, b) => a - b);
    return { period, start: starts[Math.floor(starts.length * 0.95)] };
  }
}
