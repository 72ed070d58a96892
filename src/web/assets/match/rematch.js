/** @import {SeatClient} from "playhouse/match/seat_client.js" */
/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Status} from "playhouse/match/status.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { request } from "playhouse/connection.js";
import { unnumbered } from "playhouse/games.js";
import { listNames } from "playhouse/match/status.js";
import { continueSeries } from "playhouse/records/series.js";
import { site } from "playhouse/site.js";
import { saveMatch } from "playhouse/storage.js";

/** Playing the same players again. When all agree, the host seats each client in the new match. */
export class Rematch {
  /** @type {"none" | "wanted" | "offered" | "creating"} */
  #step = "none";
  #refusal = "";
  #game;
  #clients;
  #state;
  #onChange;
  /** The other people's seats. */
  #others;

  /**
   * @param {GameInfo} game
   * @param {SeatClient[]} clients
   * @param {SeatState} state The first client's.
   * @param {() => void} onChange
   */
  constructor(game, clients, state, onChange) {
    this.#game = game;
    this.#clients = clients;
    this.#state = state;
    this.#onChange = onChange;
    const here = [...state.seated.agents, ...clients.map((client) => client.state?.seat)];
    this.#others = [...state.players.keys()].filter((seat) => !here.includes(seat));
  }

  /** Offers a rematch, as soon as this match is over. */
  ask() {
    if (this.#step === "none") this.#step = "wanted";
    this.#refusal = "";
    this.#onChange();
  }

  /** Takes the next step, if one is due. */
  advance() {
    const clients = this.#clients;
    const isUp = clients.every((client) => client.link === "up");
    // The host forgets the offer of a link that is lost.
    if (this.#step === "offered" && !isUp) this.onRefused("the connection was lost");
    if (this.#step !== "wanted" || !clients.every((client) => client.state?.over)) return;
    this.#step = "offered";
    if (isUp) for (const client of clients) client.send("rematch");
    else this.onRefused("the match ended too long ago, or the host is unreachable");
  }

  /** @param {string} why */
  onRefused(why) {
    if (this.#step !== "offered") return;
    if (this.#others.length === 0 && site.can_create) this.#create();
    else this.#giveUp(why);
  }

  /** @returns {Pick<Status, "note" | "action">} */
  describe() {
    const state = this.#state;
    if (state.seat === null) return {};
    if (!site.can_create && this.#clients.some((client) => client.link === "closed")) {
      return { note: "The host has finished. Thanks for playing." };
    }
    const isDisabled = this.#step !== "none";
    const action = { label: "Play again", run: () => this.ask(), isDisabled };
    if (this.#others.length === 0) return { action, note: this.#refusal };
    const offered = this.#others.filter((seat) => state.offers.has(seat));
    if (isDisabled) {
      const missing = this.#others.filter((seat) => !offered.includes(seat));
      const note = `Rematch offered to ${listNames(state, missing.length > 0 ? missing : offered)}.`;
      return { note, action: { ...action, label: "Waiting…" } };
    }
    if (offered.length === 0)
      return { note: this.#refusal, action: { ...action, label: "Rematch" } };
    const note = `${listNames(state, offered)} ${offered.length > 1 ? "want" : "wants"} a rematch.`;
    return { note, action: { ...action, label: "Accept" } };
  }

  /** With nobody else to ask, a new match does as well. */
  async #create() {
    this.#step = "creating";
    const { players, seated } = this.#state;
    const game = this.#game.name;
    const seats = players.map((name, seat) =>
      seated.agents.includes(seat) ? unnumbered(name ?? "") : "remote",
    );
    const answer = await request({
      type: "create",
      game,
      seats,
      options: seated.options,
      private: true,
    });
    if (answer.type !== "created") {
      this.#giveUp(answer.message);
      return this.#onChange();
    }
    const own = this.#clients.map(({ wanted }) => ({
      seat: wanted?.seat ?? 0,
      name: wanted?.name ?? "",
    }));
    saveMatch(answer.match, { game, seats: own });
    continueSeries(seated.match, answer.match);
    location.replace(`/m/${answer.match}`);
  }

  /** @param {string} why */
  #giveUp(why) {
    this.#step = "none";
    this.#refusal = `No rematch: ${why.replace(/\.$/, "")}. You can offer it again.`;
    this.#state.offers.clear();
  }
}
