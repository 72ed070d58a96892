/** @import {Update} from "playhouse/match/types.js" */

/** More waiting updates than this are not worth watching one by one. */
export const MAX_BACKLOG = 16;

/** Shows updates one after another, since a host sends its agents' moves in bursts. */
export class FrameQueue {
  /** @type {Update[]} */
  #waiting = [];
  /** @type {Update | null} */
  #animating = null;
  #draw;
  #onShown;

  /**
   * @param {(update: Update, isAnimated: boolean) => void | Promise<void>} draw
   * @param {(updates: Update[]) => void} onShown Gets each update once, after its animation.
   */
  constructor(draw, onShown) {
    this.#draw = draw;
    this.#onShown = onShown;
  }

  get isIdle() {
    return !this.#animating && this.#waiting.length === 0;
  }

  /** @param {Update} update */
  push(update) {
    // The result of the viewer's own action skips the queued animations.
    if (update.isOwn) this.catchUp();
    this.#waiting.push(update);
    if (update.isResync || document.hidden || this.#waiting.length > MAX_BACKLOG) this.catchUp();
    else if (!this.#animating) this.#animateNext();
  }

  /** Draws the latest update at once. */
  catchUp() {
    const updates = this.#animating ? [this.#animating, ...this.#waiting] : this.#waiting;
    if (updates.length === 0) return;
    this.clear();
    this.#draw(updates[updates.length - 1], false);
    this.#onShown(updates);
  }

  clear() {
    this.#animating = null;
    this.#waiting = [];
  }

  async #animateNext() {
    const update = this.#waiting.shift();
    if (!update) return;
    this.#animating = update;
    try {
      await this.#draw(update, true);
    } catch (error) {
      reportError(error);
    }
    if (this.#animating !== update) return;
    this.#animating = null;
    this.#onShown([update]);
    this.#animateNext();
  }
}
