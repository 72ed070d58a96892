// Until the end, a view marks the cells that hold ships, but not where one ends and the next begins.
// To draw whole ships, this fits the fleet to those cells.

import { cellsOf, covers, fleetOf } from "games/battleship/ships.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Ship, ShipKind, View} from "games/battleship/types.js" */

/**
 * The ships of `owner` that the view shows. Where ships touch, several layouts may fit the same
 * cells, and one that agrees with `known` is preferred.
 * @param {View} view
 * @param {number} owner
 * @param {boolean} isRevealed Whether the viewer sees the whole fleet.
 * @param {Ship[]} known Positions that earlier frames or the player's draft gave.
 * @returns {{afloat: Ship[], sunk: Ship[]}}
 */
export function locateShips(view, owner, isRevealed, known) {
  const board = view.boards[owner];
  const fleet = fleetOf(view.fleet);
  const sunk = fleet.filter((_, index) => view.sunk[owner].includes(index));
  const afloat = fleet.filter((kind) => !sunk.includes(kind));
  const hits = view.hits?.[owner];

  /** @param {Ship} ship */
  const isAfloat = (ship) => cellsOf(ship).some(([row, column]) => board[row][column] === "S");
  /** @param {Ship} ship */
  const isSunk = (ship) =>
    !hits || hits.some((hit) => hit.sunk === ship.name && covers(ship, hit.cell));
  return {
    afloat: isRevealed ? fit(afloat, cellsWith(board, "Sx"), isAfloat, known) : [],
    sunk: isRevealed || !hits ? fit(sunk, cellsWith(board, "#"), isSunk, known) : [],
  };
}

/**
 * @param {string[]} board
 * @param {string} marks
 * @returns {Cell[]} Row by row.
 */
function cellsWith(board, marks) {
  return board.flatMap((line, row) =>
    [...line].flatMap((mark, column) =>
      marks.includes(mark) ? [/** @type {Cell} */ ([row, column])] : [],
    ),
  );
}

/**
 * @param {ShipKind[]} kinds
 * @param {Cell[]} cells
 * @param {(ship: Ship) => boolean} isPossible
 * @param {Ship[]} known
 * @returns {Ship[]}
 */
function fit(kinds, cells, isPossible, known) {
  let rest = { kinds, cells };
  const kept = [];
  for (const ship of known) {
    const next = without(rest, ship);
    if (!next || !isPossible(ship)) continue;
    kept.push(ship);
    rest = next;
  }
  const others = search(rest, isPossible);
  return others ? [...kept, ...others] : (search({ kinds, cells }, isPossible) ?? []);
}

/** @typedef {{kinds: ShipKind[], cells: Cell[]}} Remainder */

/**
 * An exact cover. The first cell left must be the top or left end of some ship.
 * @param {Remainder} rest
 * @param {(ship: Ship) => boolean} isPossible
 * @returns {Ship[] | null}
 */
function search(rest, isPossible) {
  if (rest.cells.length === 0) return [];
  const [row, column] = rest.cells[0];
  for (const kind of new Map(rest.kinds.map((kind) => [kind.name, kind])).values()) {
    for (const isVertical of kind.length > 1 ? [false, true] : [false]) {
      const ship = { ...kind, row, column, isVertical };
      const next = without(rest, ship);
      const others = next && isPossible(ship) && search(next, isPossible);
      if (others) return [ship, ...others];
    }
  }
  return null;
}

/**
 * @param {Remainder} rest
 * @param {Ship} ship
 * @returns {Remainder | null} Null if the ship or one of its cells is not left.
 */
function without({ kinds, cells }, ship) {
  const index = kinds.findIndex(({ name }) => name === ship.name);
  const uncovered = cells.filter((cell) => !covers(ship, cell));
  if (index < 0 || cells.length - uncovered.length < ship.length) return null;
  return { kinds: kinds.toSpliced(index, 1), cells: uncovered };
}
