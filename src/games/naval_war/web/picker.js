import { Chooser } from "games/naval-war/chooser.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Sea} from "games/naval-war/sea.js" */
/** @import {Choice} from "games/naval-war/types.js" */

const DOUBLE_CLICK_MS = 300;

/**
 * Decides which of a cell's choices is meant. A mouse picks the level that it is over, which is
 * previewed. A finger is less exact, so it may only select a ship that way. Otherwise it asks.
 */
export class Picker {
  chooser = new Chooser();
  #sea;
  #choicesAt;
  #pickedAt = 0;
  /** The latest pointer over the sea. `depth` is from 0 at its cell's top to 1 at the bottom. */
  #pointer = /** @type {{cell: Cell, depth: number, isMouse: boolean} | null} */ (null);

  /** @param {Sea} sea @param {(cell: Cell) => Choice[]} choicesAt */
  constructor(sea, choicesAt) {
    this.#sea = sea;
    this.#choicesAt = choicesAt;
    const { element } = sea.grid;
    element.addEventListener("pointermove", (event) => this.#track(event));
    element.addEventListener("pointerdown", (event) => this.#track(event));
    element.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves before its click.
      if (pointerType === "mouse") this.#pointer = null;
      this.preview();
    });
  }

  /** @param {Cell} cell @param {UIEvent} event @param {(choice: Choice) => void} onChoose */
  pick(cell, event, onChoose) {
    // The next ship is selected at once, and would take the second half of a double click.
    const isDouble = event.detail > 1 && event.timeStamp - this.#pickedAt < DOUBLE_CLICK_MS;
    if (isDouble && this.#pointer?.isMouse) return;
    this.#pickedAt = event.timeStamp;
    const choices = this.#choicesAt(cell);
    const isPointed = event.type === "click" && String(this.#pointer?.cell) === String(cell);
    const choice = choices.length === 1 ? choices[0] : isPointed && this.#pointedChoice();
    if (choice) onChoose(choice);
    else this.chooser.open(this.#sea.grid.at(cell), choices, onChoose);
  }

  preview() {
    this.#sea.preview(this.#pointer?.isMouse ? this.#pointedChoice() : undefined);
  }

  #pointedChoice() {
    if (!this.#pointer) return;
    const { cell, depth, isMouse } = this.#pointer;
    const choices = this.#choicesAt(cell);
    const choice = choices.at(depth < 0.5 ? 0 : -1);
    // Screen readers tap the very centre, which must not always mean the same level.
    const isClear = Math.abs(depth - 0.5) > 0.05;
    return isMouse || (isClear && choice?.verb === "select") ? choice : undefined;
  }

  /** @param {PointerEvent} event */
  #track({ target, clientY, pointerType }) {
    const cell = this.#sea.grid.cellOf(target);
    if (!cell) return;
    const { top, height } = this.#sea.grid.at(cell).getBoundingClientRect();
    this.#pointer = { cell, depth: (clientY - top) / height, isMouse: pointerType === "mouse" };
    this.preview();
  }
}
