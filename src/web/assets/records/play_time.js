/** @import {Update} from "playhouse/match/types.js" */
import { load, save } from "playhouse/storage.js";

/**
 * How long one seat has played: the time for which it was to act, from its first action on. It
 * stops while the page is closed, and then resumes.
 */
export class PlayTime {
  /** @type {number | null} In real time, the ticks so far, if they are known. */
  ticks = null;
  #key;
  /** @type {number | null} Null if the seat has acted where this browser did not see it. */
  #ms;
  /** @type {number | null} */
  #runningSince = null;

  /** @param {string} key Where it is stored. */
  constructor(key) {
    this.#key = key;
    this.#ms = load(key);
  }

  get ms() {
    if (this.#ms === null || this.#runningSince === null) return this.#ms;
    return this.#ms + Math.round(performance.now() - this.#runningSince);
  }

  /** @param {Update} update */
  onUpdate({ accepted, prompt, isResync, isOwn }) {
    // In real time, a prompt's id counts the ticks.
    this.ticks = prompt?.id ?? (isResync || this.ticks === null ? null : this.ticks + 1);
    const isRunning = accepted > 0 && prompt !== null;
    const hasChanged = isResync || isRunning !== (this.#runningSince !== null);
    this.#ms = accepted === 0 ? 0 : this.ms;
    this.#runningSince = isRunning ? performance.now() : null;
    if (hasChanged || isOwn) this.flush();
  }

  flush() {
    save(this.#key, this.ms);
  }
}
