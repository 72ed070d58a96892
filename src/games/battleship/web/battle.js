import { clearEffects, playEffect } from "games/battleship/effects.js";
import { Gunner } from "games/battleship/gunner.js";
import { locateShips } from "games/battleship/locate.js";
import { fleetOf, shipOnBerth } from "games/battleship/ships.js";
import { Side } from "games/battleship/side.js";
import { describeFrame } from "games/battleship/status.js";
import { h } from "playhouse/dom.js";

/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {Berth, GameEvent, Options, Ship, Shot, View} from "games/battleship/types.js" */

/** How long another's shell falls. The player's own lands at once. */
const FLIGHT_MS = 380;
/** How long a shot's result stays before the next shot. */
const REST_MS = { miss: 200, repeat: 200, hit: 300, sunk: 900 };

/** The seas of a match, for a player whose fleet is placed, a spectator or a replay. */
export class Battle {
  #context;
  #isPractice;
  #sides;
  /** @type {Gunner | null} */
  #gunner = null;
  #status = h("p", { class: "report" });
  #advice = h("p", { class: "visually-hidden", role: "status" });
  /** @type {Frame<View, GameEvent> | null} */
  #frame = null;
  /** @type {Ship[][]} By owner, the positions that frames have given exactly. */
  #known;
  /** @type {View["berths"]} */
  #finalBerths;
  /** Counts calls of `show`, so that an animation notices when it is overtaken. */
  #generation = 0;

  /**
   * @param {BoardContext<Options>} context
   * @param {number} seats
   */
  constructor(context, seats) {
    const { seat, options, isReplay } = context;
    this.#context = context;
    this.#finalBerths = context.lastView?.().berths;
    this.#isPractice = seats === 1;
    this.#known = context.load("known") ?? [[], []];
    const target = seat === null ? null : this.#targetOf(seat);
    this.#sides = Array.from({ length: seats }, (_, owner) => {
      return new Side(owner, this.#titleOf(owner), options.size, (cell, event) => {
        if (owner === target) this.#gunner?.choose(cell, event);
        else if (this.#gunner) context.notify("That is your own fleet. Fire at the other grid.");
        this.#showStatus();
      });
    });
    if (target !== null && !isReplay) {
      this.#gunner = new Gunner(context, this.#sides[target].sea, target);
    }
    const sides = this.#sides.map(({ element }) => element);
    if (target === 1) sides.reverse();
    const layout = this.#isPractice ? "is-practice" : seat === null ? "is-watched" : "is-played";
    const seas = h("div", { class: "sides" }, sides);
    this.element = h("div", { class: `battle ${layout}` }, this.#status, this.#advice, seas);
  }

  /**
   * @param {Frame<View, GameEvent>} frame
   * @param {boolean} isAnimated
   */
  async show(frame, isAnimated) {
    const generation = ++this.#generation;
    const shot = frame.events.find((event) => "cell" in event);
    this.#remember(frame.view, shot);
    if (!isAnimated) for (const { sea } of this.#sides) clearEffects(sea.water);
    if (!isAnimated || !shot) return this.#draw(frame);

    const side = this.#sides[this.#targetOf(shot.seat)];
    const isOwnShot = this.#gunner !== null && shot.seat === this.#context.seat;
    if (!isOwnShot) {
      playEffect(side.sea.water, "shell", shot.cell);
      await wait(FLIGHT_MS);
      if (generation !== this.#generation) return;
    }
    this.#draw(frame);
    // Starting the effects takes about as long as a frame, so the result is painted first.
    requestAnimationFrame(() => {
      setTimeout(() => generation === this.#generation && side.playImpact(shot));
    });
    // A player who can fire again is never kept waiting.
    if (!frame.canAct) await wait(REST_MS[shot.type]);
  }

  onRejected() {
    this.#gunner?.onRejected();
    this.#showStatus();
  }

  /** Puts the keyboard on the sea that the player fires at. */
  focus() {
    const { grid } = this.#sides[this.#targetOf(this.#context.seat ?? 0)].sea;
    grid.at(grid.cursor).focus({ preventScroll: true });
  }

  /** @param {Frame<View, GameEvent>} frame */
  #draw(frame) {
    this.#frame = frame;
    const { view } = frame;
    for (const [owner, side] of this.#sides.entries()) {
      const isOwn = owner === this.#context.seat && !this.#isPractice;
      const isRevealed = isOwn || view.phase === "over";
      const berths = view.berths ?? this.#finalBerths;
      const draft = (isOwn && this.#context.load("draft")) || [];
      const known = berths ? shipsOn(view, berths[owner]) : [...this.#known[owner], ...draft];
      const ships = locateShips(view, owner, isRevealed, known);
      if (isOwn && view.placed) ships.afloat = shipsOn(view, view.placed);
      side.show(view, ships, isRevealed);
      const isUnderFire = view.phase === "firing" && view.to_act.includes(this.#targetOf(owner));
      side.element.classList.toggle("is-under-fire", isUnderFire);
      side.element.classList.toggle("is-open", frame.canAct && isUnderFire && !isOwn);
    }
    this.#gunner?.show(frame);
    this.#showStatus();
  }

  /**
   * @param {View} view
   * @param {Shot | undefined} shot
   */
  #remember(view, shot) {
    const { seat } = this.#context;
    if (seat !== null) for (const ship of shipsOn(view, view.placed)) this.#addKnown(seat, ship);
    if (shot?.ship && shot.berth) {
      this.#addKnown(this.#targetOf(shot.seat), shipOnBerth(shot.ship, shot.berth));
    }
  }

  /**
   * @param {number} owner
   * @param {Ship} ship
   */
  #addKnown(owner, ship) {
    const known = this.#known[owner];
    if (known.some(({ row, column }) => row === ship.row && column === ship.column)) return;
    known.push(ship);
    this.#context.save("known", this.#known);
  }

  #showStatus() {
    if (!this.#frame) return;
    const { view, canAct } = this.#frame;
    const advice = this.#gunner?.advice;
    const parts = [advice ?? describeFrame(this.#frame, this.#context)];
    if (view.rounds_left !== undefined && view.phase === "firing") {
      parts.push(`Rounds until a draw: ${view.rounds_left}.`);
    }
    this.#status.textContent = parts.join(" ");
    this.#status.classList.toggle("is-prompt", canAct);
    // The page announces shots and turns already.
    this.#advice.textContent = advice ?? "";
  }

  /** @param {number} owner */
  #titleOf(owner) {
    const { players, seat, isReplay } = this.#context;
    if (this.#isPractice) return "Hidden fleet";
    return owner === seat && !isReplay ? "Your fleet" : `${players[owner]}’s fleet`;
  }

  /** @param {number} seat Gives the owner of the sea that it fires at. */
  #targetOf(seat) {
    return this.#isPractice ? 0 : 1 - seat;
  }
}

/** @type {(view: View, berths?: (Berth | null)[]) => Ship[]} */
function shipsOn({ fleet }, berths = []) {
  return fleetOf(fleet).flatMap(({ name }, index) => {
    return berths[index] ? [shipOnBerth(name, berths[index])] : [];
  });
}

/** @param {number} ms */
function wait(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
