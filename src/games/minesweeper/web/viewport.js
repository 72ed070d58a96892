import { h } from "playhouse/dom.js";

/** @import {Field} from "games/minesweeper/field.js" */
/** @import {Cell} from "playhouse/grid.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{scale: number, held: Point, at: Point}} Zoom `held` is a fraction of the field. */

/** The widest cell, in pixels. */
const MAX_CELL = 72;
/** What one press of a zoom button multiplies by. */
const ZOOM_STEP = 1.3;
/** A wheel's turn of so many pixels, or more, is one step. */
const WHEEL_NOTCH = 30;
/** A wheel that rests so long has finished its gesture. */
const WHEEL_REST_MS = 150;

/**
 * The window through which the field is panned and zoomed. The browser does the panning, and the
 * style sheet keeps cells from getting smaller than it takes to fit the whole field.
 */
export class Viewport {
  #grid;
  #columns;
  /** Keeps the field's size while its picture is scaled. */
  #extent;
  /** @type {Zoom | null} */
  #gesture = null;
  #wheelTimer = 0;

  /** @param {Field} field */
  constructor({ grid, columns }) {
    this.#grid = grid.element;
    this.#columns = columns;
    this.#extent = h("div", {}, grid.element);
    this.element = h("div", { class: "viewport" }, this.#extent);
    this.element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.#listenForPinches();
  }

  zoomIn() {
    this.#zoomBy(ZOOM_STEP);
  }

  zoomOut() {
    this.#zoomBy(1 / ZOOM_STEP);
  }

  fit() {
    this.#grid.style.setProperty("--zoom", "0px");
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
    return this.#grid.offsetWidth / this.#columns;
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const centre = { x: x + width / 2, y: y + height / 2 };
    this.#preview(factor, centre, centre);
    this.#commit();
  }

  /**
   * Scales the picture, since a large field takes too long to lay out at every step of a gesture.
   * @param {number} factor Since the last step.
   * @param {Point} from The point of the window that the gesture holds.
   * @param {Point} to Where it has moved that point.
   */
  #preview(factor, from, to) {
    const { offsetWidth, offsetHeight } = this.#grid;
    const { clientWidth, clientHeight } = this.element;
    const least = Math.min(1, clientWidth / offsetWidth, clientHeight / offsetHeight);
    const scale = (this.#gesture?.scale ?? 1) * factor;
    const box = this.#grid.getBoundingClientRect();
    this.#gesture = {
      scale: Math.max(least, Math.min(scale, MAX_CELL / this.#cellWidth())),
      held: { x: (from.x - box.x) / box.width, y: (from.y - box.y) / box.height },
      at: to,
    };
    const { x, y } = this.#offset(this.#gesture, this.#gesture.scale);
    this.#grid.classList.add("is-zooming");
    this.#grid.style.transform = `translate(${x}px, ${y}px) scale(${this.#gesture.scale})`;
  }

  /** Lays the field out as the preview shows it. */
  #commit() {
    const gesture = this.#gesture;
    if (!gesture) return;
    this.#gesture = null;
    const round = gesture.scale > 1 ? Math.ceil : Math.floor;
    this.#grid.style.setProperty("--zoom", `${round(this.#cellWidth() * gesture.scale)}px`);
    this.#grid.style.transform = "";
    this.#grid.classList.remove("is-zooming");
    const { x, y } = this.#offset(gesture, 1);
    this.element.scrollBy(-x, -y);
  }

  /**
   * How far the field must move, at this scale, to bring the held point under the gesture.
   * @param {Zoom} gesture
   * @param {number} scale
   */
  #offset({ held, at }, scale) {
    const { x, y, width, height } = this.#extent.getBoundingClientRect();
    return { x: at.x - x - held.x * width * scale, y: at.y - y - held.y * height * scale };
  }

  /** @param {WheelEvent} event A pinch on a touchpad also comes as this, with Ctrl. */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const steps = Math.max(-1, Math.min(1, -event.deltaY / WHEEL_NOTCH));
    const pointer = { x: event.clientX, y: event.clientY };
    this.#preview(ZOOM_STEP ** steps, pointer, pointer);
    clearTimeout(this.#wheelTimer);
    this.#wheelTimer = setTimeout(() => this.#commit(), WHEEL_REST_MS);
  }

  #listenForPinches() {
    /** @type {ReturnType<typeof measurePinch>} */
    let last = null;
    /** @param {TouchEvent} event */
    const onTouch = (event) => {
      const pinch = measurePinch(event.touches);
      if (pinch && event.cancelable) event.preventDefault();
      if (pinch && last) this.#preview(pinch.span / last.span, last, pinch);
      else this.#commit();
      last = pinch;
    };
    for (const type of /** @type {const} */ ([
      "touchstart",
      "touchmove",
      "touchend",
      "touchcancel",
    ])) {
      this.element.addEventListener(type, onTouch, { passive: false });
    }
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
