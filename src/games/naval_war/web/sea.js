import { drawLevel, drawShip, drawSign } from "games/naval-war/art.js";
import { isForEmptyPlace } from "games/naval-war/ships.js";
import { Token, translation } from "games/naval-war/token.js";
import { h, prefersReducedMotion, svg } from "playhouse/dom.js";
import { Grid } from "playhouse/grid.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Choice, Event, Ship, View} from "games/naval-war/types.js" */

/** The grid of cells, and the ships, marks and effects that are drawn over it. */
export class Sea {
  /** @type {Map<number, Token>} */
  #tokens = new Map();
  #homes = svg("g", { class: "naval-homes" });
  #lights = svg("g");
  #ships = svg("g");
  #signs = svg("g");
  #preview = svg("g", { class: "naval-preview" });
  effects = svg("g", { class: "naval-effects" });

  /** @param {number} size @param {(cell: Cell, event: UIEvent) => void} onActivate */
  constructor(size, onActivate) {
    this.grid = new Grid("Sea", size, size, onActivate);
    const numbers = Array.from({ length: size }, (_, index) => index);
    /** @type {Cell[]} */
    this.cells = numbers.flatMap((row) =>
      numbers.map((column) => /** @type {Cell} */ ([row, column])),
    );
    const ruler = (/** @type {string} */ name) =>
      h(
        "div",
        { class: `naval-ruler ${name}`, "aria-hidden": "true" },
        numbers.map((number) => h("span", {}, number)),
      );
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${size * 100} ${size * 100}`, "aria-hidden": "true" },
      [this.#homes, this.#lights, this.#ships, this.#signs, this.#preview, this.effects],
    );
    const water = h("div", { class: "naval-water" }, this.grid.element, picture);
    this.element = h("div", { class: "naval-sea" }, ruler("columns"), ruler("rows"), water);
  }

  /** @param {View} view @param {Event} [cause] The ship that acted in it is outlined. */
  draw(view, cause) {
    const actor = cause && "ship" in cause ? cause.ship.id : null;
    const homes = (view.phase === "placing" && view.homes) || [];
    this.#homes.replaceChildren(...homes.map(drawHome));
    const afloat = view.ships.filter((ship) => ship.cell);
    for (const [id, token] of this.#tokens) {
      if (afloat.some((ship) => ship.id === id)) continue;
      token.element.remove();
      this.#tokens.delete(id);
    }
    for (const ship of afloat) {
      const token = this.tokenOf(ship);
      token.draw(view, ship);
      token.element.classList.toggle("is-latest", ship.id === actor);
    }
  }

  /** The ship's token, which is added if it is new. @param {Ship} ship */
  tokenOf(ship) {
    let token = this.#tokens.get(ship.id);
    if (!token) {
      token = new Token(ship);
      this.#tokens.set(ship.id, token);
      this.#ships.append(token.element);
    }
    return token;
  }

  /** @param {Choice[]} choices @param {Ship | undefined} selected */
  light(choices, selected) {
    const verbOf = (/** @type {Choice} */ { verb, ship }) =>
      verb === "select" && ship === selected ? "selected" : verb;
    this.#lights.replaceChildren(
      ...choices.map((it) => place(it, verbOf(it), drawLevel("naval-light"))),
    );
    this.#signs.replaceChildren(
      ...choices.filter((it) => it.action).map((it) => place(it, it.verb, drawSign(it.verb))),
    );
  }

  /** Shows what a click would do. @param {Choice | undefined} choice */
  preview(choice) {
    this.#preview.replaceChildren();
    this.element.classList.toggle("has-preview", choice !== undefined);
    if (!choice) return;
    const mark = place(choice, choice.verb, drawLevel("naval-light"));
    mark.dataset.team = String(choice.ship.seat);
    if (isForEmptyPlace(choice)) mark.append(drawShip(choice.ship.kind));
    this.#preview.append(mark);
  }

  /** Moves the tab stop, and the focus if the sea has it. @param {Cell} cell */
  moveCursor(cell) {
    const hasFocus = this.element.contains(document.activeElement);
    if (hasFocus) this.grid.at(cell).focus({ preventScroll: true });
    else this.grid.setCursor(cell);
  }

  /** Scrolls a zoomed sea, but never the page, until a cell's neighbours show. @param {Cell} cell */
  reveal(cell) {
    const port = this.element.getBoundingClientRect();
    const { x, y, width } = this.grid.at(cell).getBoundingClientRect();
    const left = x + width / 2 - (port.x + port.width / 2);
    const top = y + width / 2 - (port.y + port.height / 2);
    const slack = Math.min(port.width, port.height) / 2 - 1.5 * width;
    if (Math.abs(left) <= slack && Math.abs(top) <= slack) return;
    this.element.scrollBy({ left, top, behavior: prefersReducedMotion() ? "instant" : "smooth" });
  }
}

/** @param {Choice} choice @param {string} name @param {SVGElement} drawing */
function place({ cell, level }, name, drawing) {
  const group = svg("g", { class: `naval-${name}` }, drawing);
  group.style.transform = translation(cell, level);
  return group;
}

/** @param {Cell} centre @param {number} seat */
function drawHome([row, column], seat) {
  const [x, y] = [column * 100 - 96, row * 100 - 96];
  return svg("rect", { x, y, width: 292, height: 292, rx: 14, "data-team": seat });
}
