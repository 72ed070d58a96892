import { cellName, columnLetter } from "games/battleship/ships.js";
import { h } from "playhouse/dom.js";
import { Grid } from "playhouse/grid.js";

/** @import {Cell} from "playhouse/grid.js" */

/** A square of water with coordinates on its edges: a layer of ships, and a grid of cells. */
export class Sea {
  ships = h("div", { class: "ships" });
  /** Of the latest press. Not every browser gives it with a click. */
  lastPointerType = "";
  #letters;
  #numbers;

  /**
   * @param {string} label
   * @param {number} size
   * @param {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} onActivate
   */
  constructor(label, size, onActivate) {
    const indices = Array.from({ length: size }, (_, index) => index);
    this.#letters = indices.map((column) => h("span", {}, columnLetter(column)));
    this.#numbers = indices.map((row) => h("span", {}, row + 1));
    this.grid = new Grid(label, size, size, onActivate);
    this.water = h("div", { class: "water" }, this.ships, this.grid.element);
    this.element = h(
      "div",
      { class: size > 14 ? "sea is-fine" : "sea" },
      h("div", { class: "letters", "aria-hidden": "true" }, this.#letters),
      h("div", { class: "numbers", "aria-hidden": "true" }, this.#numbers),
      this.water,
    );
    this.element.style.setProperty("--size", String(size));

    for (const type of ["pointerover", "focusin"]) {
      this.water.addEventListener(type, ({ target }) => this.#highlight(this.grid.cellOf(target)));
    }
    this.water.addEventListener("pointerleave", () => this.#highlight(null));
    this.water.addEventListener("pointerdown", ({ pointerType }) => {
      this.lastPointerType = pointerType;
    });
  }

  /** In pixels. */
  get cellWidth() {
    return this.water.clientWidth / this.#letters.length;
  }

  /** @param {(cell: Cell) => {mark: string, label: string}} describe */
  setCells(describe) {
    for (const row of this.#numbers.keys()) {
      for (const column of this.#letters.keys()) {
        const { mark, label } = describe([row, column]);
        const element = this.grid.at([row, column]);
        const text = `${cellName([row, column])}, ${label}`;
        if (element.dataset.mark !== mark) element.dataset.mark = mark;
        if (element.getAttribute("aria-label") !== text) element.setAttribute("aria-label", text);
      }
    }
  }

  /**
   * Gives a class to one cell, and takes it from any other.
   * @param {string} name
   * @param {Cell | null} cell
   */
  single(name, cell) {
    const element = cell && this.grid.at(cell);
    const previous = this.grid.element.querySelector(`.${name}`);
    if (previous === element) return;
    previous?.classList.remove(name);
    element?.classList.add(name);
  }

  /** @param {Cell | null} cell */
  #highlight(cell) {
    for (const [axis, labels] of [this.#numbers, this.#letters].entries()) {
      for (const [index, label] of labels.entries()) {
        label.classList.toggle("is-current", index === cell?.[axis]);
      }
    }
  }
}
