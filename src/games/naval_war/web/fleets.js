import { shipIcon, teamIcon } from "games/naval-war/art.js";
import { describeShip, fleetOf, healthOf, isDamaged } from "games/naval-war/ships.js";
import { h } from "playhouse/dom.js";

/** @import {BoardContext} from "playhouse/types.js" */
/** @import {Ship, View} from "games/naval-war/types.js" */

/** Every team's ships, the viewer's first. Those that can act are buttons that select them. */
export class Fleets {
  // It may scroll, and so it takes the focus.
  element = h("div", { class: "naval-fleets", role: "group", "aria-label": "Fleets", tabindex: 0 });
  #context;
  #onSelect;

  /** @param {BoardContext} context @param {(ship: Ship) => void} onSelect */
  constructor(context, onSelect) {
    this.#context = context;
    this.#onSelect = onSelect;
  }

  /** @param {View} view @param {Ship[]} ready @param {Ship | undefined} selected */
  draw(view, ready, selected) {
    const { players, seat: own } = this.#context;
    const teams = view.roles.map((_, index) => {
      const seat = (index + (own ?? 0)) % view.roles.length;
      const ships = fleetOf(view, seat).map((ship) =>
        h("li", {}, this.#chip(view, ship, ready.includes(ship), ship === selected)),
      );
      const role = ships.length > 0 ? view.roles[seat] : "no ships";
      const heading = h(
        "p",
        {},
        teamIcon(seat),
        h("bdi", {}, players[seat]),
        h("span", { class: "muted" }, role),
      );
      const attributes = { class: "naval-fleet", "data-team": seat };
      const list = ships.length > 0 && h("ul", {}, ships);
      return h(
        "div",
        { ...attributes, "aria-current": view.turn === seat && "true" },
        heading,
        list,
      );
    });
    this.element.replaceChildren(...teams);
  }

  /** @param {View} view @param {Ship} ship @param {boolean} isReady @param {boolean} isSelected */
  #chip(view, ship, isReady, isSelected) {
    const label = describeShip(view, ship);
    const { attack, speed } = view.kinds[ship.kind];
    const onclick = () => this.#onSelect(ship);
    const chip = isReady
      ? h("button", { type: "button", "aria-pressed": String(isSelected), onclick })
      : h("div", { role: "img" });
    chip.className = "naval-chip";
    chip.setAttribute("aria-label", label);
    chip.title = `${label}. At full strength: attack ${attack}, speed ${speed}`;
    chip.classList.toggle("has-acted", ship.acted);
    chip.classList.toggle("is-waiting", !ship.cell);
    chip.classList.toggle("is-damaged", isDamaged(view, ship));
    chip.style.setProperty("--health", `${healthOf(view, ship) * 100}%`);
    chip.append(shipIcon(ship), h("b", {}, ship.id), h("span", {}, ship.hp));
    return chip;
  }
}
