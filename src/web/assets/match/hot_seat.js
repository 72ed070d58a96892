/** @import {SeatClient} from "playhouse/match/seat_client.js" */
/** @import {StageOwner} from "playhouse/match/stage.js" */
/** @import {Update} from "playhouse/match/types.js" */
import { h, icon } from "playhouse/dom.js";
import { MAX_BACKLOG } from "playhouse/match/frame_queue.js";
import { Stage } from "playhouse/match/stage.js";

/** How long a player sees the end of their turn, before the cover. */
const LINGER_MS = 1000;
const HIDDEN = "M3 10c5 6 13 6 18 0M12 15v3M7 14l-2 3M17 14l2 3";

/** Gives the board to whichever of this tab's seats is to act, behind a cover if need be. */
export class HotSeat {
  element = h("div", { class: "match-stage" });
  /** @type {Stage | null} Null behind the cover. */
  stage = null;
  /** @type {SeatClient | null} Who has the board, or is to get it. */
  viewer = null;
  #clients;
  #owner;
  #needsCover;
  /** @type {Map<SeatClient, Update[]>} What each last saw, and all that has come since. */
  #backlogs = new Map();
  #timer = 0;

  /**
   * @param {SeatClient[]} clients
   * @param {StageOwner & {onViewer: (log: string[]) => void}} owner
   */
  constructor(clients, owner) {
    this.#clients = clients;
    this.#owner = owner;
    this.#needsCover = clients.length > 1 && owner.game.has_secrets;
  }

  /** @type {(client: SeatClient, update: Update) => void} */
  onUpdate(client, update) {
    const backlog = this.#backlogs.get(client);
    if (client === this.stage?.client) this.stage.push(update);
    else if (backlog && backlog.length < MAX_BACKLOG) backlog.push({ ...update, isOwn: false });
    else this.#backlogs.delete(client);
  }

  /** Switches to the seat that is to act, once the board is idle. */
  follow() {
    if (this.#timer || this.stage?.isIdle === false) return;
    const next = this.#next();
    const isOpen = !this.#needsCover || Boolean(next.state?.over);
    if (next === this.viewer && (this.stage || !isOpen)) return;
    if (isOpen) this.#mount(next);
    else if (!this.stage) this.#cover(next);
    else {
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        if (this.#next() !== this.viewer) this.#cover(this.#next());
      }, LINGER_MS);
    }
  }

  destroy() {
    clearTimeout(this.#timer);
    this.stage?.destroy();
    this.stage = null;
  }

  /** @returns {SeatClient} */
  #next() {
    const prompted = [this.viewer, ...this.#clients].find((client) => client?.state?.prompt);
    return prompted ?? this.viewer ?? this.#clients[0];
  }

  /** @param {SeatClient} client */
  #cover(client) {
    const seen = this.stage?.state.update;
    if (this.stage?.isIdle && seen) this.#backlogs.set(this.stage.client, [seen]);
    this.destroy();
    this.viewer = client;
    const name = () => h("bdi", {}, client.wanted?.name);
    const onclick = () => this.#mount(client);
    const button = h(
      "button",
      { class: "button primary", onclick },
      h("span", {}, "I am ", name()),
    );
    const title = h("h2", {}, "Pass the device to ", name());
    const note = h("p", { class: "muted" }, "Everyone else, look away.");
    this.element.replaceChildren(
      h("div", { class: "card cover" }, icon(HIDDEN), title, note, button),
    );
    button.focus({ preventScroll: true });
    this.#owner.onViewer([]);
  }

  /** @param {SeatClient} client */
  #mount(client) {
    const { state } = client;
    if (!state?.update) return;
    const focused = this.#controls().findIndex((control) => control.matches(":focus"));
    const wasCovered = !this.stage;
    const root = h("div", { class: "board" });
    this.destroy();
    this.element.replaceChildren(root);
    this.viewer = client;
    const stage = new Stage(root, client, state, this.#owner);
    this.stage = stage;

    const [seen, ...unseen] = this.#backlogs.get(client) ?? [state.update];
    this.#backlogs.delete(client);
    stage.push({ ...seen, log: [], isResync: true });
    const { lines } = state.log;
    this.#owner.onViewer(lines.slice(0, lines.length - unseen.flatMap(({ log }) => log).length));
    for (const update of unseen) stage.push(update);

    if (focused < 0) return;
    const controls = this.#controls();
    const target = wasCovered ? controls.find((it) => it.tabIndex === 0) : controls[focused];
    target?.focus({ preventScroll: true });
  }

  /** @returns {HTMLElement[]} */
  #controls() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button, [tabindex]")]);
  }
}
