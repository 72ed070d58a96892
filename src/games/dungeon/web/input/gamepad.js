// Gamepads in the standard layout. They have no events for their buttons, and so are polled.

import { inputOf } from "games/dungeon/input/analog.js";
import { IDLE, merge } from "games/dungeon/input/steering.js";

/** @import {Input, InputListener} from "games/dungeon/types.js" */

const POLL_MS = 8;
const START = 9;
const DPAD = { n: 12, s: 13, w: 14, e: 15 };
const FACE = { s: 0, e: 1, w: 2, n: 3 };

/** @param {InputListener} listener */
export function watchGamepads({ onInput, onPause, signal }) {
  let last = JSON.stringify(IDLE);
  let wasStartDown = false;
  let timer = 0;

  function poll() {
    clearTimeout(timer);
    // Over plain http, some browsers have no gamepads.
    const connected = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
    const pads = document.hasFocus() ? connected : [];
    const input = merge(pads.flatMap(read));
    const isStartDown = pads.some((pad) => pad.buttons[START]?.pressed);
    const state = JSON.stringify(input);
    if (state !== last) onInput(input);
    if (isStartDown && !wasStartDown) onPause();
    [last, wasStartDown] = [state, isStartDown];
    if (connected.length > 0) timer = window.setTimeout(poll, POLL_MS);
  }

  addEventListener("gamepadconnected", poll, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  timer = window.setTimeout(poll);
}

/**
 * @param {Gamepad} pad
 * @returns {Input[]} That of its buttons, and that of its sticks.
 */
function read({ axes, buttons }) {
  const [x = 0, y = 0, aimX = 0, aimY = 0] = axes;
  /** @type {(minus: number, plus: number) => number} */
  const axis = (minus, plus) =>
    Number(!!buttons[plus]?.pressed) - Number(!!buttons[minus]?.pressed);
  /** @type {(cross: typeof DPAD) => [number, number]} */
  const direction = ({ n, e, s, w }) => [axis(w, e), axis(n, s)];
  return [inputOf(direction(DPAD), direction(FACE)), inputOf([x, y], [aimX, aimY])];
}
