import { hasEffect } from "games/minesweeper/tiles.js";

/** @import {Frame} from "playhouse/types.js" */
/** @import {Move, View} from "games/minesweeper/types.js" */

/**
 * The player's moves that the host has not answered. They are sent one at a time, because an
 * earlier one may open the cell of a later one, and a refusal would drop all that follow it.
 */
export class MoveQueue {
  /** @type {Move[]} Oldest first. */
  moves = [];
  #act;
  /** @type {Frame<View> | null} */
  #frame = null;
  /** @type {number | null} The count of actions when the first move was sent, if it was. */
  #sentAt = null;

  /** @param {(action: string) => void} act */
  constructor(act) {
    this.#act = act;
  }

  /** @param {Move} move */
  push(move) {
    this.moves.push(move);
    this.#sendNext();
  }

  /** @param {Frame<View>} frame */
  show(frame) {
    this.#frame = frame;
    if (frame.view.phase !== "playing") this.moves = [];
    if (this.#sentAt !== null && frame.actions > this.#sentAt) this.finishFirst();
    else this.#sendNext();
  }

  /** The move that was sent has been accepted or refused. */
  finishFirst() {
    if (this.#sentAt !== null) this.moves.shift();
    this.#sentAt = null;
    this.#sendNext();
  }

  #sendNext() {
    if (this.#sentAt !== null || !this.#frame) return;
    const { view, actions } = this.#frame;
    while (this.moves.length > 0 && !hasEffect(view.grid, this.moves[0])) this.moves.shift();
    if (this.moves.length === 0) return;
    this.#sentAt = actions;
    this.#act(`${this.moves[0].verb} ${this.moves[0].cell.join(",")}`);
  }
}
