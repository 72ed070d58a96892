// Joins a player's devices to the match, and owns the pause.

import { createCard } from "games/dungeon/card.js";
import { watchGamepads } from "games/dungeon/input/gamepad.js";
import { watchKeyboard } from "games/dungeon/input/keyboard.js";
import { merge, Steering } from "games/dungeon/input/steering.js";
import { addSticks } from "games/dungeon/input/sticks.js";
import { iconButton } from "games/dungeon/toolbar.js";

/** @import {Context, Input, InputListener} from "games/dungeon/types.js" */

/**
 * A player who can pause starts paused, until the first input.
 * @param {Context} context
 * @param {Record<"layout" | "stage" | "toolbar", HTMLElement>} places
 * @returns {{onTick: (actions: number) => void, stop: () => void}}
 */
export function startControls({ act, setPaused }, { layout, stage, toolbar }) {
  const stopper = new AbortController();
  const { signal } = stopper;
  const steering = new Steering(act);
  /** @type {Map<string, Input>} */
  const devices = new Map();
  let isPaused = false;

  const onPause = () => pause(!isPaused);
  const card = createCard(setPaused ? onPause : null);
  const button = iconButton("Pause", "M8 5v14M16 5v14", onPause);

  /** @param {boolean} value */
  function pause(value) {
    if (!setPaused || value === isPaused) return;
    isPaused = value;
    setPaused(isPaused);
    button.setAttribute("aria-pressed", String(isPaused));
    if (isPaused) card.show();
    else card.hide();
  }

  /** @type {(device: string) => InputListener} */
  const listener = (device) => ({
    signal,
    onPause,
    onInput(input) {
      const before = devices.get(device);
      devices.set(device, input);
      steering.hold(merge([...devices.values()]));
      // Only a press ends a pause, so that one may let go of the keys after pausing.
      const parts = /** @type {const} */ (["x", "y", "fire"]);
      if (!parts.some((part) => input[part] && input[part] !== before?.[part])) return;
      pause(false);
      card.hide();
    },
  });
  const releaseKeys = watchKeyboard(listener("keyboard"));
  const releaseSticks = addSticks(layout, listener("sticks"));
  watchGamepads(listener("gamepad"));

  /** Releases all input and pauses, because the board may now miss key and pointer releases. */
  function interrupt() {
    releaseKeys();
    releaseSticks();
    devices.clear();
    steering.release();
    pause(true);
  }

  addEventListener("blur", interrupt, { signal });
  addEventListener("contextmenu", interrupt, { signal });
  document.addEventListener("visibilitychange", interrupt, { signal });
  /** @param {FocusEvent} event */
  const onFocus = ({ target }) => {
    if (target instanceof Element && target.closest("input, dialog")) interrupt();
  };
  addEventListener("focusin", onFocus, { signal });
  /** @param {PointerEvent} event */
  const onPointer = ({ pointerType }) => {
    if (pointerType === "touch") layout.classList.add("has-touch");
  };
  stage.addEventListener("pointerup", onPointer, { signal });

  layout.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
  stage.append(card.element);
  if (setPaused) toolbar.prepend(button);
  // After a reload, the host still holds the last page's input.
  interrupt();

  return {
    onTick: (actions) => steering.onTick(actions),
    stop() {
      stopper.abort();
      steering.stop();
      releaseSticks();
      card.element.remove();
      button.remove();
      layout.classList.remove("has-touch");
    },
  };
}
