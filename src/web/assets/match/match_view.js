/** @import {SeatClient} from "playhouse/match/seat_client.js" */
/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Status} from "playhouse/match/status.js" */
/** @import {Update} from "playhouse/match/types.js" */
/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { Log } from "playhouse/log.js";
import { ActionField } from "playhouse/match/action_field.js";
import { Commands } from "playhouse/match/commands.js";
import { dropConfetti } from "playhouse/match/confetti.js";
import { HotSeat } from "playhouse/match/hot_seat.js";
import { messages, setTitle } from "playhouse/match/page.js";
import { Rematch } from "playhouse/match/rematch.js";
import { Roster } from "playhouse/match/roster.js";
import { resultStatus, StatusBar, turnStatus } from "playhouse/match/status.js";
import { RecordsPanel } from "playhouse/records/panel.js";

const CLOCK_MS = 200;
const REAL_TIME_QUIET_MS = 4000;

/** One match from its first update on: the board, and all around it. */
export class MatchView {
  #clients;
  #state;
  #linkStatus;
  #status = new StatusBar();
  #roster;
  #log = new Log();
  #summary = h("div", { class: "match-summary", hidden: true });
  #commands;
  #field;
  #hotSeat;
  #rematch;
  #records;
  #timer;
  #isRestarting = false;
  #hasSeenPlay = false;

  /**
   * @param {GameInfo} game
   * @param {GameModule} module
   * @param {SeatClient[]} clients Each has had an update.
   * @param {SeatState} state The first client's.
   * @param {() => Status | undefined} linkStatus What is wrong with the connection.
   */
  constructor(game, module, clients, state, linkStatus) {
    this.game = game;
    this.module = module;
    this.#clients = clients;
    this.#state = state;
    this.#linkStatus = linkStatus;
    this.#roster = new Roster(game);
    this.#hotSeat = new HotSeat(clients, this);
    this.#rematch = new Rematch(game, clients, state, () => this.refresh());
    this.#records = new RecordsPanel(game, state, clients.length > 1);
    this.#commands = new Commands(game, module, state.seated, () => this.#hotSeat.stage);
    this.#field = new ActionField(module.actionExample, (action) => this.#actTyped(action));
    const { element: field } = this.#field;
    const more = [
      this.#records.element,
      this.#summary,
      this.#commands.element,
      field,
      this.#log.element,
    ];
    this.element = h(
      "div",
      {
        class: "match",
        "data-seats": state.players.length,
        "data-real-time": Boolean(game.tick_ms),
      },
      h("div", { class: "match-top" }, this.#status.element, this.#roster.element),
      this.#hotSeat.element,
      h("div", { class: "match-more card" }, more),
    );
    this.#timer = setInterval(() => this.#roster.tick(this.#viewerState), CLOCK_MS);
  }

  get #viewerState() {
    return this.#hotSeat.viewer?.state ?? this.#state;
  }

  /** @type {(client: SeatClient, update: Update) => void} */
  onUpdate(client, update) {
    if (update.isOwn) this.#field.onAccepted();
    this.#hasSeenPlay = true;
    this.#hotSeat.onUpdate(client, update);
  }

  /** @type {(client: SeatClient, message: string) => void} */
  onRejected(client, message) {
    const { stage } = this.#hotSeat;
    if (client !== stage?.client) return;
    stage.onRejected();
    this.#field.onRejected();
    this.notify(message);
  }

  /** @param {string} message */
  onError(message) {
    if (this.#state.over) this.#rematch.onRefused(message);
    else this.notify(message);
  }

  /** @param {string[]} lines */
  onShown(lines) {
    this.#log.append(lines);
    messages.announce(lines, this.game.tick_ms ? REAL_TIME_QUIET_MS : 0);
    // Deferred, because `refresh` may replace the board, which is safe only between frames.
    queueMicrotask(() => this.refresh());
  }

  /** @param {string[]} log */
  onViewer(log) {
    this.#log.show(log);
    if (this.game.has_secrets) {
      this.#field.clear();
      if (this.#clients.length > 1) messages.clear();
    }
    queueMicrotask(() => this.refresh());
  }

  /** @param {string} text */
  notify(text) {
    messages.notify(text);
  }

  restart() {
    if (!this.#state.over) {
      if (this.#isRestarting || !this.#commands.send("resign")) return;
      this.#isRestarting = true;
    }
    this.#rematch.ask();
  }

  catchUp() {
    this.#hotSeat.stage?.catchUp();
  }

  refresh() {
    if (!this.element.isConnected) return;
    this.#hotSeat.follow();
    this.#records.count();
    this.#rematch.advance();
    const { stage } = this.#hotSeat;
    const state = this.#viewerState;
    const isOver = Boolean(state.over && (stage?.isIdle || this.#isRestarting));
    const status = isOver ? this.#result(state) : (this.#linkStatus() ?? this.#turn(state));
    this.#status.show(status);
    setTitle(
      `${status.kind === "turn" ? "● " : ""}${status.headline} · ${gameTitle(this.game.name)}`,
    );
    this.#roster.update(state, stage, isOver);
    this.#commands.update(isOver);
    this.#field.element.hidden = isOver || state.seat === null || Boolean(this.game.tick_ms);
    if (isOver && this.#summary.hidden) this.#showSummary(state.over?.summary ?? [], status);
  }

  destroy() {
    clearInterval(this.#timer);
    this.#hotSeat.destroy();
    this.element.remove();
  }

  /** @type {(state: SeatState) => Status} */
  #turn(state) {
    const { stage } = this.#hotSeat;
    const setting = {
      isShared: this.#clients.length > 1,
      isRealTime: Boolean(this.game.tick_ms),
      isPaused: Boolean(stage?.client.isPaused),
    };
    const status = turnStatus(state, (stage ?? state.update)?.toAct ?? [], setting);
    const isGone = [...state.away.values()].includes("gone");
    if (!isGone || !state.seated.can_claim || state.seat === null || state.hasForfeited)
      return status;
    return { ...status, action: { label: "Claim the win", run: () => this.#commands.claim() } };
  }

  /** @type {(state: SeatState) => Status} */
  #result(state) {
    const { over } = state;
    const seats = this.#clients.map((client) => client.state?.seat ?? null);
    const rematch = this.#rematch.describe();
    if (!over || this.#isRestarting) return { kind: "wait", headline: "New game", ...rematch };
    const result = resultStatus(state, over, seats);
    const note = [result.note, this.#records.note].filter(Boolean).join(" ");
    return { ...result, ...rematch, note: rematch.note || note };
  }

  /** @type {(summary: string[], status: Status) => void} */
  #showSummary(summary, { kind, headline }) {
    const lines = summary.filter((line) => line !== headline);
    this.#summary.replaceChildren(...lines.map((line) => h("p", {}, line)));
    this.#summary.hidden = false;
    this.#records.show();
    messages.announce(lines, 0);
    if (kind !== "win" || !this.#hasSeenPlay) return;
    dropConfetti(this.#status.element, 30);
    dropConfetti(this.element, 90);
  }

  /** @type {(action: string) => boolean} */
  #actTyped(action) {
    this.catchUp();
    const { stage } = this.#hotSeat;
    if (stage?.canAct) stage.client.act(action);
    else this.notify("It is not your turn.");
    return Boolean(stage?.canAct);
  }
}
