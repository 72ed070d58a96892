import { Animator } from "games/naval-war/animator.js";
import { fleetOf, levelOf } from "games/naval-war/ships.js";
import { translation } from "games/naval-war/token.js";
import { svg } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Sea} from "games/naval-war/sea.js" */
/** @import {Event, Ship, ShipRef, View} from "games/naval-war/types.js" */
/** @typedef {Ship & {cell: Cell}} Placed */

const BLAST = "M0-24l6 13 14-8-5 14 13 6-14 5 6 15-15-8-6 13-5-14-15 6 7-14-13-7 14-4-5-15 13 8z";
const NET =
  "M-40-10q40-22 80 0 0 28-40 28t-40-28zM-24-17v31M-8-20v38M8-20v38M24-17v31M-39-3h78M-32 8h64";

/** The animation of one frame's events, over the drawing of the view before them. */
export class Effects {
  #sea;
  #view;
  #animator;

  /** @param {Sea} sea @param {View} view */
  constructor(sea, view) {
    this.#sea = sea;
    this.#view = view;
    this.#animator = new Animator(sea.effects);
  }

  /** @param {Event[]} events @returns {Promise<void>} Resolves early if it is stopped. */
  async play(events) {
    try {
      for (const event of events) await this.#play(event);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    }
  }

  stop() {
    this.#animator.stop();
  }

  /** @param {Event} event @returns {Promise<unknown> | undefined} */
  #play(event) {
    if (event.type === "scuttled") {
      return Promise.all(fleetOf(this.#view, event.seat).map((ship) => this.#sink(ship)));
    }
    if (!("ship" in event)) return;
    const ship = this.#find(event.ship, event.type === "placed" ? event.cell : null);
    this.#sea.reveal(ship.cell);
    switch (event.type) {
      case "placed":
        return this.#place(ship);
      case "moved":
        return this.#move(ship, event.cell);
      case "attacked":
        return this.#attack(ship, { ...this.#find(event.target), hp: event.hp }, event.damage);
      case "fished":
        return this.#fish(ship, event.catch && this.#find(event.catch));
      case "repaired":
        this.#draw({ ...ship, hp: event.hp });
        if (event.gain === 0) return this.#say(ship, "Waits", "", 450);
        return Promise.all([this.#ripple(ship), this.#say(ship, `+${event.gain}`, "gain", 700)]);
    }
  }

  /** @param {Placed} ship */
  #place(ship) {
    const arrival = { opacity: [0, 1], translate: ["0 -16px", "0 0"] };
    const { body } = this.#draw(ship);
    return Promise.all([this.#animator.run(body, arrival, 300, "ease-out"), this.#ripple(ship)]);
  }

  /** @param {Placed} ship @param {Cell} cell */
  #move(ship, cell) {
    const moved = { ...ship, cell };
    const transform = [ship.cell, cell].map((it) => translation(it, levelOf(ship)));
    return Promise.all([
      this.#animator.run(this.#draw(moved).element, { transform }, 480),
      this.#trace(ship, moved, "wake", 480),
    ]);
  }

  /** @param {Placed} ship @param {Placed} target As it is after the hit. @param {number} damage */
  async #attack(ship, target, damage) {
    const [from, to] = [centreOf(ship), centreOf(target)];
    const flight = { translate: [from, to].map(([x, y]) => `${x}px ${y}px`) };
    await Promise.all([
      this.#animator.run(this.#sea.tokenOf(ship).body, { scale: [1, 1.15, 1] }, 380),
      this.#trace(ship, target, "tracer", 380),
      this.#animator.flash(svg("circle", { class: "shell", r: 5 }), to, flight, 380, "ease-in"),
    ]);
    const { body } = this.#draw(target);
    const burst = { scale: [0.3, 1.2, 1.3], opacity: [1, 1, 0] };
    const shake = { translate: ["0", "-5px", "4px", "-2px", "0"] };
    await Promise.all([
      this.#animator.flash(svg("path", { class: "blast", d: BLAST }), to, burst, 450),
      target.hp > 0 ? this.#animator.run(body, shake, 350) : this.#sink(target),
      this.#say(target, `−${damage}`, "loss", target.hp > 0 ? 700 : 950),
    ]);
  }

  /** @param {Ship} ship */
  #sink(ship) {
    if (!ship.cell) return;
    const { element, body } = this.#sea.tokenOf(ship);
    const [x, y] = centreOf({ ...ship, cell: ship.cell });
    const bubbles = [-22, -6, 10, 24].map((cx, index) =>
      svg("circle", { cx, cy: (index % 2) * 12, r: 2.5 + (index % 3) }),
    );
    const rise = { transform: ["translateY(22px)", "translateY(-12px)"], opacity: [0, 1, 0] };
    return Promise.all([
      this.#animator.run(body, { rotate: ["0deg", "-32deg"], translate: ["0 0", "0 26px"] }, 950),
      this.#animator.run(element, { opacity: [1, 0.9, 0] }, 950),
      this.#animator.flash(svg("g", { class: "bubbles" }, bubbles), [x, y], rise, 950),
    ]);
  }

  /** @param {Placed} ship @param {Placed | null} caught */
  async #fish(ship, caught) {
    const [x, y] = centreOf(ship);
    const cast = { transform: ["translateY(-45px) scale(0.2)", "none", "none"] };
    await this.#animator.flash(svg("path", { class: "net", d: NET }), [x, y + 54], cast, 650);
    if (!caught) return this.#say(ship, "No catch", "", 550);
    const { body } = this.#draw({ ...caught, seat: ship.seat });
    await Promise.all([
      this.#animator.run(body, { translate: ["0 0", "0 -10px", "0 0"] }, 600),
      this.#ripple(caught),
      this.#say(caught, "Captured", "gain", 850),
    ]);
  }

  /** @param {Placed} ship */
  #ripple(ship) {
    const ring = svg("ellipse", { class: "ripple", rx: 46, ry: 20 });
    return this.#animator.flash(ring, centreOf(ship), { scale: [0.4, 1.1], opacity: [1, 0] }, 300);
  }

