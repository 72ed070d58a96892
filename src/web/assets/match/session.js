/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Status} from "playhouse/match/status.js" */
/** @import {StoredSeat} from "playhouse/storage.js" */
/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { MatchView } from "playhouse/match/match_view.js";
import { dropSeat, keepSeat } from "playhouse/match/own_seats.js";
import { messages, showCard, showPage } from "playhouse/match/page.js";
import { SeatClient } from "playhouse/match/seat_client.js";
import { LINK_STATUS, StatusBar } from "playhouse/match/status.js";
import { WaitingRoom } from "playhouse/match/waiting_room.js";
import { continueSeries } from "playhouse/records/series.js";
import { forgetMatch, loadMatch } from "playhouse/storage.js";

/** This tab's clients, from the waiting room through the match to any rematches. */
export class Session {
  #id;
  #game;
  #module;
  #onEnd;
  #clients;
  /** @type {MatchView | WaitingRoom | null} */
  #view = null;
  /** @type {(SeatState | null)[]} Those that the view was made for. */
  #states = [];
  #entryStatus = new StatusBar();
  #isReplaced = false;
  #listeners = new AbortController();

  /**
   * @param {string} id
   * @param {GameInfo} game
   * @param {GameModule} module
   * @param {Partial<StoredSeat>[]} seats None, to watch.
   * @param {(code: string) => void} onEnd Gets the error with which the host refused a client.
   */
  constructor(id, game, module, seats, onEnd) {
    this.#id = id;
    this.#game = game;
    this.#module = module;
    this.#onEnd = onEnd;
    this.#clients = (seats.length > 0 ? seats : [null]).map((seat) => this.#connect(seat));
    const { signal } = this.#listeners;
    const onHidden = () => {
      this.#match?.catchUp();
      for (const { state } of this.#clients) state?.log.flush();
      for (const { state } of this.#clients) state?.time.flush();
    };
    document.addEventListener("visibilitychange", onHidden, { signal });
    addEventListener("pagehide", onHidden, { signal });
  }

  /** The view of the match, or null if any client has changed its match or seat since. */
  get #match() {
    const isCurrent = this.#clients.every(({ state }, index) => state === this.#states[index]);
    return isCurrent && this.#view instanceof MatchView ? this.#view : null;
  }

  /** @type {(seat: Partial<StoredSeat> | null) => SeatClient} */
  #connect(seat) {
    /** @type {SeatClient} */
    const client = new SeatClient(this.#id, this.#game, this.#module.wantsLegal, seat, {
      onChange: () => this.#refresh(),
      onUpdate: (update) => this.#match?.onUpdate(client, update),
      onRejected: (message) => this.#match?.onRejected(client, message),
      onError: (message) => (this.#match ? this.#match.onError(message) : messages.notify(message)),
      onEnd: (code) => this.#end(client, code),
    });
    return client;
  }

  #refresh() {
    if (this.#listeners.signal.aborted) return;
    if (this.#match) return this.#match.refresh();
    const states = this.#clients.map((client) => client.state);
    const [first] = states;
    const linkStatus = this.#linkStatus();
    if (first && states.every((it) => it?.update && it.seated.match === first.seated.match)) {
      this.#showMatch(first);
    } else if (first?.seated.match === this.#id && states.every((state) => state?.isWaiting)) {
      if (!(this.#view instanceof WaitingRoom)) {
        this.#setView(new WaitingRoom(this.#game, this.#module, first, () => this.#leave()));
      }
      if (this.#view instanceof WaitingRoom) this.#view.update(first, linkStatus);
    } else if (!this.#view && linkStatus) {
      this.#entryStatus.show(linkStatus);
      const { element } = this.#entryStatus;
      if (!element.isConnected) showCard("Entering the match", this.#game, element);
    }
  }

  /** @param {SeatState} first */
  #showMatch(first) {
    if (first.seated.match !== this.#id) {
      continueSeries(this.#id, first.seated.match);
      this.#id = first.seated.match;
      history.replaceState(null, "", `/m/${this.#id}`);
    }
    const view = new MatchView(this.#game, this.#module, this.#clients, first, () =>
      this.#linkStatus(),
    );
    this.#setView(view);
    this.#states = this.#clients.map((client) => client.state);
    showPage(view.element, this.#game);
    scrollTo(0, 0);
    view.refresh();
  }

  /** @param {MatchView | WaitingRoom | null} view */
  #setView(view) {
    if (this.#view instanceof MatchView) this.#view.destroy();
    this.#view = view;
  }

  /** @returns {Status | undefined} */
  #linkStatus() {
    if (!this.#isReplaced) return this.#clients.map(({ link }) => LINK_STATUS[link]).find(Boolean);
    const action = { label: "Play here", run: () => this.#takeBack() };
    return { kind: "trouble", headline: "Open in another tab", action };
  }

  #takeBack() {
    const stored = loadMatch(this.#id)?.seats ?? [];
    for (const seat of stored) {
      if (this.#clients.some(({ wanted }) => wanted?.seat === seat.seat)) keepSeat(this.#id, seat);
    }
    location.reload();
  }

  #leave() {
    for (const client of this.#clients) client.close();
    for (const { wanted } of this.#clients) dropSeat(this.#id, wanted?.seat);
    if (loadMatch(this.#id)?.seats.length === 0) forgetMatch(this.#id);
    // The Back button may restore the waiting room as it was left, with its clients closed.
    addEventListener("pageshow", () => location.reload());
  }

  /** @type {(client: SeatClient, code: string) => void} */
  #end({ wanted }, code) {
    for (const client of this.#clients) client.close();
    this.#isReplaced = code === "replaced";
    if (this.#isReplaced) return;
    if (code !== "bad_password") dropSeat(this.#id, wanted?.seat);
    this.#listeners.abort();
    this.#setView(null);
    this.#onEnd(code);
  }
}
