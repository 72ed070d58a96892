import { ICONS } from "games/naval-war/art.js";
import { Orders } from "games/naval-war/orders.js";
import { aboutEnding, aboutFishing, aboutRepairing, Question } from "games/naval-war/question.js";
import {
  capitalized,
  fleetOf,
  holderOf,
  nameOf,
  ownerOfHome,
  shipsAt,
} from "games/naval-war/ships.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {Wording} from "games/naval-war/question.js" */
/** @import {Command} from "games/naval-war/toolbar.js" */
/** @import {Ship, View} from "games/naval-war/types.js" */

/** The viewer's side of a turn: the selected ship, what it can do, and the action under way. */
export class Player {
  #context;
  #onChange;
  /** @type {Frame<View> | null} */
  #frame = null;
  /** @type {Orders | null} */
  #orders = null;
  #question = new Question();
  #selectedId = 0;
  #placesAtRandom = false;
  /** The frame's `actions` when one was sent. Nothing more is offered until that count moves. */
  #sentAt = -1;

  /** @param {BoardContext} context @param {() => void} onChange */
  constructor(context, onChange) {
    this.#context = context;
    this.#onChange = onChange;
  }

  /** The frame on offer. Nothing is drawn, and so nothing is chosen, before the first. */
  get #current() {
    return /** @type {Frame<View>} */ (this.#frame);
  }

  get view() {
    return this.#current.view;
  }

  get ready() {
    return this.#orders?.ready ?? [];
  }

  /** After a ship has acted, the next one that can is selected. @returns {Ship | undefined} */
  get selected() {
    return this.ready.find(({ id }) => id >= this.#selectedId) ?? this.ready[0];
  }

  /** @param {Frame<View>} frame */
  offer(frame) {
    this.#frame = frame;
    this.#orders = new Orders(frame.view, frame.actions === this.#sentAt ? [] : frame.legal);
    if (!frame.canAct) {
      this.#selectedId = 0;
      this.dropQuestion();
    }
    if (this.#placesAtRandom && this.selected && frame.view.phase === "placing") {
      this.act(frame.legal[Math.floor(Math.random() * frame.legal.length)]);
    } else this.#onChange();
  }

  /** @param {string} action */
  act(action) {
    this.#sentAt = this.#current.actions;
    this.offer(this.#current);
    this.#context.act(action);
  }

  /** @param {string} action @param {Wording | null} wording What to ask first, if anything. */
  async #actIfSure(action, wording) {
    if (wording && !(await this.#question.ask(wording))) return;
    if (this.#orders?.allows(action)) this.act(action);
  }

  dropQuestion() {
    this.#question.close();
  }

  onRejected() {
    this.#sentAt = -1;
    this.#placesAtRandom = false;
    this.offer(this.#current);
  }

  /** @param {Ship} ship */
  select({ id }) {
    this.#selectedId = id;
    this.#onChange();
  }

  /** @param {Cell} cell */
  choicesAt(cell) {
    return this.#orders?.at(cell, this.selected) ?? [];
  }

  /** Why a cell offers nothing, unless an action is under way. @param {Cell} cell */
  refusalAt(cell) {
    const { view, selected } = this;
    if (!selected) return view.turn === this.#context.seat ? null : "It is not your turn.";
    if (view.phase === "placing") {
      const isAway = view.homes && ownerOfHome(view, cell) !== selected.seat;
      return `That place is ${isAway ? "outside your home waters" : "taken"}. Choose one with a dot.`;
    }
    const ships = shipsAt(view, cell);
    const own = ships.find(({ seat }) => seat === selected.seat);
    if (own) return `${capitalized(nameOf(own))} has already acted in this turn.`;
    const holder = ships.length === 0 && holderOf(view, selected);
    if (holder) {
      return `${capitalized(nameOf(selected))} cannot move while ${nameOf(holder)} is above it.`;
    }
    const verb = ships.length > 0 ? `reach ${nameOf(ships[0])}` : "move there";
    return `${capitalized(nameOf(selected))} cannot ${verb}. Choose a marked place.`;
  }

  /** @param {(ship: Ship) => void} goTo Selects a ship and shows it. @returns {Command[]} */
  commands(goTo) {
    const seat = this.#context.seat ?? -1;
    const isPlaying = () => this.view.phase === "playing" && fleetOf(this.view, seat).length > 0;
    /** @type {(action: () => string, ask?: () => Wording | null) => Pick<Command, "isShown" | "isEnabled" | "run">} */
    const order = (action, ask = () => null) => ({
      isShown: isPlaying,
      isEnabled: () => this.#orders?.allows(action()) ?? false,
      run: () => this.#actIfSure(action(), ask()),
    });
    return [
      {
        key: "a",
        label: "Place the rest at random",
        icon: ICONS.random,
        isShown: () => this.view.phase === "placing",
        isEnabled: () => this.ready.length > 0,
        run: () => {
          this.#placesAtRandom = true;
          this.offer(this.#current);
        },
      },
      {
        key: "n",
        label: "Next ship",
        icon: ICONS.next,
        isShown: isPlaying,
        isEnabled: () => this.ready.length > 0,
        run: (isReversed) => {
          const { ready, selected } = this;
          const index = ready.indexOf(selected ?? ready[0]) + (isReversed ? -1 : 1);
          goTo(ready[(index + ready.length) % ready.length]);
        },
      },
      {
        key: "f",
        label: "Fish",
        icon: ICONS.fish,
        ...order(
          () => `fish ${this.selected?.id}`,
          () => aboutFishing(this.view, this.selected),
        ),
        isShown: () => isPlaying() && this.view.roles[seat] === "fishers",
      },
      {
        key: "r",
        label: "Repair",
        icon: ICONS.repair,
        ...order(
          () => `repair ${this.selected?.id}`,
          () => aboutRepairing(this.view, this.selected),
        ),
      },
      {
        key: "e",
        label: "End turn",
        icon: ICONS.end,
        ...order(
          () => "end",
          () => aboutEnding(this.ready),
        ),
      },
    ];
  }
}
