import { icon } from "games/minesweeper/icons.js";
import { describeReview } from "games/minesweeper/review.js";
import { Stopwatch } from "games/minesweeper/stopwatch.js";
import { countTiles } from "games/minesweeper/tiles.js";
import { formatTime, h } from "playhouse/dom.js";

/** @import {BoardContext} from "playhouse/types.js" */
/** @import {Hint} from "games/minesweeper/hint.js" */
/** @import {IconName} from "games/minesweeper/icons.js" */
/** @import {View} from "games/minesweeper/types.js" */
/** @import {Viewport} from "games/minesweeper/viewport.js" */

/** The limit on actions is mentioned only once so few are left. */
const FEW_ACTIONS = 50;

/** What surrounds the field: the counters, the line of status and the tools. */
export class Panel {
  /** Whether a tap marks a cell, and a long press digs. */
  isFlagging = false;
  status = h("p", { class: "report", role: "status" });
  #context;
  #hint;
  #minesLeft = h("span");
  #face = h("span", { class: "face" });
  #hintButton;
  #modes;

  /**
   * @param {BoardContext} context
   * @param {Hint} hint
   * @param {Viewport | null} viewport Null for a field that is too small to need zooming.
   */
  constructor(context, hint, viewport) {
    const { restart, isReplay, seat } = context;
    this.#context = context;
    this.#hint = hint;
    this.stopwatch = new Stopwatch(context);
    const newGame = { type: "button", class: "button", onclick: () => restart?.() };
    this.counters = h(
      "div",
      { class: "counters" },
      counter("mine", "Mines left", this.#minesLeft),
      restart ? h("button", newGame, this.#face, "New game") : this.#face,
      !isReplay && counter("clock", "Time", this.stopwatch.element),
    );

    this.#hintButton = tool("hint", "Hint", () => hint.toggle());
    this.#modes = [
      tool("dig", "Dig", () => this.#setFlagging(false)),
      tool("flag", "Flag", () => this.#setFlagging(true)),
    ];
    this.#setFlagging(context.load("isFlagging") === true);
    this.tools = h(
      "div",
      { class: "toolbar" },
      !isReplay && seat !== null && group("modes", "What a tap does", this.#modes),
      !isReplay && this.#hintButton,
      viewport &&
        group("zoom", "Zoom", [
          tool("smaller", "Zoom out", () => viewport.zoomOut()),
          tool("fit", "Fit the field", () => viewport.fit()),
          tool("larger", "Zoom in", () => viewport.zoomIn()),
        ]),
    );
  }

  /**
   * @param {View} view
   * @param {string[]} tiles Its grid, as it is drawn.
   * @param {boolean} isPressing
   */
  show(view, tiles, isPressing) {
    const face = view.phase === "playing" && isPressing ? "pressing" : view.phase;
    if (this.#face.dataset.face !== face) this.#face.replaceChildren(icon(face));
    this.#face.dataset.face = face;
    setText(this.#minesLeft, String(view.mines - countTiles(tiles, /[FXW]/g)));
    setText(this.status, this.#describe(view));
    this.#hintButton.ariaPressed = String(this.#hint.isOn);
    for (const button of [this.#hintButton, ...this.#modes]) {
      button.disabled = view.phase !== "playing";
    }
  }

  /** @param {View} view */
  #describe({ phase, grid, mines, actions_left, protection, no_guess, review }) {
    if (phase === "won") {
      const seconds = this.#context.isReplay ? null : this.stopwatch.elapsed;
      if (seconds === null) return "Cleared!";
      return `Cleared in ${seconds < 60 ? `${seconds.toFixed(1)} s` : formatTime(seconds)}!`;
    }
    if (review) return describeReview(review);
    if (phase === "lost") {
      const safe = grid.length * grid[0].length - mines;
      const cause = countTiles(grid, /!/g) > 0 ? "Hit a mine" : "Ended";
      return `${cause} with ${countTiles(grid, /\d/g)} of ${safe} safe cells open.`;
    }
    if (actions_left <= FEW_ACTIONS)
      return `Actions left before the game is lost: ${actions_left}.`;
    if (!this.#hint.isOn) {
      return no_guess && protection === "opening" ? "Start anywhere. No guess is needed." : "";
    }
    const { answer } = this.#hint;
    return answer ? (answer.note ?? "The chance of a mine, in percent.") : "Working out the hint…";
  }

  /** @param {boolean} isFlagging */
  #setFlagging(isFlagging) {
    if (isFlagging !== this.isFlagging) this.#context.save("isFlagging", isFlagging);
    this.isFlagging = isFlagging;
    this.#modes[0].ariaPressed = String(!isFlagging);
    this.#modes[1].ariaPressed = String(isFlagging);
  }
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {HTMLElement} value
 */
function counter(name, label, value) {
  const caption = h("span", { class: "visually-hidden" }, `${label}: `);
  return h("div", { class: "counter", title: label }, icon(name), caption, value);
}

/**
 * @param {IconName} name
 * @param {string} label The style sheet hides it where there is no room.
 * @param {() => void} onclick
 */
function tool(name, label, onclick) {
  const attributes = {
    type: "button",
    class: "button",
    title: label,
    "aria-label": label,
    onclick,
  };
  return h("button", attributes, icon(name), h("span", {}, label));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {HTMLElement[]} buttons
 */
function group(name, label, buttons) {
  return h("div", { class: `joined ${name}`, role: "group", "aria-label": label }, buttons);
}

/**
 * Leaves unchanged text alone, which a screen reader would otherwise read again.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
