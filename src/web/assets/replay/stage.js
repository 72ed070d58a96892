/** @import {Board, Frame, GameModule, Replay} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";

/** A game's own board, for one viewer at a time. */
export class Stage {
  element = h("div", { class: "replay-stage", tabindex: -1 });
  #replay;
  #module;
  #notify;
  /** @type {Board | null} */
  #board = null;
  /** @type {Promise<void> | void} */
  #shown = undefined;

  /** @param {Replay} replay @param {GameModule} module @param {(text: string) => void} notify */
  constructor(replay, module, notify) {
    this.#replay = replay;
    this.#module = module;
    this.#notify = notify;
    // A cell that kept the focus after a click would take the arrow keys from the replay.
    this.element.addEventListener("click", ({ detail }) => {
      if (detail > 0) this.element.focus({ preventScroll: true });
    });
  }

  /** @type {(seat: number | null, lastView: () => unknown) => void} */
  mount(seat, lastView) {
    const { options, players } = this.#replay;
    const root = h("div", { class: "board" });
    const stored = new Map();
    this.#board?.destroy();
    this.element.replaceChildren(root);
    this.#board = this.#module.mount(root, {
      options,
      players,
      seat,
      isReplay: true,
      lastView,
      act() {},
      hint: () => Promise.reject(new Error("a replay has no hints")),
      setPaused: null,
      restart: null,
      notify: this.#notify,
      load: (key) => stored.get(key) ?? null,
      save: (key, value) => stored.set(key, value),
    });
  }

  /**
   * As a board's `show`, with its animations at a speed.
   * @param {Frame} frame
   * @param {boolean} isAnimated
   * @param {number} speed
   */
  show(frame, isAnimated, speed) {
    const shown = this.#board?.show(frame, isAnimated);
    this.#shown = shown;
    if (shown && isAnimated && speed !== 1) this.#scaleAnimations(shown, speed);
    return shown;
  }

  /** @param {number} seat */
  describeSeat(seat) {
    return this.#board?.describeSeat?.(seat);
  }

  /**
   * Sets the rate at every paint, because a board starts its animations one after another.
   * @param {Promise<void>} shown
   * @param {number} speed
   */
  async #scaleAnimations(shown, speed) {
    let isDone = false;
    shown.finally(() => {
      isDone = true;
    });
    while (!isDone && this.#shown === shown) {
      for (const animation of this.element.getAnimations({ subtree: true })) {
        const isEndless = animation.effect?.getTiming().iterations === Infinity;
        if (!isEndless && animation.playState === "running") animation.playbackRate = speed;
      }
      await new Promise(requestAnimationFrame);
    }
  }
}
