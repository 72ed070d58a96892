import { MAX_LOG_LINES } from "playhouse/log.js";
import { load, save } from "playhouse/storage.js";

const SAVE_AFTER_MS = 1000;

/** One viewer's log, kept through a reload. */
export class StoredLog {
  /** @type {string[]} */
  lines;
  /** @type {number | null} */
  #actions;
  #key;
  #timer = 0;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
    [this.lines, this.#actions] = load(key) ?? [[], null];
  }

  /**
   * @param {string[]} lines An update's.
   * @param {number} actions Its count of actions.
   * @param {boolean} isResync
   * @returns {string[]} The lines that were added.
   */
  add(lines, actions, isResync) {
    const missed = isResync ? actions - (this.#actions ?? actions) : 0;
    // Whoever returns to a finished match is told its last forfeit again.
    const added = isResync ? lines.filter((line) => line !== this.lines.at(-1)) : lines;
    if (missed > 0) added.unshift(`(${missed} ${missed > 1 ? "actions" : "action"} while away)`);
    this.#actions = actions;
    if (added.length > 0) this.lines = [...this.lines, ...added].slice(-MAX_LOG_LINES);
    this.#timer ||= setTimeout(() => this.flush(), SAVE_AFTER_MS);
    return added;
  }

  flush() {
    if (this.#timer) save(this.#key, [this.lines, this.#actions]);
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
