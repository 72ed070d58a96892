export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** Above this speed, the steps of a turn-based game are not animated. */
const MAX_ANIMATED_SPEED = 2;
/** What an animation is taken to last, so that skipping it leaves the speeds in proportion. */
const ANIMATION_MS = 500;
/** A longer gap between two paints, as in a hidden tab, is not made up for. */
const MAX_GAP_MS = 250;
/** When more ticks than this are due at once, only the last is shown. */
const MAX_TICKS_PER_PAINT = 32;

/**
 * @typedef {object} Pace
 * @property {number | null} tickMs For a game in real time.
 * @property {number} restMs Otherwise, the time on each step after its animation.
 */

/** The position in a replay, and its movement in time. */
export class Playback {
  step = 0;
  speed = 1;
  #pace;
  #show;
  #onChange;
  /** @type {Promise<void> | null} The animation under way. */
  #animation = null;
  /** @type {symbol | null} Identifies the current play loop, so that an older one stops. */
  #run = null;

  /**
   * @param {number} last The last step.
   * @param {Pace} pace
   * @param {(step: number, isAnimated: boolean) => void | Promise<void>} show As a board's.
   * @param {() => void} onChange
   */
  constructor(last, pace, show, onChange) {
    this.last = last;
    this.#pace = pace;
    this.#show = show;
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#run !== null;
  }

  /** Jumps to the nearest step that exists, and plays on if it was playing. @param {number} step */
  seek(step) {
    this.#go(Math.max(0, Math.min(step, this.last)), false);
    if (this.step === this.last) this.pause();
    else if (this.isPlaying) this.play();
  }

  /** Pauses and moves. One step forward is animated, unless an animation is running. @param {number} count */
  stepBy(count) {
    this.pause();
    if (count === 1 && this.step < this.last && !this.#animation) this.#go(this.step + 1, true);
    else this.seek(this.step + count);
  }

  /** At the end, it starts over. */
  async play() {
    const run = Symbol();
    const isRestart = this.step === this.last;
    const restsFirst = isRestart || this.isPlaying;
    this.#run = run;
    if (isRestart) this.#go(0, false);
    this.#onChange();
    const isRunning = () => this.#run === run && this.step < this.last;
    try {
      await this.#animation;
      if (this.#pace.tickMs) await this.#playTicks(isRunning, this.#pace.tickMs);
      else await this.#playTurns(isRunning, restsFirst);
    } finally {
      if (this.#run === run) this.pause();
    }
  }

  pause() {
    this.#run = null;
    this.#onChange();
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#onChange();
  }

  /** @param {() => boolean} isRunning @param {boolean} restsFirst */
  async #playTurns(isRunning, restsFirst) {
    const isAnimated = () => this.speed <= MAX_ANIMATED_SPEED;
    const rest = () => {
      const ms = (this.#pace.restMs + (isAnimated() ? 0 : ANIMATION_MS)) / this.speed;
      return new Promise((resolve) => setTimeout(resolve, ms));
    };
    if (restsFirst) await rest();
    while (isRunning()) {
      await this.#go(this.step + 1, isAnimated());
      if (isRunning()) await rest();
    }
  }

  /** @param {() => boolean} isRunning @param {number} tickMs */
  async #playTicks(isRunning, tickMs) {
    let due = this.step;
    let before = await new Promise(requestAnimationFrame);
    while (isRunning()) {
      const now = await new Promise(requestAnimationFrame);
      due += (Math.min(now - before, MAX_GAP_MS) * this.speed) / tickMs;
      before = now;
      const target = Math.min(Math.floor(due), this.last);
      if (isRunning() && target - this.step > MAX_TICKS_PER_PAINT) this.#go(target, false);
      while (isRunning() && this.step < target) await this.#go(this.step + 1, true);
    }
  }

  /** @param {number} step @param {boolean} isAnimated */
  async #go(step, isAnimated) {
    this.step = step;
    const shown = this.#show(step, isAnimated);
    const animation = (isAnimated && shown) || null;
    this.#animation = animation;
    this.#onChange();
    await shown;
    if (this.#animation === animation) this.#animation = null;
  }
}
