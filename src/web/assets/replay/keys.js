/** @import {GameModule} from "playhouse/types.js" */
/** @import {Playback} from "playhouse/replay/playback.js" */
/** @import {Transport} from "playhouse/replay/transport.js" */
import { isTyping } from "playhouse/dom.js";
import { SPEEDS } from "playhouse/replay/playback.js";

/** @type {GameModule["controls"]} */
export const KEYS = [
  ["Space or K", "Play or pause"],
  ["← and →, or J and L", "Step back and forward"],
  ["The same with Shift", "Ten moves, or five seconds in real time"],
  ["Home, End", "Go to the start or the end"],
  ["P, N", "Go to the previous or the next mark"],
  ["−, +", "Play slower or faster"],
  ["V", "Show the next view, in a game with secrets"],
  ["C", "Copy a link to this move"],
];

/**
 * @param {object} viewer
 * @param {Playback} viewer.playback
 * @param {Transport} viewer.transport
 * @param {number | null} viewer.tickMs
 * @param {() => void} viewer.nextView
 * @param {() => void} viewer.copyLink
 */
export function listenToKeys({ playback, transport, tickMs, nextView, copyLink }) {
  const stride = tickMs ? Math.round(5000 / tickMs) : 10;
  /** @type {(direction: number) => (event: KeyboardEvent) => void} */
  const step = (direction) => (event) => playback.stepBy(direction * (event.shiftKey ? stride : 1));
  /** @type {(direction: number) => () => void} */
  const changeSpeed = (direction) => () =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + direction] ?? playback.speed);
  const toggle = (/** @type {KeyboardEvent} */ { repeat }) => repeat || playback.toggle();
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const commands = {
    " ": toggle,
    k: toggle,
    arrowleft: step(-1),
    j: step(-1),
    arrowright: step(1),
    l: step(1),
    home: () => playback.seek(0),
    end: () => playback.seek(playback.last),
    p: () => transport.goToMark(-1),
    n: () => transport.goToMark(1),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    v: nextView,
    c: copyLink,
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = commands[key.toLowerCase()];
    const isTaken =
      event.defaultPrevented ||
      (isTyping(event) && target !== transport.timeline.slider) ||
      (key === " " && target instanceof HTMLButtonElement);
    if (!command || isTaken || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    command(event);
  });
}
