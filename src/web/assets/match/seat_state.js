/** @import {Message} from "playhouse/connection.js" */
/** @import {Over, Seated, Update} from "playhouse/match/types.js" */
import { StoredLog } from "playhouse/match/stored_log.js";
import { PlayTime } from "playhouse/records/play_time.js";
import { matchKey } from "playhouse/storage.js";

/** What the host has told one seat, or a spectator, about one match. */
export class SeatState {
  /** @type {Update | null} The latest. */
  update = null;
  /** @type {Over | null} */
  over = null;
  /** @type {Map<number, "silent" | "gone">} */
  away = new Map();
  /** @type {Set<number>} The seats that want a rematch. */
  offers = new Set();
  hasForfeited = false;
  /** Whether an update has come since the last `seated`. */
  isSynced = false;
  /** @type {(number | null)[]} */
  #clocks = [];
  #clocksAt = 0;

  /** @param {Seated} seated */
  constructor(seated) {
    this.seated = seated;
    this.seat = seated.seat ?? null;
    this.players = [...seated.players];
    this.log = new StoredLog(this.key("log"));
    this.time = new PlayTime(this.key("time"));
  }

  get isWaiting() {
    return !this.update && this.seated.players.includes(null);
  }

  get prompt() {
    return this.over ? null : (this.update?.prompt ?? null);
  }

  /** @type {(name: string) => string} A key for storage. */
  key(name) {
    return matchKey(this.seated.match, `${this.seat}/${name}`);
  }

  /** @type {(seat: number) => string} */
  nameOf(seat) {
    return this.players[seat] ?? `Player ${seat + 1}`;
  }

  /** @type {(seat: number) => number | null} */
  msLeft(seat) {
    const ms = this.over ? null : (this.#clocks[seat] ?? null);
    const isStopped = this.seated.can_claim && this.away.get(seat) === "gone";
    if (ms === null || isStopped || !this.update?.toAct.includes(seat)) return ms;
    return Math.max(0, ms - (Date.now() - this.#clocksAt));
  }

  /** @param {Seated} seated */
  onSeatedAgain(seated) {
    this.seated = seated;
    this.players = [...seated.players];
    this.isSynced = false;
    this.away.clear();
    this.offers.clear();
  }

  /** @param {Message} presence */
  onPresence({ seat, name, state }) {
    this.#setClocks(this.#clocks.map((_, seat) => this.msLeft(seat)));
    this.players[seat] = name;
    if (state === "connected") this.away.delete(seat);
    else this.away.set(seat, state);
  }

  /** @type {(message: Message) => Update} */
  onUpdate({ view, events, to_act, actions, accepted, text, log, prompt, clocks, forfeit }) {
    const isResync = !this.isSynced;
    const isToAct = to_act.includes(this.seat);
    this.isSynced = true;
    this.hasForfeited ||= forfeit?.seat === this.seat;
    this.#setClocks(clocks ?? []);
    this.update = {
      view,
      events: events ?? [],
      toAct: to_act,
      actions,
      accepted,
      text,
      log: this.log.add(log ?? [], actions, isResync),
      prompt: isToAct ? (prompt ?? this.prompt) : null,
      isOwn: accepted > (this.update?.accepted ?? accepted),
      isResync,
    };
    if (this.seat !== null) this.time.onUpdate(this.update);
    return this.update;
  }

  /** @param {(number | null)[]} clocks */
  #setClocks(clocks) {
    this.#clocks = clocks;
    this.#clocksAt = Date.now();
  }
}
