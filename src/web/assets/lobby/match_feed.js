/** @import {Message} from "playhouse/connection.js" */
import { Connection } from "playhouse/connection.js";
import { askPassword } from "playhouse/dialogs.js";
import { site } from "playhouse/site.js";
import { loadMatches, loadPassword } from "playhouse/storage.js";

/**
 * @typedef {object} Listing
 * @property {string} match
 * @property {string} game
 * @property {(string | null)[]} players
 * @property {number} free
 * @property {boolean} [over]
 * @property {number} [updated] When this device last saw it, as `Date.now()`.
 */

/**
 * @typedef {object} Handlers
 * @property {(listed: Listing[], own: Listing[]) => void} onMatches The host's, and this device's.
 * @property {(cause: "down" | "busy" | "locked" | null) => void} onProblem
 */

const REFRESH_MS = 2000;
/** A long list costs the host more, so it is asked for less often. */
const REFRESH_MS_PER_MATCH = 5;

/** Polls the host for its matches while the tab is visible. */
export class MatchFeed {
  #handlers;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Parameters<Handlers["onProblem"]>[0]} */
  #problem = null;
  /** @type {string[]} The matches of the unanswered `find`s, in order. */
  #asked = [];
  /** @type {Map<string, Listing | null>} The answers. Null for a match that the host lacks. */
  #found = new Map();
  #isWaiting = true;
  #timer = 0;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  start() {
    document.addEventListener("visibilitychange", () => this.#refresh());
    if (site.needs_password && !loadPassword()) this.unlock(false);
    else this.#connect();
  }

  /** @param {boolean} wasWrong Whether the host refused the last password. */
  async unlock(wasWrong) {
    this.#report("locked");
    if (await askPassword(wasWrong)) this.#connect();
  }

  #connect() {
    const onDown = () => {
      this.#isWaiting = true;
      if (this.#problem !== "busy") this.#report("down");
    };
    this.#connection?.close();
    this.#connection = new Connection({}, { onMessage: (it) => this.#receive(it), onDown });
  }

  #refresh() {
    if (this.#isWaiting || document.hidden) return;
    this.#isWaiting = true;
    clearTimeout(this.#timer);
    // `list` leaves out private matches, and does not say what became of the others.
    this.#asked = loadMatches().flatMap(({ id, isOver }) => (isOver ? [] : id));
    for (const match of this.#asked) this.#connection?.send({ type: "find", match });
    this.#connection?.send({ type: "list" });
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type === "error" ? message.code : message.type) {
      case "welcome":
        this.#report(null);
        this.#isWaiting = false;
        return this.#refresh();
      case "found":
      case "no_such_match":
        return this.#found.set(this.#asked.shift() ?? "", message.game ? toListing(message) : null);
      case "matches": {
        this.#isWaiting = false;
        const pause = REFRESH_MS + message.matches.length * REFRESH_MS_PER_MATCH;
        this.#timer = setTimeout(() => this.#refresh(), pause);
        return this.#handlers.onMatches(message.matches, this.#own());
      }
      case "bad_password":
        return this.unlock(loadPassword() !== "");
      case "busy":
        this.#report("busy");
        return this.#connection?.retry();
    }
  }

  /** @returns {Listing[]} */
  #own() {
    return loadMatches().flatMap(({ id, game, players = [], isOver, updated }) => {
      const found = this.#found.get(id);
      if (found?.game === game && !isOver) return { ...found, updated };
      // The host forgets a match some time after its end, or if it never starts.
      const hasStarted = players.length > 0 && !players.includes(null);
      if (!isOver && !hasStarted) return [];
      return { match: id, game, players, free: 0, over: true, updated };
    });
  }

  /** @type {Handlers["onProblem"]} */
  #report(cause) {
    if (cause !== this.#problem) this.#handlers.onProblem(cause);
    this.#problem = cause;
  }
}

/** @type {(found: Message) => Listing} */
const toListing = ({ match, game, players, free, over }) => ({ match, game, players, free, over });
