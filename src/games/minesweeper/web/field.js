import { icon } from "games/minesweeper/icons.js";
import { Grid } from "playhouse/grid.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {IconName} from "games/minesweeper/icons.js" */
/** @import {Risks} from "games/minesweeper/types.js" */

/** @type {Record<string, {kind: string, label: string, icon?: IconName, text?: string}>} */
const TILES = {
  "#": { kind: "hidden", label: "hidden" },
  F: { kind: "flag", label: "flag", icon: "flag" },
  "?": { kind: "doubt", label: "question mark", icon: "doubt" },
  "*": { kind: "mine", label: "mine", icon: "mine" },
  "!": { kind: "exploded", label: "exploded mine", icon: "mine" },
  X: { kind: "wrong", label: "wrong flag", icon: "wrong" },
  S: { kind: "safe", label: "proven safe", icon: "safe" },
  W: { kind: "safe", label: "wrong flag, proven safe", icon: "safe" },
  0: { kind: "0", label: "empty" },
};

/** The grid of tiles. Each of its methods touches only the cells that change. */
export class Field {
  /** @type {string[]} */
  #tiles = [];
  /** @type {Risks | null} */
  #risks = null;
  /** @type {Map<string, Set<HTMLElement>>} The cells that have each class. */
  #classes = new Map();

  /**
   * @param {number} rows
   * @param {number} columns
   * @param {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} onActivate
   */
  constructor(rows, columns, onActivate) {
    this.rows = rows;
    this.columns = columns;
    this.grid = new Grid(
      `Minefield of ${rows} rows and ${columns} columns`,
      rows,
      columns,
      onActivate,
    );
  }

  /** @param {string[]} tiles */
  setTiles(tiles) {
    const before = this.#tiles;
    this.#tiles = tiles;
    for (const [row, line] of tiles.entries()) {
      if (line === before[row]) continue;
      for (let column = 0; column < line.length; column++) {
        if (line[column] !== before[row]?.[column]) this.#draw([row, column]);
      }
    }
  }

  /** @param {Risks | null} risks */
  setRisks(risks) {
    const before = this.#risks;
    if (risks === before) return;
    this.#risks = risks;
    for (const [row, line] of (risks ?? before ?? []).entries()) {
      for (const column of line.keys()) {
        const isSame = percent(risks?.[row][column]) === percent(before?.[row][column]);
        if (!isSame) this.#draw([row, column]);
      }
    }
  }

  /**
   * Gives a class to these cells, and takes it from all others.
   * @param {string} name
   * @param {Cell[]} cells
   */
  setClass(name, cells) {
    const elements = new Set(cells.map((cell) => this.grid.at(cell)));
    for (const element of this.#classes.get(name) ?? []) {
      if (!elements.has(element)) element.classList.remove(name);
    }
    for (const element of elements) element.classList.toggle(name, true);
    this.#classes.set(name, elements);
  }

  /** @param {Cell} cell */
  #draw([row, column]) {
    const tile = this.#tiles[row][column];
    const look = TILES[tile] ?? { kind: tile, label: tile, text: tile };
    const risk = "#F?".includes(tile) ? percent(this.#risks?.[row][column]) : null;
    const element = this.grid.at([row, column]);
    element.dataset.tile = look.kind;
    element.textContent = risk === null ? (look.text ?? "") : String(risk);
    if (look.icon) element.prepend(icon(look.icon));
    if (risk === null) element.removeAttribute("data-heat");
    else element.dataset.heat = heatOf(risk);
    const label = risk === null ? look.label : `${look.label}, ${describeRisk(risk)}`;
    element.setAttribute("aria-label", `${label}, row ${row}, column ${column}`);
  }
}

/**
 * A chance in whole percent. Rounding never makes an uncertain cell look certain.
 * @param {number | null | undefined} risk
 */
function percent(risk) {
  if (risk === null || risk === undefined) return null;
  return risk === 0 || risk === 1 ? 100 * risk : Math.min(99, Math.max(1, Math.round(100 * risk)));
}

/** @param {number} risk In percent. The steps are finest where a guess is chosen. */
function heatOf(risk) {
  if (risk === 0) return "safe";
  if (risk === 100) return "mine";
  return String([10, 20, 35, 60].filter((limit) => risk >= limit).length);
}

/** @param {number} risk In percent. */
function describeRisk(risk) {
  if (risk === 0) return "safe";
  return risk === 100 ? "certainly a mine" : `${risk}% risk`;
}
