// Decides when the hero's input is sent.

import { TICK_MS } from "games/dungeon/geometry.js";

/** @import {Input} from "games/dungeon/types.js" */

/** @type {Readonly<Input>} */
export const IDLE = { x: 0, y: 0, fire: null };

/**
 * The host takes the last input before a tick. So a press is kept for longer than a tick, and then
 * until the host has counted a change, unless that takes too long.
 */
const MIN_PRESS_MS = TICK_MS + 5;
const MAX_PRESS_MS = 100;
/** A host that sends no tick for this long may be waiting for an answer. */
const STALL_MS = 100;
/** After so many stalls, with no tick that came unasked, the host is taken to be in lockstep. */
const LOCKSTEP_STALLS = 3;
/** Answers are a little slower than ticks, so a host that was only stalling soon ticks unasked. */
const ANSWER_MS = TICK_MS + 0.5;

/**
 * For each part, the first input that has it.
 * @param {Partial<Input>[]} inputs
 * @returns {Input}
 */
export function merge(inputs) {
  return {
    x: inputs.find((input) => input.x)?.x ?? 0,
    y: inputs.find((input) => input.y)?.y ?? 0,
    fire: inputs.find((input) => input.fire)?.fire ?? null,
  };
}

/** Sends changes of input. To a host in lockstep it sends one answer to each tick, in real time. */
export class Steering {
  #act;
  #held = IDLE;
  /** @type {{input: Partial<Input>, sentAt: number, actions: number}[]} The latest first. */
  #presses = [];
  #sent = "";
  #actions = 0;
  #hasAnswered = false;
  #stalls = 0;
  #answerAt = 0;
  #timer = 0;

  /** @param {(action: string) => void} act */
  constructor(act) {
    this.#act = act;
  }

  /** @param {Input} held */
  hold(held) {
    for (const part of /** @type {const} */ (["x", "y", "fire"])) {
      if (!held[part] || held[part] === this.#held[part]) continue;
      this.#presses.unshift({
        input: { [part]: held[part] },
        sentAt: Infinity,
        actions: this.#actions,
      });
    }
    this.#held = held;
    this.#sendChange();
  }

  /** Lets go of everything, at once. */
  release() {
    this.#presses = [];
    this.hold(IDLE);
  }

  /** @param {number} actions The changes of input that the host has counted. */
  onTick(actions) {
    const now = performance.now();
    if (!this.#hasAnswered) this.#stalls = 0;
    this.#hasAnswered = false;
    this.#actions = actions;
    this.#presses = this.#presses.filter((press) => {
      const ms = actions > press.actions ? MIN_PRESS_MS : MAX_PRESS_MS;
      return now - press.sentAt < (this.#isLockstep ? 0 : ms);
    });
    this.#sendChange();
    this.#answerAt = this.#isLockstep ? Math.max(this.#answerAt + ANSWER_MS, now) : now;
    this.stop();
    const wait = this.#isLockstep ? this.#answerAt - now : STALL_MS;
    this.#timer = window.setTimeout(() => {
      this.#stalls += 1;
      this.#send();
    }, wait);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  get #isLockstep() {
    return this.#stalls >= LOCKSTEP_STALLS;
  }

  get #action() {
    const { x, y, fire } = merge([this.#held, ...this.#presses.map((press) => press.input)]);
    const walk = ["n", "", "s"][y + 1] + ["w", "", "e"][x + 1];
    return `steer ${walk || "-"} ${fire ?? "-"}`;
  }

  #sendChange() {
    if (this.#isLockstep) return;
    if (this.#action === this.#sent) this.#markSent();
    else this.#send();
  }

  #send() {
    this.#sent = this.#action;
    this.#hasAnswered = true;
    this.#markSent();
    this.#act(this.#sent);
  }

  #markSent() {
    for (const press of this.#presses) press.sentAt = Math.min(press.sentAt, performance.now());
  }
}
