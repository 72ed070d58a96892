/** @import {Message} from "playhouse/connection.js" */
/** @import {ClientListener, Seated} from "playhouse/match/types.js" */
/** @import {StoredSeat} from "playhouse/storage.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { Connection, FINAL_ERRORS } from "playhouse/connection.js";
import { Hints } from "playhouse/match/hints.js";
import { HeldInput, Outbox } from "playhouse/match/outbox.js";
import { dropSeat, keepSeat } from "playhouse/match/own_seats.js";
import { SeatState } from "playhouse/match/seat_state.js";
import { site } from "playhouse/site.js";
import { pruneMatches, saveMatch } from "playhouse/storage.js";

/** Holds one seat, or watches, through lost links and rematches. */
export class SeatClient {
  /** @type {SeatState | null} A rematch or another seat replaces it. */
  state = null;
  /** @type {"joining" | "up" | "down" | "suspended" | "closed"} */
  link = "joining";
  isPaused = false;
  #match;
  #game;
  #listener;
  #connection;
  /** @type {Outbox | HeldInput | null} */
  #outbox = null;
  /** @type {Message[]} The `join` or `watch` requests left to try on this link. */
  #entries = [];
  hints = new Hints(() => !this.state?.over && this.send("hint"));

  /**
   * @param {string} match
   * @param {GameInfo} game
   * @param {boolean} legal Whether prompts must list the legal actions.
   * @param {Partial<StoredSeat> | null} wanted Null to watch.
   * @param {ClientListener} listener
   */
  constructor(match, game, legal, wanted, listener) {
    this.#match = match;
    this.#game = game;
    this.wanted = wanted;
    this.#listener = listener;
    const hello = { name: wanted?.name || undefined, display: true, text: !game.has_module, legal };
    this.#connection = new Connection(hello, {
      onMessage: (message) => {
        this.#onMessage(message);
        listener.onChange();
      },
      onDown: () => this.#onDown(),
    });
  }

  /** @type {(type: string) => boolean} False if the link is down. */
  send(type) {
    return this.link === "up" && this.#connection.send({ type });
  }

  /** @param {string} action */
  act(action) {
    this.#outbox?.add(this.state?.prompt?.id ?? 0, action);
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    if (!this.state?.over) this.send(isPaused ? "pause" : "resume");
    // A board may pause while it is being mounted.
    queueMicrotask(this.#listener.onChange);
  }

  close() {
    this.link = "closed";
    this.#connection.close();
    this.state?.log.flush();
  }

  /** @param {Message} message */
  #onMessage(message) {
    const { type } = message;
    if (type === "welcome") this.#enter();
    else if (type === "seated") this.#onSeated(/** @type {any} */ (message));
    else if (type === "error") this.#onError(message.code, message.message);
    else if (type === "suspended") this.link = "suspended";
    else if (this.state) this.#onMatchMessage(this.state, message);
  }

  /** @type {(state: SeatState, message: Message) => void} */
  #onMatchMessage(state, message) {
    switch (message.type) {
      case "update": {
        const update = state.onUpdate(message);
        if (update.isResync) this.#remember({ players: state.players });
        this.#outbox?.onUpdate(update, Boolean(message.prompt));
        return this.#listener.onUpdate(update);
      }
      case "rejected":
        // It was applied already, or a new prompt follows. The next update settles it.
        if (message.code === "stale") return;
        // An input that was on its way when the seat went out of the game.
        if (message.code === "not_your_turn" && this.#game.tick_ms) return;
        this.#outbox?.clear();
        return this.#listener.onRejected(message.message);
      case "presence":
        return state.onPresence(message);
      case "rematch_offered":
        state.offers.add(message.seat);
        return;
      case "rematch_cancelled":
        return state.offers.clear();
      case "left":
        // The answer to an eliminated seat that resigns. It keeps watching.
        state.hasForfeited = true;
        return this.#enter();
      case "hint":
        return this.hints.onAnswer(message.hint);
      case "over":
        state.over = { outcome: message.outcome, summary: message.summary ?? [] };
        this.#outbox?.clear();
        this.hints.fail();
        return this.wanted ? this.#remember({ isOver: true }) : this.close();
    }
  }

  /** Tries the token, then the same seat, then any: a disconnect before the start frees the seat. */
  #enter() {
    const match = this.#match;
    const { token, seat } = this.wanted ?? {};
    this.#entries = [
      ...(token ? [{ type: "join", token }] : []),
      ...(seat === undefined ? [] : [{ type: "join", match, seat }]),
      { type: this.wanted ? "join" : "watch", match },
    ];
    this.#connection.send(this.#entries[0]);
  }

  /** @param {Seated} seated */
  #onSeated(seated) {
    const { match, seat, token, players } = seated;
    const isSameMatch = match === this.#match;
    this.#match = match;
    this.#entries = [];
    this.link = "up";
    if (this.wanted && seat !== null) {
      const own = { seat, name: players[seat] ?? "", token: token ?? this.wanted.token };
      this.#remember({ game: this.#game.name, players });
      if (isSameMatch && seat !== this.wanted.seat) dropSeat(match, this.wanted.seat);
      keepSeat(match, own);
      this.wanted = own;
    }
    if (isSameMatch && this.state?.seat === (seat ?? null)) {
      this.state.onSeatedAgain(seated);
      if (this.isPaused) this.setPaused(true);
    } else this.#begin(new SeatState(seated));
  }

  /** @param {SeatState} state */
  #begin(state) {
    /** @type {(id: number, action: string) => void} */
    const send = (id, action) => {
      if (this.link === "up" && state.isSynced && state.prompt) {
        this.#connection.send({ type: "act", id, action });
      }
    };
    this.#outbox = this.#game.tick_ms ? new HeldInput(send) : new Outbox(state.key("outbox"), send);
    this.isPaused = false;
    this.state = state;
  }

  /** @type {(code: string, message: string) => void} */
  #onError(code, message) {
    const isEntering = this.#entries.shift() !== undefined;
    const isExpired = code === "no_such_match" && !this.state?.over;
    if (FINAL_ERRORS.includes(code)) this.#end(code);
    else if (code === "busy" && this.link !== "up") {
      this.#listener.onError(message);
      this.#connection.retry();
    } else if (isEntering && this.state?.over) this.close();
    else if (this.#entries.length > 0) this.#connection.send(this.#entries[0]);
    else if (isEntering || isExpired) this.#end(code);
    else {
      this.hints.fail();
      this.#listener.onError(message);
    }
  }

  #onDown() {
    // A host of one match exits after it.
    if (this.state?.over && !site.can_create) this.close();
    else if (this.link !== "suspended") this.link = "down";
    this.hints.fail();
    this.#listener.onChange();
  }

  /** @param {string} code */
  #end(code) {
    this.close();
    this.#listener.onEnd(code);
  }

  /** @param {Parameters<typeof saveMatch>[1]} changes */
  #remember(changes) {
    if (this.wanted) saveMatch(this.#match, changes);
    else pruneMatches(this.#match);
  }
}
