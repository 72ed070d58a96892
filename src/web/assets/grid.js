import { h } from "playhouse/dom.js";

/** @typedef {[row: number, column: number]} Cell */

/** @type {Record<string, Cell>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A grid of cells with one tab stop, which the arrow keys move. A game styles the cells, and gives
 * each an `aria-label`.
 */
export class Grid {
  /** @type {HTMLElement[][]} */
  #cells;
  /** @type {Cell} */
  cursor = [0, 0];

  /**
   * @param {string} label
   * @param {number} rows
   * @param {number} columns
   * @param {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} onActivate
   *   For a click, a tap, Enter or Space.
   */
  constructor(label, rows, columns, onActivate) {
    this.#cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) =>
        h("div", { role: "gridcell", tabindex: -1, "data-row": row, "data-column": column }),
      ),
    );
    const lines = this.#cells.map((cells) => h("div", { role: "row" }, cells));
    this.element = h("div", { role: "grid", class: "grid", "aria-label": label }, lines);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
    this.setCursor(this.cursor);

    this.element.addEventListener("focusin", ({ target }) => {
      this.setCursor(this.cellOf(target) ?? this.cursor);
    });
    this.element.addEventListener("click", (event) => {
      const cell = this.cellOf(event.target);
      if (cell) onActivate(cell, event);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      const [row, column] = this.cursor;
      const step = STEPS[event.key];
      if (step) this.focus([row + step[0], column + step[1]]);
      else if (event.key === "Home") this.focus([row, 0]);
      else if (event.key === "End") this.focus([row, columns - 1]);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) onActivate(this.cursor, event);
      event.preventDefault();
    });
  }

  /**
   * @param {Cell} cell It must be on the grid.
   * @returns {HTMLElement}
   */
  at([row, column]) {
    return this.#cells[row][column];
  }

  /**
   * The cell that holds an event's target.
   * @param {EventTarget | null} target
   * @returns {Cell | null}
   */
  cellOf(target) {
    const element = target instanceof Element ? target.closest("[role=gridcell]") : null;
    if (!(element instanceof HTMLElement) || !this.element.contains(element)) return null;
    return [Number(element.dataset.row), Number(element.dataset.column)];
  }

  /** @param {Cell} cell Becomes the tab stop. */
  setCursor(cell) {
    this.at(this.cursor).tabIndex = -1;
    this.at(cell).tabIndex = 0;
    this.cursor = cell;
  }

  /** @param {Cell} cell One outside the grid is ignored. */
  focus([row, column]) {
    this.#cells[row]?.[column]?.focus();
  }
}
