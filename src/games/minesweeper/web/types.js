// The game's messages, as docs/games/minesweeper.md describes them, and the board's own types.

/** @import {Cell} from "playhouse/grid.js" */

/**
 * @typedef {object} View
 * @property {number} mines
 * @property {string[]} grid
 * @property {"playing" | "won" | "lost"} phase
 * @property {"safe" | "opening" | "unprotected"} protection
 * @property {number} actions_left
 * @property {boolean} [no_guess]
 * @property {Review} [review]
 */

/**
 * @typedef {object} Review
 * @property {"safe_cell" | "known_mine" | "bad_luck" | "unclear"} type
 * @property {Cell} [cell]
 * @property {number} [risk]
 * @property {number} [least_risk]
 */

/**
 * @typedef {object} GameEvent
 * @property {"revealed" | "chorded" | "marked" | "exploded" | "out_of_actions"} type
 * @property {Cell} [cell]
 * @property {number} [opened]
 */

/** @typedef {(number | null)[][]} Risks By row and column. Null for a revealed cell. */

/** @typedef {{verb: "reveal" | "mark" | "chord", cell: Cell}} Move */

export {};
