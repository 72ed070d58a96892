// The dungeon in a browser.

import { Stage } from "games/dungeon/draw/stage.js";
import { CENTRE, positionOf, TICK_MS } from "games/dungeon/geometry.js";
import { createHud, describeHealth } from "games/dungeon/hud.js";
import { startControls } from "games/dungeon/input/controls.js";
import { fullScreenButton } from "games/dungeon/toolbar.js";
import { h, loadStyle } from "playhouse/dom.js";

/** @import {Context, Event, View} from "games/dungeon/types.js" */
/** @import {Board} from "playhouse/types.js" */

const SHEETS = ["overlays", "party", "progress", "sticks", "landscape"];
await Promise.all(SHEETS.map((name) => loadStyle(`games/dungeon/${name}.css`)));

const ROOM_NAMES = {
  start: "The first room",
  monsters: "A monster room",
  shop: "The shop",
  boss: "The boss's room",
};
const SIDE_NAMES = { n: "north", e: "east", s: "south", w: "west" };

export const wantsLegal = false;
export const replayStepMs = TICK_MS;

/** @type {[string, string][]} */
export const controls = [
  ["W A S D, or the keys in their place", "Walk"],
  ["Arrow keys", "Fire"],
  ["P or Esc", "Pause, if you are the only person playing"],
  ["Touch", "The left stick walks, and the right stick fires"],
  ["Gamepad", "Left stick or D-pad walks, right stick or face buttons fire, Start pauses"],
];

/** @param {Event} event */
export function markOf(event) {
  if (event.type === "entered") return `Room ${event.depth + 1}`;
  if (event.type === "hurt" && event.health === 0) return "A hero falls";
  if (event.type !== "struck" || event.monster.health > 0) return null;
  return event.monster.kind === "boss" ? "The boss dies" : null;
}

/**
 * @param {HTMLElement} root
 * @param {Context} context
 * @returns {Board<View, Event>}
 */
export function mount(root, context) {
  const hud = createHud(context);
  const room = new Stage(context, (view) => {
    hud.update(view);
    // The card of a pause keeps to the half of the room that the hero is not in.
    const [, y] = positionOf(view.heroes[context.seat ?? 0].body);
    stage.classList.toggle("has-hero-below", y > CENTRE);
    const label = describeRoom(view);
    if (room.element.ariaLabel !== label) room.element.ariaLabel = label;
  });
  const stage = h("div", { class: "stage" }, room.element, hud.overlays);
  const toolbar = h("div", { class: "toolbar" }, !context.isReplay && fullScreenButton(root));
  const progress = h("div", { class: "progress" }, hud.progress, toolbar);
  const layout = h("div", { class: "dungeon" }, hud.party, stage, progress);
  root.append(layout);

  /** @type {ReturnType<typeof startControls> | null} */
  let player = null;
  /** @type {View | null} */
  let latest = null;

  return {
    show(frame, isAnimated) {
      latest = frame.view;
      room.show(frame, isAnimated);
      if (!context.isReplay && context.seat !== null && frame.toAct.includes(context.seat)) {
        player ??= startControls(context, { layout, stage, toolbar });
        player.onTick(frame.actions);
      } else {
        player?.stop();
        player = null;
      }
      // The result and the rematch are outside the board.
      if (latest.phase !== "playing" && document.fullscreenElement === root) {
        document.exitFullscreen();
      }
    },
    describeSeat: (seat) => (latest ? describeHealth(latest.heroes[seat]) : ""),
    destroy() {
      player?.stop();
      room.destroy();
    },
  };
}

/** @param {View} view */
function describeRoom({ room }) {
  const count = room.monsters.length;
  const name = ROOM_NAMES[room.kind];
  if (count > 0) return `${name}, with ${count} ${count === 1 ? "monster" : "monsters"}`;
  return room.exit ? `${name}. The exit is ${SIDE_NAMES[room.exit]}` : name;
}
