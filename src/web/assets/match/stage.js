/** @import {SeatClient} from "playhouse/match/seat_client.js" */
/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Update} from "playhouse/match/types.js" */
/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { FrameQueue } from "playhouse/match/frame_queue.js";
import { load, save } from "playhouse/storage.js";

/**
 * @typedef {object} StageOwner
 * @property {GameInfo} game
 * @property {GameModule} module
 * @property {(lines: string[]) => void} onShown
 * @property {(text: string) => void} notify
 * @property {() => void} restart
 */

/** A game's board, mounted for one viewer. */
export class Stage {
  /** @type {number[]} Who is to act, as far as the viewer has seen. */
  toAct = [];
  /** @type {Update | null} The last that the board was given. */
  #drawn = null;
  #owner;
  #board;
  #isDestroyed = false;
  #queue = new FrameQueue(
    (update, isAnimated) => this.#draw(update, isAnimated),
    (updates) => this.#onShown(updates),
  );

  /**
   * @param {HTMLElement} root
   * @param {SeatClient} client
   * @param {SeatState} state
   * @param {StageOwner} owner
   */
  constructor(root, client, state, owner) {
    this.client = client;
    this.state = state;
    this.#owner = owner;
    const { seat, players, seated } = state;
    this.#board = owner.module.mount(root, {
      options: seated.options,
      seat,
      players: players.map((_, seat) => state.nameOf(seat)),
      isReplay: false,
      act: (action) => this.#act(action),
      hint: () => {
        save(state.key("hinted"), true);
        return client.hints.request();
      },
      playedMs: () => state.time.ms,
      setPaused: seated.can_pause ? (isPaused) => client.setPaused(isPaused) : null,
      restart: seat !== null && players.length === 1 ? () => owner.restart() : null,
      notify: (text) => owner.notify(text),
      load: (key) => load(state.key(`board/${key}`)),
      save: (key, value) => save(state.key(`board/${key}`), value),
    });
  }

  get isIdle() {
    return this.#queue.isIdle;
  }

  /** Whether the prompt on the board is the one that is open. */
  get canAct() {
    const [drawn, open] = [this.#drawn?.prompt, this.state.prompt];
    if (!drawn || !open || this.client.link === "closed") return false;
    return drawn.id === open.id;
  }

  /** @param {Update} update */
  push(update) {
    if (!this.#owner.game.tick_ms) return this.#queue.push(update);
    this.#draw(update, !update.isResync);
    this.#onShown([update]);
  }

  catchUp() {
    this.#queue.catchUp();
  }

  /** @type {(seat: number) => string | undefined} */
  describeSeat(seat) {
    return this.#drawn ? this.#board.describeSeat?.(seat) : undefined;
  }

  onRejected() {
    if (!this.#isDestroyed) this.#board.onRejected?.();
  }

  destroy() {
    this.#isDestroyed = true;
    this.#queue.clear();
    this.#board.destroy();
  }

  /** @param {string} action */
  #act(action) {
    if (this.#isDestroyed) return;
    if (this.canAct || this.#owner.game.tick_ms) this.client.act(action);
    else queueMicrotask(() => this.onRejected());
  }

  /** @type {(update: Update, isAnimated: boolean) => void | Promise<void>} */
  #draw(update, isAnimated) {
    const { view, events, toAct, actions, text, prompt } = update;
    this.#drawn = update;
    // After the viewer's own move, the turn has passed before the animation ends.
    if (update.isOwn) this.toAct = toAct;
    const { canAct } = this;
    const legal = (canAct && prompt?.legal) || [];
    return this.#board.show({ view, events, toAct, actions, text, canAct, legal }, isAnimated);
  }

  /** @param {Update[]} updates */
  #onShown(updates) {
    this.toAct = updates[updates.length - 1].toAct;
    this.#owner.onShown(updates.flatMap((update) => update.log));
  }
}
