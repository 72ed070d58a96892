// A fleet that is being arranged. Its ships may overlap on the way, since on a crowded grid they
// could not otherwise get past each other.

import { keptOnGrid, overlap } from "games/battleship/ships.js";

/** @import {Ship, ShipKind} from "games/battleship/types.js" */

/** The most crowded fleet, the standard one on 5 by 5, takes about three. */
const SHUFFLE_ATTEMPTS = 200;

/**
 * The fleet at random positions.
 * @param {ShipKind[]} fleet
 * @param {number} size
 * @param {(Ship | null)[]} fixed The ships that must stay where they are, by index.
 * @returns {Ship[]} They overlap only if every attempt failed.
 */
export function shuffled(fleet, size, fixed) {
  for (let attempt = 1; ; attempt++) {
    const taken = fixed.filter((ship) => ship !== null);
    const ships = fleet.map((kind, index) => {
      if (fixed[index]) return fixed[index];
      const all = positionsOf(kind, size);
      const free = all.filter((ship) => !taken.some((other) => overlap(ship, other)));
      const choices = free.length > 0 ? free : all;
      const ship = choices[Math.floor(Math.random() * choices.length)];
      taken.push(ship);
      return ship;
    });
    if (attempt === SHUFFLE_ATTEMPTS || !ships.some((ship) => obstacleOf(ship, ships)))
      return ships;
  }
}

/**
 * One ship of `ships`, turned about one of its cells. It slides along its new line, never off that
 * cell, if this avoids the others.
 * @param {Ship} ship
 * @param {number} pivot The cell's index along the ship.
 * @param {Ship[]} ships
 * @param {number} size
 * @returns {Ship}
 */
export function rotated(ship, pivot, ships, size) {
  const offsets = Array.from({ length: ship.length }, (_, offset) => offset);
  offsets.sort((one, other) => Math.abs(one - pivot) - Math.abs(other - pivot));
  const choices = offsets.map((offset) => {
    const turned = ship.isVertical
      ? { row: ship.row + pivot, column: ship.column - offset, isVertical: false }
      : { row: ship.row - offset, column: ship.column + pivot, isVertical: true };
    return keptOnGrid({ ...ship, ...turned }, size);
  });
  const others = ships.filter((other) => other !== ship);
  return choices.find((choice) => !obstacleOf(choice, others)) ?? choices[0];
}

/**
 * Another of `ships` that overlaps `ship`.
 * @param {Ship} ship
 * @param {Ship[]} ships
 */
export function obstacleOf(ship, ships) {
  return ships.find((other) => other !== ship && overlap(ship, other));
}

/**
 * @param {ShipKind} kind
 * @param {number} size
 * @returns {Ship[]}
 */
function positionsOf(kind, size) {
  const ships = [];
  for (let line = 0; line < size; line++) {
    for (let start = 0; start + kind.length <= size; start++) {
      ships.push({ ...kind, row: line, column: start, isVertical: false });
      ships.push({ ...kind, row: start, column: line, isVertical: true });
    }
  }
  return ships;
}
