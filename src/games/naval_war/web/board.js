import { ICONS } from "games/naval-war/art.js";
import { Effects } from "games/naval-war/effects.js";
import { Fleets } from "games/naval-war/fleets.js";
import { describeCell, describeOrders, describeRound } from "games/naval-war/labels.js";
import { Picker } from "games/naval-war/picker.js";
import { Player } from "games/naval-war/player.js";
import { Sea } from "games/naval-war/sea.js";
import { fleetOf } from "games/naval-war/ships.js";
import { Toolbar } from "games/naval-war/toolbar.js";
import { h, icon } from "playhouse/dom.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {Event, Ship, View} from "games/naval-war/types.js" */

/** The largest sea that has no need of zoom, even on a phone. */
const SMALL_SEA = 6;
/** A player starts zoomed in if cells would be narrower than this, in pixels. */
const MIN_CELL = 40;

/** The sea, with the round above it, the toolbar below it and the fleets beside it. */
export class NavalBoard {
  #context;
  #sea;
  #picker;
  #fleets;
  #player;
  #toolbar;
  #round = h("strong");
  #prompt = h("span", { role: "status" });
  #listeners = new AbortController();
  /** @type {Effects | null} */
  #effects = null;
  /** @type {Frame<View, Event> | null} */
  #frame = null;
  /** @type {number | undefined} */
  #selectedId;

  /** @param {HTMLElement} root @param {BoardContext<{size: number}>} context */
  constructor(root, context) {
    const { size } = context.options;
    this.#context = context;
    this.#player = new Player(context, () => this.#drawOrders());
    this.#sea = new Sea(size, (cell, event) => this.#activate(cell, event));
    this.#picker = new Picker(this.#sea, (cell) => this.#player.choicesAt(cell));
    const goTo = (/** @type {Ship} */ ship) => {
      this.#player.select(ship);
      if (!ship.cell) return;
      this.#sea.grid.at(ship.cell).focus({ preventScroll: true });
      this.#sea.reveal(ship.cell);
    };
    this.#fleets = new Fleets(context, goTo);
    const commands = this.#isPlayer ? this.#player.commands(goTo) : [];
    this.#toolbar = new Toolbar(commands, this.#listeners.signal);

    const zoom = size > SMALL_SEA && this.#zoomButton(size);
    const element = h(
      "div",
      { class: "naval" },
      h("div", { class: "naval-status" }, h("p", {}, this.#round, this.#prompt), zoom),
      this.#sea.element,
      this.#isPlayer && this.#toolbar.element,
      this.#fleets.element,
      this.#picker.chooser.element,
    );
    element.classList.toggle("has-toolbar", this.#isPlayer);
    element.classList.toggle("is-large", size > SMALL_SEA);
    element.style.setProperty("--size", String(size));
    root.append(element);
  }

  /** @param {Frame<View, Event>} frame @param {boolean} isAnimated */
  async show(frame, isAnimated) {
    const before = this.#frame;
    this.#frame = frame;
    this.#effects?.stop();
    this.#picker.chooser.close();
    // A player need not wait for their own ship's animation to give the next one its order.
    const isEarly = !isAnimated || !before || before.canAct;
    if (isEarly) this.#player.offer(frame);
    if (isAnimated && before) {
      this.#sea.draw(before.view);
      const effects = new Effects(this.#sea, before.view);
      this.#effects = effects;
      await effects.play(frame.events);
      if (this.#frame !== frame || this.#effects !== effects) return;
      effects.stop();
    }
    this.#effects = null;
    this.#sea.draw(frame.view, frame.events[0]);
    if (!isEarly) this.#player.offer(frame);
    const cell = this.#player.selected?.cell;
    if (cell) this.#sea.reveal(cell);
  }

  /** @param {number} seat */
  describeSeat(seat) {
    const fleet = this.#frame ? fleetOf(this.#frame.view, seat) : [];
    if (fleet.length === 0) return this.#frame ? "No ships" : "";
    const hp = fleet.reduce((sum, ship) => sum + ship.hp, 0);
    return `${fleet.length} ${fleet.length === 1 ? "ship" : "ships"}, ${hp} hp`;
  }

  onRejected() {
    this.#player.onRejected();
  }

  destroy() {
    this.#listeners.abort();
    this.#player.dropQuestion();
    this.#effects?.stop();
    this.#frame = null;
  }

  get #isPlayer() {
    return this.#context.seat !== null && !this.#context.isReplay;
  }

  #drawOrders() {
    const { view, ready, selected } = this.#player;
    const choices = this.#sea.cells.flatMap((cell) => {
      const here = this.#player.choicesAt(cell);
      const label = describeCell(this.#context, view, cell, here, selected);
      this.#sea.grid.at(cell).setAttribute("aria-label", label);
      return here;
    });
    this.#sea.light(choices, selected);
    this.#picker.preview();
    this.#fleets.draw(view, ready, selected);
    this.#toolbar.draw();
    this.#round.textContent = describeRound(view);
    this.#prompt.textContent = selected ? describeOrders(view, selected, choices) : "";
    if (selected?.cell && selected.id !== this.#selectedId) this.#sea.moveCursor(selected.cell);
    this.#selectedId = selected?.id;
  }

  /** @param {Cell} cell @param {UIEvent} event */
  #activate(cell, event) {
    if (!this.#isPlayer || !this.#frame || this.#frame.view.phase === "over") return;
    if (this.#player.choicesAt(cell).length > 0) {
      this.#picker.pick(cell, event, ({ action, ship }) =>
        action ? this.#player.act(action) : this.#player.select(ship),
      );
      return;
    }
    const refusal = this.#player.refusalAt(cell);
    if (refusal) this.#context.notify(refusal);
  }

  /** @param {number} size */
  #zoomButton(size) {
    const zoom = (/** @type {boolean} */ isZoomed) => {
      this.#sea.element.classList.toggle("is-zoomed", isZoomed);
      button.setAttribute("aria-pressed", String(isZoomed));
    };
    const onclick = () => {
      zoom(button.getAttribute("aria-pressed") === "false");
      this.#sea.reveal(this.#player.selected?.cell ?? this.#sea.grid.cursor);
    };
    const button = h(
      "button",
      { type: "button", class: "button", onclick },
      icon(ICONS.zoom),
      "Zoom",
    );
    zoom(this.#isPlayer && Math.min(innerWidth, innerHeight) < size * MIN_CELL);
    return button;
  }
}
