// Keys by their place on the keyboard, so that WASD is ZQSD on a French one.

import { merge } from "games/dungeon/input/steering.js";
import { isTyping } from "playhouse/dom.js";

/** @import {Input, InputListener} from "games/dungeon/types.js" */

/** @type {Record<string, Partial<Input>>} */
const KEYS = {
  KeyW: { y: -1 },
  KeyA: { x: -1 },
  KeyS: { y: 1 },
  KeyD: { x: 1 },
  ArrowUp: { fire: "n" },
  ArrowLeft: { fire: "w" },
  ArrowDown: { fire: "s" },
  ArrowRight: { fire: "e" },
};

/**
 * Of opposite keys, the later counts.
 * @param {InputListener} listener
 * @returns {() => void} Forgets the keys that are down.
 */
export function watchKeyboard({ onInput, onPause, signal }) {
  /** @type {string[]} The latest first. */
  let down = [];

  /** @param {string[]} codes */
  function report(codes) {
    down = codes;
    onInput(merge(down.map((code) => KEYS[code])));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { code, key, repeat } = event;
    // macOS reports no releases while Command is down.
    if (event.metaKey) report([]);
    if (event.metaKey || event.ctrlKey || event.altKey || isTyping(event)) return;
    if (code in KEYS) {
      event.preventDefault();
      if (!down.includes(code)) report([code, ...down]);
    } else if (!repeat && (code === "KeyP" || key === "p" || key === "Escape")) onPause();
  }

  /** @param {KeyboardEvent} event */
  function release({ code }) {
    if (down.includes(code)) report(down.filter((other) => other !== code));
  }

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  return () => {
    down = [];
  };
}
