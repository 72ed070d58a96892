// The game's messages, as docs/games/battleship.md describes them, and the board's own types.

/** @import {Cell} from "playhouse/grid.js" */

/** @typedef {[first: Cell, last: Cell]} Berth */

/**
 * @typedef {object} View
 * @property {"placing" | "firing" | "over"} phase
 * @property {number[]} to_act
 * @property {boolean[]} ready
 * @property {string[][]} boards
 * @property {number[]} fleet
 * @property {number[][]} sunk
 * @property {(Cell | null)[]} last
 * @property {(Berth | null)[]} [placed]
 * @property {(Berth | null)[][]} [berths]
 * @property {number} [rounds_left]
 * @property {{cell: Cell, sunk?: string}[][]} [hits]
 */

/**
 * @typedef {object} Shot
 * @property {"miss" | "hit" | "sunk" | "repeat"} type
 * @property {number} seat
 * @property {Cell} cell
 * @property {string} [ship]
 * @property {Berth} [berth]
 */

/** @typedef {Shot | {type: "placed" | "ready", seat: number}} GameEvent */

/** @typedef {{size: number}} Options */

/**
 * @typedef {object} ShipKind
 * @property {string} name As the notation spells it.
 * @property {number} length
 */

/**
 * A ship on a grid. `row` and `column` are its top or left end.
 * @typedef {ShipKind & {row: number, column: number, isVertical: boolean}} Ship
 */

export {};
