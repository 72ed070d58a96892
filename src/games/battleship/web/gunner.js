import { cellName, isSameCell } from "games/battleship/ships.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {Sea} from "games/battleship/sea.js" */
/** @import {GameEvent, View} from "games/battleship/types.js" */

/** A finger cannot pick a narrower cell reliably, so there the first tap only aims. */
const MIN_TAP_WIDTH = 26;

/** Turns a player's clicks on the target's sea into shots. */
export class Gunner {
  #context;
  #sea;
  #target;
  /** @type {Frame<View, GameEvent> | null} */
  #frame = null;
  /** @type {Cell | null} Sent, and not yet answered. */
  #fired = null;
  /** @type {{cell: Cell, isConfirmed: boolean} | null} If confirmed, it is fired on the next turn. */
  #aim = null;

  /**
   * @param {BoardContext} context
   * @param {Sea} sea
   * @param {number} target The owner of that sea.
   */
  constructor(context, sea, target) {
    this.#context = context;
    this.#sea = sea;
    this.#target = target;
  }

  /** What the player must know of a shot that is aimed, but not yet fired. */
  get advice() {
    if (!this.#aim) return null;
    const name = cellName(this.#aim.cell);
    return this.#aim.isConfirmed
      ? `You fire at ${name} next. Choose it again to cancel.`
      : `Tap ${name} again to fire.`;
  }

  /** @param {Frame<View, GameEvent>} frame */
  show(frame) {
    this.#frame = frame;
    const { view, events } = frame;
    const hasFired = events.some((event) => "cell" in event && event.seat === this.#context.seat);
    if (hasFired || isSameCell(view.last[this.#target], this.#fired)) this.#fired = null;
    if (view.phase !== "firing") this.#fired = this.#aim = null;
    if (isSameCell(view.last[this.#target], this.#aim?.cell) && hasFired) this.#aim = null;
    this.#update();
  }

  /**
   * @param {Cell} cell
   * @param {MouseEvent | KeyboardEvent} event
   */
  choose(cell, event) {
    const view = this.#frame?.view;
    if (!view || view.phase === "over" || isSameCell(cell, this.#fired)) return;
    if (view.phase === "placing") {
      return this.#context.notify("You can fire once both fleets are ready.");
    }
    // Even where repeats are allowed, a double click must not waste the next turn.
    const mayRepeat = view.rounds_left !== undefined && this.#frame?.canAct && event.detail < 2;
    const isAimedAt = isSameCell(cell, this.#aim?.cell);
    if (view.boards[this.#target][cell[0]][cell[1]] !== "." && !mayRepeat && !isAimedAt) {
      return this.#context.notify(`${cellName(cell)} has already been shot. Choose another cell.`);
    }
    const isTouch = this.#sea.lastPointerType === "touch" && event.detail > 0;
    const isPrecise = !isTouch || this.#sea.cellWidth >= MIN_TAP_WIDTH;
    const isCancelled = isAimedAt && this.#aim?.isConfirmed;
    this.#aim = isCancelled ? null : { cell, isConfirmed: isPrecise || isAimedAt };
    this.#update();
  }

  onRejected() {
    this.#fired = this.#aim = null;
    this.#update();
  }

  #update() {
    if (this.#aim?.isConfirmed && this.#frame?.canAct && !this.#fired) {
      this.#fired = this.#aim.cell;
      this.#aim = null;
      this.#context.act(`fire ${cellName(this.#fired)}`);
    }
    this.#sea.single("is-fired", this.#fired);
    this.#sea.single("is-aimed", this.#aim?.cell ?? null);
  }
}
