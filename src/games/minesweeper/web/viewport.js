import { h } from "playhouse/dom.js";

/** @import {Field} from "games/minesweeper/field.js" */
/** @import {Cell} from "playhouse/grid.js" */

/** The widest cell, in pixels. */
const MAX_CELL = 72;
/** What one press of a zoom button multiplies by. */
const ZOOM_STEP = 1.3;

/**
 * The window through which the field is panned and zoomed. The browser does the panning, and the
 * style sheet keeps cells from getting smaller than it takes to fit the whole field.
 */
export class Viewport {
  #field;
  /** The width of cell last asked for. Cells are drawn in whole pixels, but small steps add up. */
  #wanted = 0;

  /** @param {Field} field */
  constructor(field) {
    this.#field = field;
    this.element = h("div", { class: "viewport" }, field.grid.element);
    this.element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.#listenForPinches();
  }

  zoomIn() {
    this.#zoomTo(this.#cellWidth() * ZOOM_STEP);
  }

  zoomOut() {
    this.#zoomTo(this.#cellWidth() / ZOOM_STEP);
  }

  fit() {
    this.#zoomTo(0);
  }

  /** @param {Cell} cell Is brought to the middle, if it is out of sight. */
  reveal([row, column]) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const width = this.#cellWidth();
    const [x, y] = [(column + 0.5) * width, (row + 0.5) * width];
    const isInSight =
      x > scrollLeft &&
      x < scrollLeft + clientWidth &&
      y > scrollTop &&
      y < scrollTop + clientHeight;
    if (!isInSight) this.element.scrollTo(x - clientWidth / 2, y - clientHeight / 2);
  }

  #cellWidth() {
    const drawn = this.#field.grid.element.offsetWidth / this.#field.columns;
    return Math.abs(drawn - this.#wanted) < 1 ? this.#wanted : drawn;
  }

  /**
   * @param {number} width Of a cell.
   * @param {{x: number, y: number}} [anchor] The point of the window that stays in place.
   */
  #zoomTo(width, anchor) {
    const grid = this.#field.grid.element;
    const frame = this.element.getBoundingClientRect();
    const { x, y } = anchor ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = grid.getBoundingClientRect();
    this.#wanted = Math.min(width, MAX_CELL);
    grid.style.setProperty("--zoom", `${Math.floor(this.#wanted)}px`);
    const after = grid.getBoundingClientRect();
    const scale = after.width / before.width;
    this.element.scrollBy(
      after.x + (x - before.x) * scale - x,
      after.y + (y - before.y) * scale - y,
    );
  }

  /** @param {WheelEvent} event A pinch on a touchpad also comes as this, with Ctrl. */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const steps = Math.max(-1, Math.min(1, -event.deltaY / 30));
    this.#zoomTo(this.#cellWidth() * ZOOM_STEP ** steps, { x: event.clientX, y: event.clientY });
  }

  #listenForPinches() {
    /** @type {ReturnType<typeof measurePinch>} */
    let last = null;
    /** @param {TouchEvent} event */
    const onTouch = (event) => {
      const pinch = measurePinch(event.touches);
      if (pinch && event.cancelable) event.preventDefault();
      if (pinch && last && event.type === "touchmove") {
        this.element.scrollBy(last.x - pinch.x, last.y - pinch.y);
        this.#zoomTo((this.#cellWidth() * pinch.span) / last.span, pinch);
      }
      last = pinch;
    };
    this.element.addEventListener("touchstart", onTouch, { passive: false });
    this.element.addEventListener("touchmove", onTouch, { passive: false });
  }
}

/** @param {TouchList} touches */
function measurePinch(touches) {
  if (touches.length !== 2) return null;
  const [one, other] = touches;
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    span: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
  };
}
