import { drawShip, positionShip } from "games/battleship/art.js";
import { playEffect } from "games/battleship/effects.js";
import { Sea } from "games/battleship/sea.js";
import { cellsOf, covers, fleetOf, isSameCell } from "games/battleship/ships.js";
import { h } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Ship, Shot, View} from "games/battleship/types.js" */

/** @type {Record<string, string>} */
const MARKS = { ".": "none", S: "none", o: "miss", x: "hit", "#": "sunk" };
/** How long the explosions take to run along a ship that sinks. */
const CHAIN_MS = 350;

/** One fleet in a battle: its sea, and the list of its ships. */
export class Side {
  #owner;
  #count = h("span", { class: "muted" });
  #roster = h("ul", { class: "roster" });
  /** @type {string | null} The sunk ships that the roster shows. */
  #listed = null;
  /** @type {Map<string, {ship: Ship, element: HTMLElement}>} By name and position. */
  #drawn = new Map();

  /**
   * @param {number} owner
   * @param {string} title
   * @param {number} size
   * @param {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} onActivate
   */
  constructor(owner, title, size, onActivate) {
    this.#owner = owner;
    this.sea = new Sea(title, size, onActivate);
    this.#roster.ariaLabel = `${title}: ships`;
    const caption = h("p", { class: "caption" }, h("strong", {}, title), this.#count);
    this.element = h("div", { class: "side" }, caption, this.sea.element, this.#roster);
    this.element.style.setProperty("--team", `var(--seat-${owner})`);
  }

  /**
   * @param {View} view
   * @param {{afloat: Ship[], sunk: Ship[]}} ships Those that the viewer can see.
   * @param {boolean} isRevealed
   */
  show(view, { afloat, sunk }, isRevealed) {
    const owner = this.#owner;
    const ships = [...afloat, ...sunk];
    this.sea.setCells((cell) => {
      const mark = MARKS[view.boards[owner][cell[0]][cell[1]]];
      const name =
        ships.find((ship) => covers(ship, cell))?.name ??
        view.hits?.[owner].find((hit) => isSameCell(hit.cell, cell))?.sunk;
      const untouched = isRevealed ? "water" : "not shot";
      const words = mark === "none" ? [name ?? untouched] : [mark, name];
      if (isSameCell(view.last[owner], cell)) words.push("last shot");
      return { mark, label: words.filter(Boolean).join(", ") };
    });
    this.sea.single("is-last", view.last[owner]);
    this.#showShips(ships, sunk);
    this.#showRoster(view);
  }

  /** @param {Shot} shot The one that led to the view just shown. */
  playImpact({ type, cell }) {
    const { water } = this.sea;
    playEffect(water, type === "hit" || type === "sunk" ? "blast" : "splash", cell);
    if (type !== "sunk") return;
    const wreck = [...this.#drawn.values()].find(({ ship }) => covers(ship, cell));
    wreck?.element.classList.add("is-sinking");
    const cells = wreck ? cellsOf(wreck.ship) : [cell];
    for (const [index, part] of cells.entries()) {
      const delay = (CHAIN_MS * (index + 1)) / cells.length;
      playEffect(water, "blast", part, delay);
      playEffect(water, "bubbles", part, delay + CHAIN_MS);
    }
  }

  /**
   * Keeps the elements of ships that have not moved, so that their animations continue.
   * @param {Ship[]} ships
   * @param {Ship[]} sunk
   */
  #showShips(ships, sunk) {
    const stale = this.#drawn;
    this.#drawn = new Map();
    for (const ship of ships) {
      const key = `${ship.name} ${cellsOf(ship)}`;
      const element =
        stale.get(key)?.element ??
        this.sea.ships.appendChild(h("div", { class: "ship" }, drawShip(ship)));
      stale.delete(key);
      positionShip(element, ship);
      element.classList.toggle("is-sunk", sunk.includes(ship));
      if (!sunk.includes(ship)) element.classList.remove("is-sinking");
      this.#drawn.set(key, { ship, element });
    }
    for (const { element } of stale.values()) element.remove();
  }

  /** @param {View} view */
  #showRoster(view) {
    const sunk = view.sunk[this.#owner];
    // Rewriting the same text would have the whole side laid out again.
    if (String(sunk) === this.#listed) return;
    this.#listed = String(sunk);
    this.#count.textContent = `${view.fleet.length - sunk.length} of ${view.fleet.length} afloat`;
    const totalLength = view.fleet.reduce((sum, length) => sum + length);
    this.#roster.style.setProperty("--total-length", String(totalLength));
    for (const [index, kind] of fleetOf(view.fleet).entries()) {
      const item = /** @type {HTMLElement} */ (
        this.#roster.children[index] ?? this.#roster.appendChild(h("li", {}, drawShip(kind)))
      );
      const isSunk = sunk.includes(index);
      item.title = `${kind.name}, length ${kind.length}, ${isSunk ? "sunk" : "afloat"}`;
      item.ariaLabel = item.title;
      item.style.setProperty("--length", String(kind.length));
      item.classList.toggle("is-sunk", isSunk);
    }
  }
}
