/** @import {Seat} from "playhouse/lobby/setup.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { agentLevel } from "playhouse/games.js";
import { field } from "playhouse/lobby/field.js";
import { RadioGroup } from "playhouse/lobby/radio_group.js";
import { SeatFields } from "playhouse/lobby/seat_fields.js";
import { fillSeats } from "playhouse/lobby/setup.js";
import { capitalize } from "playhouse/lobby/words.js";

/** The value of the level at which no agent plays. */
const NO_AGENT = "";

/** Who plays: the level and the number of people, which set the seats, and the seats themselves. */
export class PlayerFields {
  #game;
  #seats;
  #level;
  #parties;
  #people = h("select", { class: "input" });
  #other = h("option", { hidden: true, disabled: true }, "Custom (see Advanced)");
  /** The last agent chosen. It is used again when a seat is free for it. */
  #agent = NO_AGENT;

  /** @param {GameInfo} game */
  constructor(game) {
    const [min, max] = game.seats;
    this.#game = game;
    this.#seats = new SeatFields(game, () => this.#update());
    const levels = game.agents.flatMap(({ name, summary }) => {
      const label = agentLevel(game, name);
      return label ? { value: name, label, summary } : [];
    });
    const none = { value: NO_AGENT, label: "None", summary: "no computer player" };
    const offered = min < max && levels.length > 0 ? [none, ...levels] : levels;
    this.#level = new RadioGroup(capitalize(game.agent_role), offered, (it) => this.#setAgent(it));
    this.#parties = partiesOf(game);
    this.#people.append(...this.#parties.map(({ label }) => h("option", {}, label)), this.#other);
    this.#people.onchange = () => {
      const { people } = this.#parties[this.#people.selectedIndex];
      this.#show(fillSeats(game, people, this.#agent));
    };
    this.basic = max > 1 ? [this.#level.element, field("People", "", this.#people)] : [];
    this.advanced = this.#seats.element;
  }

  /** @returns {Seat[]} */
  read() {
    return this.#seats.read();
  }

  /** @param {Seat[]} seats */
  write(seats) {
    const usual = this.#game.default_seats.length > 1 ? this.#game.usual_agent : null;
    this.#agent = seats.find(isAgent)?.name ?? (seats.length > 1 ? usual : null) ?? NO_AGENT;
    this.#show(seats);
  }

  /** @param {Seat[]} seats */
  #show(seats) {
    this.#seats.write(seats);
    this.#update();
  }

  /** @param {string} name The seats keep their order, if their number stays. */
  #setAgent(name) {
    const old = this.read();
    const people = old.filter((seat) => !isAgent(seat));
    const filled = fillSeats(this.#game, people, name);
    this.#agent = name;
    const replaced = old.map((seat) => (isAgent(seat) ? { ...seat, name } : seat));
    this.#show(filled.length === old.length ? replaced : filled);
  }

  /** Updates the level and People controls to match the seats. */
  #update() {
    const [min, max] = this.#game.seats;
    const people = this.read().filter((seat) => !isAgent(seat));
    const agents = new Set(this.read().flatMap((seat) => (isAgent(seat) && seat.name) || []));
    const [agent = NO_AGENT] = agents;
    this.#level.show(agents.size > 1 ? null : agent, (value) =>
      value === NO_AGENT ? people.length >= min : people.length < max,
    );
    const party = this.#parties.findIndex((it) => kindsOf(it.people) === kindsOf(people));
    this.#people.selectedIndex = party < 0 ? this.#other.index : party;
  }
}

/** @type {(seat: Seat) => boolean} */
const isAgent = ({ kind }) => kind === "agent";

/** @type {(seats: Seat[]) => string} */
const kindsOf = (seats) => String(seats.map(({ kind }) => kind).sort());

/** @type {(game: GameInfo) => {label: string, people: Seat[]}[]} */
function partiesOf({ seats: [, max], tick_ms }) {
  /** @type {(count: number, seatAt: (index: number) => Seat) => Seat[]} */
  const meAnd = (count, seatAt) => [{ kind: "me" }, ...Array.from(Array(count).keys(), seatAt)];
  const counts = Array.from(Array(max - 1).keys(), (index) => index + 1);
  const here = counts.map((count) => ({
    label: `${count + 1} of us on this device`,
    people: meAnd(count, (index) => ({ kind: "local", name: `Player ${index + 2}` })),
  }));
  const linked = counts.map((count) => ({
    label: `Me, and ${count > 1 ? `${count} friends` : "a friend"} by link`,
    people: meAnd(count, () => ({ kind: "friend" })),
  }));
  return [
    { label: "Only me", people: [{ kind: "me" }] },
    ...(tick_ms === null ? here : []),
    ...linked,
  ];
}
