/** @import {Seat} from "playhouse/lobby/setup.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { nameInput } from "playhouse/dialogs.js";
import { h } from "playhouse/dom.js";
import { agentLevel } from "playhouse/games.js";
import { field } from "playhouse/lobby/field.js";
import { opponent } from "playhouse/lobby/setup.js";
import { sentence } from "playhouse/lobby/words.js";
import { saveName } from "playhouse/storage.js";

/** @typedef {Seat & {label: string, note?: string}} Choice */

/** The part of the form that says who has each seat. */
export class SeatFields {
  #game;
  #onChange;
  /** @type {Choice[]} */
  #choices = [
    { kind: "me", label: "Me" },
    { kind: "friend", label: "A friend, by link", note: "You get the link on the next page." },
  ];
  /** @type {Seat[]} */
  #seats = [];
  #count = h("select", { class: "input" });
  #list = h("div", { class: "seats" });

  /**
   * @param {GameInfo} game
   * @param {() => void} onChange Called when the person has changed who has a seat.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    const [min, max] = game.seats;
    if (game.tick_ms === null && max > 1) {
      this.#choices.push({ kind: "local", label: "Someone on this device" });
    }
    for (const { name, summary } of game.agents) {
      const level = agentLevel(game, name);
      const label = level ? `${level} (${name})` : `Computer: ${name}`;
      this.#choices.push({ kind: "agent", name, label, note: sentence(summary) });
    }
    for (let count = min; count <= max; count++) this.#count.append(h("option", {}, count));
    this.#count.onchange = () => {
      const length = Number(this.#count.value);
      this.write(Array.from({ length }, (_, seat) => this.#seats[seat] ?? opponent(this.#game)));
      onChange();
    };
    const count = min < max && field("Number of players", "", this.#count);
    this.element = h("fieldset", {}, h("legend", {}, "Seats"), count, this.#list);
  }

  /** @returns {Seat[]} */
  read() {
    return this.#seats;
  }

  /** @param {Seat[]} seats */
  write(seats) {
    this.#seats = [...seats];
    this.#count.value = String(seats.length);
    this.#list.replaceChildren(...seats.map((_, index) => this.#row(index)));
  }

  /** @param {number} index */
  #row(index) {
    const options = this.#choices.map(({ label }) => h("option", {}, label));
    const select = h("select", { class: "input", "aria-label": `Seat ${index + 1}` }, options);
    const row = h("div", {}, h("b", { "aria-hidden": "true" }, index + 1), select, h("div"));
    row.style.setProperty("--seat", `var(--seat-${index % 4})`);
    select.onchange = () => this.#choose(index, this.#choices[select.selectedIndex]);
    return this.#update(row, index);
  }

  /** @type {(index: number, choice: Choice) => void} */
  #choose(index, { kind, name }) {
    // There is one "Me", so choosing it swaps two seats.
    const other = kind === "me" ? this.#seats.findIndex((seat) => seat.kind === "me") : -1;
    if (other >= 0) {
      this.#seats[other] = this.#seats[index];
      this.#update(this.#list.children[other], other);
    }
    this.#seats[index] = { kind, name: kind === "local" ? `Player ${index + 1}` : name };
    this.#update(this.#list.children[index], index);
    this.#onChange();
  }

  /** @type {(row: Element, index: number) => Element} */
  #update(row, index) {
    const { kind, name = "" } = this.#seats[index];
    const choice = this.#choices.findIndex((it) => it.kind === kind && (it.name ?? name) === name);
    const [, select, detail] = row.children;
    Object.assign(select, { selectedIndex: choice });
    const note = this.#choices[choice]?.note;
    detail.replaceChildren(note ? h("small", { class: "muted" }, note) : this.#nameField(index));
    return row;
  }

  /** @param {number} index */
  #nameField(index) {
    const { kind, name = "" } = this.#seats[index];
    const input = nameInput();
    if (kind === "me") {
      input.oninput = () => saveName(input.value.trim());
    } else {
      Object.assign(input, { value: name, autocomplete: "off" });
      input.oninput = () => this.#seats.splice(index, 1, { kind, name: input.value.trim() });
    }
    input.placeholder = input.ariaLabel = kind === "me" ? "Your name" : `Name in seat ${index + 1}`;
    return input;
  }
}
