import { drawShip, positionShip } from "games/battleship/art.js";
import { obstacleOf, rotated, shuffled } from "games/battleship/draft.js";
import { makeDraggable } from "games/battleship/drag.js";
import { Sea } from "games/battleship/sea.js";
import {
  berthOf,
  cellName,
  covers,
  fleetOf,
  keptOnGrid,
  shipOnBerth,
} from "games/battleship/ships.js";
import { h, icon } from "playhouse/dom.js";

/** @import {BoardContext} from "playhouse/types.js" */
/** @import {Options, Ship, View} from "games/battleship/types.js" */

/** @type {Record<string, [rows: number, columns: number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ICONS = {
  rotate: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4m-3-3 3 3-3 3m0 4 3 3-3 3",
  ready: "m4.5 12.5 5 5 10-11",
};
const HELP = "Drag a ship to move it. Tap it to turn it.";

/** The screen on which a player arranges the fleet. It sends nothing until Ready. */
export class Placement {
  #context;
  #size;
  #sea;
  #buttons;
  #status = h("p", { class: "report", role: "status" }, HELP);
  #outline = h("div", { class: "ship outline", hidden: true });
  #tools = {
    rotate: tool("rotate", "Rotate", () => this.#rotate(this.#selected)),
    shuffle: tool("shuffle", "Shuffle", () => this.#shuffle()),
    ready: tool("ready", "Ready", () => this.#commit()),
  };
  /** @type {Ship[]} */
  #ships;
  /** @type {(Ship | null)[]} Those that the host already has, such as from typed actions. */
  #fixed = [];
  #selected = 0;
  #isSent = false;

  /**
   * @param {BoardContext<Options>} context
   * @param {View} view
   */
  constructor(context, view) {
    this.#context = context;
    this.#size = context.options.size;
    this.#ships = context.load("draft") ?? shuffled(fleetOf(view.fleet), this.#size, []);
    this.#sea = new Sea("Your fleet. A cell takes the selected ship", this.#size, ([row, column]) =>
      this.#move(this.#selected, { row, column }),
    );
    this.#buttons = this.#ships.map((_, index) => this.#shipButton(index));
    // This role has screen readers pass the arrow keys on.
    this.#sea.ships.role = "application";
    this.#sea.ships.ariaLabel = "Ships. The arrow keys move one, and R turns it";
    this.#sea.ships.append(this.#outline, ...this.#buttons);
    this.#tools.ready.classList.add("primary");
    this.element = h(
      "div",
      { class: "placement", onkeydown: (event) => this.#onShortcut(event) },
      this.#status,
      this.#sea.element,
      h("div", { class: "toolbar" }, Object.values(this.#tools)),
    );
  }

  /** @param {View} view */
  show({ placed = [] }) {
    this.#fixed = placed.map(
      (berth, index) => berth && shipOnBerth(this.#ships[index].name, berth),
    );
    this.#ships = this.#ships.map((ship, index) => this.#fixed[index] ?? ship);
    if (this.#fixed[this.#selected]) this.#selected = this.#fixed.indexOf(null);
    this.#update();
  }

  onRejected() {
    this.#isSent = false;
    this.#update(HELP);
  }

  /** @param {number} index */
  #shipButton(index) {
    const select = () => {
      this.#selected = index;
      this.#update();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const { row, column } = this.#ships[index];
      this.#move(index, { row: row + step[0], column: column + step[1] });
    };
    // Safari focuses a clicked button only if it has a tabindex.
    const attributes = { type: "button", class: "ship", tabindex: 0 };
    const listeners = { onfocus: select, onpointerdown: select, onkeydown };
    const button = h("button", { ...attributes, ...listeners }, drawShip(this.#ships[index]));

    let target = this.#ships[index];
    makeDraggable(button, {
      onDrag: (x, y) => {
        target = this.#preview(index, x / this.#sea.cellWidth, y / this.#sea.cellWidth);
      },
      onDrop: (isCancelled) => {
        button.classList.remove("is-dragged");
        this.#outline.hidden = true;
        this.#move(index, isCancelled ? {} : target);
      },
      onTap: (event) => {
        const pivot = Math.floor(event.offsetX / this.#sea.cellWidth);
        const isOnShip = event.detail > 0 && pivot >= 0 && pivot < this.#ships[index].length;
        this.#rotate(index, isOnShip ? pivot : undefined);
      },
    });
    return button;
  }

  /**
   * Shows a ship that is dragged by so many cells, and gives where it would land.
   * @param {number} index
   * @param {number} columns
   * @param {number} rows
   */
  #preview(index, columns, rows) {
    const ship = this.#ships[index];
    const moved = { ...ship, row: ship.row + rows, column: ship.column + columns };
    const held = keptOnGrid(moved, this.#size);
    const target = { ...ship, row: Math.round(held.row), column: Math.round(held.column) };
    const isBlocked = Boolean(obstacleOf(target, this.#ships.toSpliced(index, 1)));
    this.#buttons[index].classList.add("is-dragged");
    positionShip(this.#buttons[index], held);
    positionShip(this.#outline, target);
    this.#outline.classList.toggle("is-blocked", isBlocked);
    this.#outline.hidden = false;
    return target;
  }

  /** @param {KeyboardEvent} event */
  #onShortcut({ key, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return;
    if (key.toLowerCase() === "r") this.#rotate(this.#selected);
    if (key.toLowerCase() === "s") this.#shuffle();
  }

  /**
   * @param {number} index
   * @param {Partial<Ship>} change
   */
  #move(index, change) {
    if (this.#isSent) return;
    this.#ships[index] = keptOnGrid({ ...this.#ships[index], ...change }, this.#size);
    this.#update(`The ${describe(this.#ships[index])}.`);
  }

  /**
   * @param {number} index
   * @param {number} [pivot]
   */
  #rotate(index, pivot = Math.floor((this.#ships[index].length - 1) / 2)) {
    this.#move(index, rotated(this.#ships[index], pivot, this.#ships, this.#size));
  }

  #shuffle() {
    if (this.#isSent) return;
    this.#ships = shuffled(this.#ships, this.#size, this.#fixed);
    this.#update(`Shuffled. The ${describe(this.#ships[this.#selected])}.`);
  }

  #commit() {
    if (this.#isSent) return;
    const problem = this.#problem();
    if (problem) return this.#context.notify(problem);
    this.#isSent = true;
    this.#update("Sending your fleet…");
    for (const ship of this.#ships.filter((_, index) => !this.#fixed[index])) {
      this.#context.act(`place ${ship.name} ${berthOf(ship).map(cellName).join(" ")}`);
    }
  }

  /** Why the fleet cannot be sent, if it cannot. The selected ship is named first. */
  #problem() {
    for (const ship of [this.#ships[this.#selected], ...this.#ships]) {
      const other = obstacleOf(ship, this.#ships);
      if (other) return `The ${describe(ship)} and overlaps the ${other.name}. Move one of them.`;
    }
    return null;
  }

  /** @param {string} [message] */
  #update(message) {
    this.#context.save("draft", this.#ships);
    for (const [index, ship] of this.#ships.entries()) {
      const button = this.#buttons[index];
      const other = obstacleOf(ship, this.#ships);
      if (!button.classList.contains("is-dragged")) positionShip(button, ship);
      button.disabled = this.#isSent || Boolean(this.#fixed[index]);
      button.ariaLabel = describe(ship) + (other ? `, overlaps the ${other.name}` : "");
      button.classList.toggle("is-selected", index === this.#selected && !button.disabled);
      button.classList.toggle("is-blocked", Boolean(other));
    }
    this.#sea.setCells((cell) => {
      const names = this.#ships.filter((ship) => covers(ship, cell)).map(({ name }) => name);
      return { mark: "none", label: names.join(" and ") || "water" };
    });
    const problem = this.#problem();
    const text = problem ?? message;
    if (text && text !== this.#status.textContent) this.#status.textContent = text;
    this.#status.classList.toggle("is-problem", problem !== null);
    this.#tools.rotate.disabled = this.#tools.shuffle.disabled = this.#isSent;
    this.#tools.ready.ariaDisabled = String(this.#isSent || problem !== null);
  }
}

/** @param {Ship} ship */
function describe(ship) {
  return `${ship.name} is on ${[...new Set(berthOf(ship).map(cellName))].join(" to ")}`;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onclick
 */
function tool(name, label, onclick) {
  return h("button", { type: "button", class: "button", onclick }, icon(ICONS[name]), label);
}
