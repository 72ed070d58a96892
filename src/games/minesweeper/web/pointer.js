/** @import {Cell, Grid} from "playhouse/grid.js" */

/**
 * What a press asks for. The board decides what each means on a given cell.
 * @typedef {"primary" | "secondary" | "chord" | "hold"} Gesture
 */

const HOLD_MS = 350;
/** A finger that moves more than this many pixels is panning. */
const PAN_SLOP = 10;
/** The bits of `MouseEvent.buttons`. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];

/**
 * Turns the mouse's buttons and touches into gestures. A tap is left to the browser's click, which
 * does not come for a pan, nor for the touch that stops one.
 */
export class PointerInput {
  #grid;
  #onPress;
  #onGesture;
  /** @type {Gesture | null} What releasing the mouse would do. */
  #mouseGesture = null;
  /** @type {{start: PointerEvent, timer: number} | null} */
  #touch = null;
  #isTouching = false;
  #isClickHandled = false;

  /**
   * @param {Grid} grid
   * @param {object} handlers
   * @param {(press: {gesture: Gesture, cell: Cell} | null) => void} handlers.onPress
   * @param {(gesture: Gesture, cell: Cell) => void} handlers.onGesture
   * @param {AbortSignal} signal Removes the listeners outside the grid.
   */
  constructor(grid, { onPress, onGesture }, signal) {
    this.#grid = grid;
    this.#onPress = onPress;
    this.#onGesture = onGesture;
    const { element } = grid;
    element.addEventListener("contextmenu", (event) => event.preventDefault());

    // Pointer events report only the first button pressed, so the mouse has its own.
    element.addEventListener("mousedown", (event) => this.#onMouseDown(event));
    element.addEventListener("mouseover", ({ target }) => this.#showMouse(target));
    element.addEventListener("mouseleave", () => this.#showMouse(null));
    addEventListener("mouseup", (event) => this.#onMouseUp(event), { signal });

    element.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    element.addEventListener("pointermove", ({ clientX, clientY }) => {
      const start = this.#touch?.start;
      if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > PAN_SLOP) {
        this.#endTouch(true);
      }
    });
    element.addEventListener("pointerup", () => this.#endTouch(false));
    element.addEventListener("pointercancel", () => this.#endTouch(true));
    signal.addEventListener("abort", () => clearTimeout(this.#touch?.timer));
  }

  /**
   * Takes a click on the grid, unless its press was a gesture already.
   * @param {Cell} cell
   * @param {MouseEvent} event
   */
  onClick(cell, event) {
    // A screen reader's click has no press before it, and a `detail` of 0.
    if (!this.#isClickHandled || event.detail === 0) this.#onGesture("primary", cell);
    this.#isClickHandled = false;
  }

  /** @param {MouseEvent} event */
  #onMouseDown(event) {
    const cell = this.#grid.cellOf(event.target);
    if (!cell || this.#isTouching) return;
    const { buttons, ctrlKey } = event;
    if (buttons & MIDDLE || buttons === (LEFT | RIGHT)) {
      // The middle button would start scrolling.
      event.preventDefault();
      this.#mouseGesture = "chord";
    } else if (event.button === 2 || ctrlKey) {
      this.#onGesture("secondary", cell);
    } else if (event.button === 0) {
      this.#mouseGesture = "primary";
    }
    this.#isClickHandled = true;
    this.#showMouse(event.target);
  }

  /** @param {EventTarget | null} target */
  #showMouse(target) {
    const cell = this.#grid.cellOf(target);
    if (this.#mouseGesture) this.#onPress(cell && { gesture: this.#mouseGesture, cell });
  }

  /** @param {MouseEvent} event */
  #onMouseUp({ target }) {
    const [gesture, cell] = [this.#mouseGesture, this.#grid.cellOf(target)];
    if (!gesture) return;
    this.#mouseGesture = null;
    this.#onPress(null);
    if (cell) this.#onGesture(gesture, cell);
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    const cell = this.#grid.cellOf(event.target);
    this.#isTouching = event.pointerType !== "mouse";
    this.#endTouch(true);
    if (!cell || !this.#isTouching || !event.isPrimary) return;
    const timer = setTimeout(() => {
      this.#endTouch(true);
      this.#onGesture("hold", cell);
    }, HOLD_MS);
    this.#touch = { start: event, timer };
    this.#isClickHandled = false;
    this.#onPress({ gesture: "primary", cell });
  }

  /** @param {boolean} isHandled Whether a click that follows must be ignored. */
  #endTouch(isHandled) {
    if (!this.#touch) return;
    clearTimeout(this.#touch.timer);
    this.#touch = null;
    this.#isClickHandled = isHandled;
    this.#onPress(null);
  }
}