  /** @param {Placed} from @param {Placed} to @param {string} name @param {number} ms */
  #trace(from, to, name, ms) {
    const [[x1, y1], [x2, y2]] = [centreOf(from), centreOf(to)];
    const line = svg("line", { class: name, x1, y1, x2, y2 });
    return this.#animator.flash(line, [0, 0], { opacity: [0, 0.9, 0.3] }, ms);
  }

  /** @param {Placed} ship @param {string} text @param {string} tone @param {number} ms */
  #say(ship, text, tone, ms) {
    const size = /\d/.test(text) ? "number" : "word";
    const rise = { transform: ["translateY(14px)", "none"], opacity: [0, 1, 1, 1, 1] };
    const label = svg("text", { class: `${size} ${tone}` }, text);
    const [x, y] = centreOf(ship);
    // It goes above the ship, except in the top row, where there is no room.
    return this.#animator.flash(label, [x, y < 50 ? y + 46 : y - 20], rise, ms);
  }

  /** @param {Placed} ship */
  #draw(ship) {
    const token = this.#sea.tokenOf(ship);
    token.draw(this.#view, ship);
    return token;
  }

  /** An event names only ships that are on the sea. @param {ShipRef} ref @param {Cell | null} cell */
  #find(ref, cell = null) {
    const ship = this.#view.ships.find(({ id }) => id === ref.id);
    return /** @type {Placed} */ ({ ...ship, cell: cell ?? ship?.cell });
  }
}

/** @param {Placed} ship @returns {[x: number, y: number]} */
function centreOf(ship) {
  return [ship.cell[1] * 100 + 50, ship.cell[0] * 100 + levelOf(ship) * 50 + 27];
}
