// Minesweeper in a browser.

import { MinesweeperBoard } from "games/minesweeper/board.js";
import { loadStyle } from "playhouse/dom.js";

/** @import {GameModule} from "playhouse/types.js" */
/** @import {GameEvent, View} from "games/minesweeper/types.js" */
/** @typedef {GameModule<View, GameEvent>} Module */

const SHEETS = ["tiles", "panel", "ending"];
await Promise.all(SHEETS.map((name) => loadStyle(`games/minesweeper/${name}.css`)));

/** A replay marks a move that opens at least so many cells. */
const LARGE_OPENING = 20;

export const wantsLegal = false;
export const actionExample = "reveal 3,4";
export const replayStepMs = 300;

/** @type {Module["controls"]} */
export const controls = [
  ["Click or tap, or Space or Enter", "Dig. On a number with all its flags, dig around it"],
  ["Right click or long press, or F", "Flag, question mark, no mark"],
  ["Middle click, or both buttons", "Dig around a number"],
  ["Dig and Flag, on a touch screen", "Swap what a tap and a long press do"],
  ["Arrow keys, Home, End, Page Up, Page Down", "Move the cursor"],
  ["Pinch, Ctrl and the wheel, or + − 0", "Zoom in, zoom out, fit"],
  ["H", "Show the chance of a mine in each cell"],
  ["N", "New game"],
];

/** @type {Module["markOf"]} */
export const markOf = ({ type, opened = 0 }) => {
  if (type === "exploded") return "A mine explodes";
  return opened >= LARGE_OPENING ? `${opened} cells open` : null;
};

/** A new game gets a new board, to which the keyboard must follow. */
let hadFocus = false;

/** @type {Module["mount"]} */
export const mount = (root, context) => {
  /** @type {MinesweeperBoard | null} It needs the first view, which gives the field's size. */
  let board = null;
  return {
    show(frame, isAnimated) {
      if (!board) {
        board = new MinesweeperBoard(context, frame.view);
        root.append(board.element);
        if (hadFocus) board.focus();
      }
      board.show(frame, isAnimated);
    },
    onRejected: () => board?.onRejected(),
    destroy() {
      hadFocus = root.contains(document.activeElement);
      board?.destroy();
    },
  };
};
