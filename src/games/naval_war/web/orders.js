import { levelOf, shipsAt } from "games/naval-war/ships.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Choice, Ship, View} from "games/naval-war/types.js" */

/** The legal actions of one prompt, by ship and by cell. */
export class Orders {
  #view;
  #legal;

  /** @param {View} view @param {string[]} legal */
  constructor(view, legal) {
    this.#view = view;
    this.#legal = new Set(legal);
    const actors = new Set(legal.map((action) => action.split(" ")[1]));
    const next = view.ships.find((ship) => ship.seat === view.turn && !ship.cell);
    /** The ships that can act, or the one that is placed next. */
    this.ready = view.ships.filter((ship) =>
      next ? ship === next && legal.length > 0 : actors.has(String(ship.id)),
    );
  }

  /** @param {string} action */
  allows(action) {
    return this.#legal.has(action);
  }

  /**
   * What each level of a cell offers, the surface first.
   * @param {Cell} cell
   * @param {Ship | undefined} selected
   * @returns {Choice[]}
   */
  at(cell, selected) {
    if (!selected) return [];
    /** @type {Choice[]} */
    const choices = [];
    /** @type {(verb: Choice["verb"], ship: Ship, action: string | null) => void} */
    const offer = (verb, ship, action) => {
      if (action && !this.allows(action)) return;
      choices.push({ verb, cell, level: levelOf(ship), ship, action });
    };
    offer("place", selected, `place ${cell}`);
    offer("move", selected, `move ${selected.id} ${cell}`);
    const ships = shipsAt(this.#view, cell);
    for (const ship of ships) {
      if (this.ready.includes(ship)) offer("select", ship, null);
      else if (ship.seat === selected.seat) continue;
      else if (ships[0] === selected) offer("capture", ship, `fish ${selected.id}`);
      offer("attack", ship, `attack ${selected.id} ${ship.id}`);
    }
    return choices.sort((one, other) => one.level - other.level);
  }
}
