// Naval war's view and events, and what a player can choose. It is never served.

/** @import {Cell} from "playhouse/grid.js" */

/** @typedef {"destroyer" | "submarine" | "trawler"} Kind */
/** @typedef {0 | 1} Level The surface or the deep. */
/** @typedef {{id: number, seat: number, kind: Kind}} ShipRef */
/** @typedef {ShipRef & {cell: Cell | null, hp: number, acted: boolean}} Ship */

/**
 * @typedef {object} View
 * @property {number} size
 * @property {number} round
 * @property {number} max_rounds
 * @property {number} stalemate_rounds 0 for no limit.
 * @property {number} last_harm_round
 * @property {Cell[] | null} homes The centre of each seat's home waters.
 * @property {boolean} nets_hold
 * @property {"placing" | "playing" | "over"} phase
 * @property {Ship[]} ships
 * @property {number | null} turn
 * @property {("battalion" | "fishers")[]} roles
 * @property {Record<Kind, {hp: number, attack: number, speed: number}>} kinds
 */

/**
 * @typedef {{type: "placed" | "moved", ship: ShipRef, cell: Cell}
 *   | {type: "attacked", ship: ShipRef, target: ShipRef, damage: number, hp: number}
 *   | {type: "fished", ship: ShipRef, catch: ShipRef | null}
 *   | {type: "repaired", ship: ShipRef, gain: number, hp: number}
 *   | {type: "stalemate", rounds: number}
 *   | {type: "ended" | "eliminated" | "scuttled", seat: number}} Event
 */

/**
 * What picking one level of a cell does.
 * @typedef {object} Choice
 * @property {"place" | "move" | "attack" | "capture" | "select"} verb
 * @property {Cell} cell
 * @property {Level} level
 * @property {Ship} ship The ship that is there, or that would go there.
 * @property {string | null} action Null for `select`.
 */

export {};
