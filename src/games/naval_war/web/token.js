import { drawLevel, drawShip, drawSign, drawTeamShape } from "games/naval-war/art.js";
import { healthOf, isDamaged, levelOf } from "games/naval-war/ships.js";
import { svg } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Level, Ship, View} from "games/naval-war/types.js" */

const BAR_WIDTH = 62;

/** The CSS transform to a level's top left corner. @param {Cell} cell @param {Level} level */
export function translation([row, column], level) {
  return `translate(${column * 100}px, ${row * 100 + level * 50}px)`;
}

/** A ship on the sea, with its team's shape, its id and its health. */
export class Token {
  #badge = svg("g", { class: "naval-badge", transform: "translate(14 13)" });
  #bar = svg("rect", { class: "naval-bar", x: 7, y: 41, height: 5, rx: 2.5 });
  #hp = svg("text", { class: "naval-hp", x: 95, y: 47.5 });

  /** @param {Ship} ship */
  constructor(ship) {
    /** The drawing alone, which effects may tilt and shake. */
    this.body = svg("g", { class: "naval-body" }, drawShip(ship.kind));
    this.element = svg(
      "g",
      { class: "naval-token", "data-ship": ship.id },
      drawLevel("naval-outline"),
      this.body,
      svg("rect", { class: "naval-track", x: 7, y: 41, width: BAR_WIDTH, height: 5, rx: 2.5 }),
      this.#bar,
      this.#hp,
      this.#badge,
      svg("path", { class: "naval-flame", d: "M34 29c-7-4-3-10 1-16 0 5 9 6 6 13-1 3-4 4-7 3z" }),
      drawSign("acted"),
    );
  }

  /** @param {View} view @param {Ship} ship One with no cell is ignored. */
  draw(view, ship) {
    if (!ship.cell) return;
    const { classList, dataset, style } = this.element;
    if (dataset.team !== String(ship.seat)) {
      dataset.team = String(ship.seat);
      this.#badge.replaceChildren(drawTeamShape(ship.seat), svg("text", { y: 4.2 }, ship.id));
    }
    style.transform = translation(ship.cell, levelOf(ship));
    classList.toggle("faces-left", ship.cell[1] >= view.size / 2);
    classList.toggle("has-acted", ship.acted);
    classList.toggle("is-damaged", isDamaged(view, ship));
    this.#bar.setAttribute("width", String(Math.max(3, healthOf(view, ship) * BAR_WIDTH)));
    this.#hp.textContent = String(ship.hp);
  }
}
