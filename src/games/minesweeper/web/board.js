import { celebrate, clearEffects, explode } from "games/minesweeper/effects.js";
import { Field } from "games/minesweeper/field.js";
import { Hint } from "games/minesweeper/hint.js";
import { MoveQueue } from "games/minesweeper/moves.js";
import { Panel } from "games/minesweeper/panel.js";
import { PointerInput } from "games/minesweeper/pointer.js";
import { isNumber, pressedBy, tileAt, withMarks, withSafeCell } from "games/minesweeper/tiles.js";
import { Viewport } from "games/minesweeper/viewport.js";
import { h } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {Gesture} from "games/minesweeper/pointer.js" */
/** @import {GameEvent, Move, View} from "games/minesweeper/types.js" */

/** A field with no more rows and columns than this fits any screen, and has no zoom buttons. */
const SMALL_FIELD = 9;
/** How many rows Page Up and Page Down move. */
const PAGE_ROWS = 10;

/** Joins the field, its input and its panel. */
export class MinesweeperBoard {
  #context;
  #view;
  #field;
  #viewport;
  #stage;
  #panel;
  #queue;
  #hint;
  #isPlayer;
  #listeners = new AbortController();
  /** @type {Move | null} What the button or finger that is down would do. */
  #press = null;

  /**
   * @param {BoardContext} context
   * @param {View} view
   */
  constructor(context, view) {
    const [rows, columns] = [view.grid.length, view.grid[0].length];
    this.#context = context;
    this.#view = view;
    this.#isPlayer = context.seat !== null && !context.isReplay;
    this.#queue = new MoveQueue(context.act);
    this.#hint = new Hint(context, () => this.#draw());
    this.#field = new Field(rows, columns, (cell, event) => {
      if (event instanceof MouseEvent) pointer.onClick(cell, event);
      else this.#play(this.#dig(cell));
    });
    const pointer = new PointerInput(
      this.#field.grid,
      {
        onPress: (press) => {
          this.#press = press && this.#isPlayer ? this.#moveFor(press.gesture, press.cell) : null;
          this.#draw();
        },
        onGesture: (gesture, cell) => this.#play(this.#moveFor(gesture, cell), gesture === "hold"),
      },
      this.#listeners.signal,
    );
    this.#viewport = new Viewport(this.#field);
    this.#stage = h("div", { class: "stage" }, this.#viewport.element);
    const isSmall = Math.max(rows, columns) <= SMALL_FIELD;
    this.#panel = new Panel(context, this.#hint, isSmall ? null : this.#viewport);

    const { counters, status, tools } = this.#panel;
    const attributes = { class: "minesweeper", onkeydown: this.#onKey.bind(this) };
    this.element = h("div", attributes, counters, this.#stage, status, tools);
    this.element.classList.toggle("is-small", isSmall);
    this.element.classList.toggle("is-watched", !this.#isPlayer);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
  }

  /**
   * @param {Frame<View, GameEvent>} frame
   * @param {boolean} isAnimated
   */
  show(frame, isAnimated) {
    const { view, events } = frame;
    const hasEnded = this.#view.phase === "playing" && view.phase !== "playing";
    this.#view = view;
    this.element.dataset.phase = view.phase;
    this.#queue.show(frame);
    if (!this.#context.isReplay) {
      this.#hint.show(view);
      const hasStarted = view.grid.some((row) => /[\d!]/.test(row));
      this.#panel.stopwatch.show(hasStarted, view.phase !== "playing");
    }
    this.#draw();

    const last = events.findLast(({ cell }) => cell)?.cell;
    if (!this.#isPlayer) this.#field.setClass("is-last", last ? [last] : []);
    if (last && (!this.#isPlayer || view.phase === "lost")) this.#viewport.reveal(last);
    if (view.review?.cell) this.#viewport.reveal(view.review.cell);
    if (!isAnimated) clearEffects(this.#stage);
    else if (hasEnded && view.phase === "won") celebrate(this.#stage);
    else if (last && events[0].type === "exploded") explode(this.#stage, this.#field.grid.at(last));
  }

  focus() {
    this.#field.grid.at([0, 0]).focus({ preventScroll: true });
  }

  onRejected() {
    this.#queue.finishFirst();
    this.#draw();
  }

  destroy() {
    this.#listeners.abort();
    this.#panel.stopwatch.destroy();
    this.#hint.isOn = false;
  }

  /** The grid to draw, which is ahead of the host's by the marks that are on their way. */
  #tiles() {
    const { grid, phase, review } = this.#view;
    if (review?.cell) return withSafeCell(grid, review.cell);
    if (phase === "won") return grid.map((row) => row.replace(/[#?]/g, "F"));
    return withMarks(grid, this.#queue.moves);
  }

  #draw() {
    const tiles = this.#tiles();
    const press = this.#view.phase === "playing" && this.#press ? [this.#press] : [];
    const pressed = [...press, ...this.#queue.moves].flatMap((move) => pressedBy(tiles, move));
    this.#field.setTiles(tiles);
    this.#field.setClass("is-pressed", pressed);
    this.#field.setRisks(this.#hint.answer?.risks ?? null);
    this.#stage.classList.toggle("is-waiting", this.#hint.isStale);
    this.#panel.show(this.#view, tiles, pressed.length > 0);
  }

  /**
   * @param {Cell} cell
   * @returns {Move}
   */
  #dig(cell) {
    return { verb: isNumber(tileAt(this.#view.grid, cell)) ? "chord" : "reveal", cell };
  }

  /**
   * @param {Gesture} gesture
   * @param {Cell} cell
   * @returns {Move}
   */
  #moveFor(gesture, cell) {
    if (gesture === "chord") return { verb: "chord", cell };
    if (gesture === "secondary") return { verb: "mark", cell };
    const dig = this.#dig(cell);
    // A long press does what a tap does not. Either chords on a number.
    const marks = this.#panel.isFlagging !== (gesture === "hold");
    return marks && dig.verb === "reveal" ? { verb: "mark", cell } : dig;
  }

  /** @param {Move} move */
  #play(move, vibrates = false) {
    if (!this.#isPlayer || this.#view.phase !== "playing") return;
    // The finger hides the cell, so a long press is also felt.
    if (vibrates && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    this.#queue.push(move);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const { grid, rows } = this.#field;
    const [row, column] = grid.cursor;
    const key = event.key.toLowerCase();
    if (key === "+" || key === "=") this.#viewport.zoomIn();
    else if (key === "-") this.#viewport.zoomOut();
    else if (key === "0") this.#viewport.fit();
    else if (key === "pageup") grid.focus([Math.max(row - PAGE_ROWS, 0), column]);
    else if (key === "pagedown") grid.focus([Math.min(row + PAGE_ROWS, rows - 1), column]);
    else if (event.repeat || this.#context.isReplay) return;
    else if (key === "h") this.#hint.toggle();
    else if (key === "n" && this.#context.restart) this.#context.restart();
    else if (key === "f" && grid.cellOf(event.target))
      this.#play({ verb: "mark", cell: grid.cursor });
    else return;
    event.preventDefault();
  }
}
