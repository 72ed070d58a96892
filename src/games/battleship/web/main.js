// Battleship in a browser: first the placing of the player's fleet, then the battle.

import { Battle } from "games/battleship/battle.js";
import { Placement } from "games/battleship/placement.js";
import { h, loadStyle } from "playhouse/dom.js";

/** @import {GameModule} from "playhouse/types.js" */
/** @import {GameEvent, Options, View} from "games/battleship/types.js" */
/** @typedef {GameModule<View, GameEvent, Options>} Module */

const SHEETS = ["ships", "shots", "effects", "placement", "battle"];
await Promise.all(SHEETS.map((name) => loadStyle(`games/battleship/${name}.css`)));

export const wantsLegal = false;
export const actionExample = "fire B7";
export const replayStepMs = 200;

/** @type {Module["controls"]} */
export const controls = [
  ["Drag a ship, or arrow keys on it", "Move it"],
  ["Click or tap free water", "Move the selected ship there"],
  ["Click or tap a ship, or R", "Turn it"],
  ["S", "Shuffle the fleet"],
  ["Click or tap a cell, or arrow keys and Enter", "Fire. Out of turn, choose your next shot"],
];

/** @type {Module["markOf"]} */
export const markOf = (event) => (event.type === "sunk" ? `The ${event.ship} sinks` : null);

/** @type {Module["mount"]} */
export const mount = (root, context) => {
  const { seat, isReplay } = context;
  const element = root.appendChild(h("div", { class: "battleship" }));
  element.style.setProperty("--team", `var(--seat-${seat ?? 0})`);
  /** @type {Placement | Battle | null} */
  let screen = null;
  /** @type {View | null} */
  let shown = null;

  return {
    show(frame, isAnimated) {
      const { view } = frame;
      shown = view;
      if (view.phase === "placing" && seat !== null && !view.ready[seat] && !isReplay) {
        const placement = screen instanceof Placement ? screen : new Placement(context, view);
        placement.show(view);
        if (screen !== placement) element.replaceChildren(placement.element);
        screen = placement;
        return;
      }
      if (!(screen instanceof Battle)) {
        const hadFocus = element.contains(document.activeElement);
        screen = new Battle(context, view.boards.length);
        element.replaceChildren(screen.element);
        if (hadFocus) screen.focus();
      }
      return screen.show(frame, isAnimated);
    },
    describeSeat(owner) {
      if (!shown) return "";
      if (shown.phase === "placing") return shown.ready[owner] ? "Ready" : "Placing ships";
      const [ships, sunk] = [shown.fleet.length, shown.sunk[owner].length];
      const isPractice = shown.boards.length === 1;
      return isPractice ? `${sunk} of ${ships} sunk` : `${ships - sunk} of ${ships} afloat`;
    },
    onRejected: () => screen?.onRejected(),
    destroy() {},
  };
};
