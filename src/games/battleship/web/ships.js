// The names and geometry of ships.

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Berth, Ship, ShipKind} from "games/battleship/types.js" */

/** @type {Record<number, string>} */
const NAMES = { 2: "escort", 3: "frigate", 4: "cruiser", 5: "carrier" };

/**
 * @param {number[]} lengths A view's `fleet`.
 * @returns {ShipKind[]}
 */
export function fleetOf(lengths) {
  return lengths.map((length, index) => {
    const isSubmarine = length === 3 && index === lengths.indexOf(3) + 1;
    return { name: isSubmarine ? "submarine" : (NAMES[length] ?? `ship${length}`), length };
  });
}

/** @param {number} column */
export function columnLetter(column) {
  return String.fromCharCode("A".charCodeAt(0) + column);
}

/** @param {Cell} cell Becomes a name such as `B7`. */
export function cellName([row, column]) {
  return `${columnLetter(column)}${row + 1}`;
}

/**
 * @param {Cell | null | undefined} one
 * @param {Cell | null | undefined} other
 */
export function isSameCell(one, other) {
  return Boolean(one && other && one[0] === other[0] && one[1] === other[1]);
}

/**
 * @param {string} name
 * @param {Berth} berth
 * @returns {Ship}
 */
export function shipOnBerth(name, [[row, column], [lastRow, lastColumn]]) {
  const length = lastRow - row + lastColumn - column + 1;
  return { name, length, row, column, isVertical: lastRow > row };
}

/**
 * @param {Ship} ship
 * @returns {Cell[]} From the top or the left.
 */
export function cellsOf({ row, column, length, isVertical }) {
  return Array.from({ length }, (_, step) =>
    isVertical ? [row + step, column] : [row, column + step],
  );
}

/**
 * @param {Ship} ship
 * @returns {Berth}
 */
export function berthOf({ row, column, length, isVertical }) {
  return [[row, column], isVertical ? [row + length - 1, column] : [row, column + length - 1]];
}

/**
 * @param {Ship} ship
 * @param {Cell} cell
 */
export function covers(ship, cell) {
  return intersect(berthOf(ship), [cell, cell]);
}

/**
 * @param {Ship} one
 * @param {Ship} other
 */
export function overlap(one, other) {
  return intersect(berthOf(one), berthOf(other));
}

/**
 * The ship, moved as little as it takes to lie on a grid of `size`.
 * @param {Ship} ship
 * @param {number} size
 * @returns {Ship}
 */
export function keptOnGrid(ship, size) {
  const [height, width] = ship.isVertical ? [ship.length, 1] : [1, ship.length];
  const row = Math.max(0, Math.min(ship.row, size - height));
  return { ...ship, row, column: Math.max(0, Math.min(ship.column, size - width)) };
}

/**
 * @param {Berth} one
 * @param {Berth} other
 */
function intersect([first, last], [otherFirst, otherLast]) {
  return [0, 1].every((axis) => first[axis] <= otherLast[axis] && otherFirst[axis] <= last[axis]);
}
