// A seat's actions on their way to the host.

/** @import {Update} from "playhouse/match/types.js" */
/** @typedef {(id: number, action: string) => void} SendAction */
import { load, save } from "playhouse/storage.js";

/**
 * Unconfirmed actions of a turn-based game. They are stored with their ids, so that sending one
 * again after a reload or a reconnection is safe, and go one at a time.
 */
export class Outbox {
  #key;
  #send;
  /** @type {{id: number, action: string}[]} */
  #waiting;

  /**
   * @param {string} key
   * @param {SendAction} send
   */
  constructor(key, send) {
    this.#key = key;
    this.#send = send;
    this.#waiting = load(key) ?? [];
  }

  /** @type {SendAction} */
  add(promptId, action) {
    this.#keep([...this.#waiting, { id: promptId + this.#waiting.length, action }]);
    if (this.#waiting.length === 1) this.#send(promptId, action);
  }

  /** @type {(update: Update, isPromptNew: boolean) => void} */
  onUpdate({ prompt }, isPromptNew) {
    if (this.#waiting.length === 0) return;
    const rest = this.#waiting.filter(({ id }) => prompt && id >= prompt.id);
    // What was meant for one turn must not be played in a later one.
    this.#keep(rest[0]?.id === prompt?.id ? rest : []);
    const [next] = this.#waiting;
    if (next && isPromptNew) this.#send(next.id, next.action);
  }

  clear() {
    this.#keep([]);
  }

  /** @param {{id: number, action: string}[]} waiting */
  #keep(waiting) {
    this.#waiting = waiting;
    save(this.#key, waiting);
  }
}

/** The input of a game in real time, which holds until the next. */
export class HeldInput {
  #send;
  #action = "";

  /** @param {SendAction} send */
  constructor(send) {
    this.#send = send;
  }

  /** @type {SendAction} */
  add(promptId, action) {
    this.#action = action;
    this.#send(promptId, action);
  }

  /** @type {(update: Update) => void} */
  onUpdate({ prompt, isResync }) {
    if (isResync && prompt && this.#action) this.#send(prompt.id, this.#action);
  }

  clear() {
    this.#action = "";
  }
}
