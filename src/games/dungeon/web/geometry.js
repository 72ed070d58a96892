// Units and directions. Drawings have 100 units to a tile, and views have 1000.

/** @import {Body, Side, Vector} from "games/dungeon/types.js" */

export const TICK_MS = 25;
export const TILE = 100;
export const ROOM = 9 * TILE;
export const CENTRE = ROOM / 2;
export const WALL = 70;

/** @type {Record<Side, Vector>} */
export const UNIT = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

/** Clockwise from the north, so a side's index is its number of quarter turns. */
export const SIDES = /** @type {Side[]} */ (Object.keys(UNIT));

/**
 * Where to draw a body, `behind` ticks (0 to 1) before its view. A hero who has just entered a room
 * has not `moved`, so nobody slides from one room to the next.
 * @param {Body} body
 * @returns {Vector}
 */
export function positionOf({ at, moved }, behind = 0) {
  return [(at[0] - moved[0] * behind) / 10, (at[1] - moved[1] * behind) / 10];
}

/**
 * The side nearest to a direction, or null for no direction.
 * @param {Vector} direction
 * @returns {Side | null}
 */
export function sideOf([x, y]) {
  if (x === 0 && y === 0) return null;
  if (Math.abs(x) >= Math.abs(y)) return x > 0 ? "e" : "w";
  return y > 0 ? "s" : "n";
}

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
