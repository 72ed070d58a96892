// Reading a view's grid, whose rows are strings of tiles.

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Move} from "games/minesweeper/types.js" */

/** @type {Record<string, string>} */
const NEXT_MARK = { "#": "F", F: "?", "?": "#" };

/**
 * @param {string[]} grid
 * @param {Cell} cell
 * @returns {string | undefined} Nothing for a cell off the grid.
 */
export function tileAt(grid, [row, column]) {
  return grid[row]?.[column];
}

/** @param {string | undefined} tile */
export function isNumber(tile) {
  return tile !== undefined && tile >= "0" && tile <= "8";
}

/**
 * @param {string[]} grid
 * @param {RegExp} pattern A global one.
 */
export function countTiles(grid, pattern) {
  return grid.reduce((sum, row) => sum + (row.match(pattern)?.length ?? 0), 0);
}

/**
 * The cells that look pressed during a move.
 * @param {string[]} grid
 * @param {Move} move
 * @returns {Cell[]}
 */
export function pressedBy(grid, { verb, cell }) {
  if (verb === "chord") return around(grid, cell, "#");
  return verb === "reveal" && tileAt(grid, cell) === "#" ? [cell] : [];
}

/**
 * Whether a move is worth sending. A press on a number just to see its neighbours is part of
 * normal play, and must not be answered with an error.
 * @param {string[]} grid
 * @param {Move} move
 */
export function hasEffect(grid, move) {
  const tile = tileAt(grid, move.cell) ?? "";
  if (move.verb === "mark") return tile in NEXT_MARK;
  if (move.verb === "chord" && tile !== String(around(grid, move.cell, "F").length)) return false;
  return pressedBy(grid, move).length > 0;
}

/**
 * The grid as it will look once the marks among `moves` are made.
 * @param {string[]} grid
 * @param {Move[]} moves
 */
export function withMarks(grid, moves) {
  const marked = [...grid];
  for (const { cell } of moves.filter(({ verb }) => verb === "mark")) {
    const [row, column] = cell;
    const line = marked[row];
    const tile = NEXT_MARK[line[column]] ?? line[column];
    marked[row] = line.slice(0, column) + tile + line.slice(column + 1);
  }
  return marked;
}

/**
 * The grid with a tile of the board's own on the cell that was proven safe: `S`, or `W` in place of
 * a wrong flag.
 * @param {string[]} grid
 * @param {Cell} cell
 */
export function withSafeCell(grid, [row, column]) {
  const line = grid[row];
  const tile = line[column] === "X" ? "W" : "S";
  return grid.with(row, line.slice(0, column) + tile + line.slice(column + 1));
}

/**
 * The cells of the 3 by 3 block about a cell that show `tile`.
 * @param {string[]} grid
 * @param {Cell} cell
 * @param {string} tile
 */
function around(grid, [row, column], tile) {
  return [-1, 0, 1]
    .flatMap((down) =>
      [-1, 0, 1].map((right) => /** @type {Cell} */ ([row + down, column + right])),
    )
    .filter((cell) => tileAt(grid, cell) === tile);
}
