import { NavalBoard } from "games/naval-war/board.js";
import { capitalized, nameOf } from "games/naval-war/ships.js";
import { loadStyle } from "playhouse/dom.js";

/** @import {GameModule} from "playhouse/types.js" */
/** @import {Event, View} from "games/naval-war/types.js" */
/** @typedef {GameModule<View, Event, {size: number}>} Module */

await Promise.all(
  ["ships", "orders", "fleets"].map((name) => loadStyle(`games/naval-war/${name}.css`)),
);

export const wantsLegal = true;
export const actionExample = "attack 11 22";
export const replayStepMs = 250;

/** @type {Module["controls"]} */
export const controls = [
  ["Click or tap", "Select a ship, move it to a dot, or attack a marked ship"],
  ["Arrows, Enter", "The same by keyboard"],
  ["N, Shift+N", "Select the next or the previous ship"],
  ["F", "Fish"],
  ["R", "Repair"],
  ["E", "End the turn"],
  ["Y, N", "Confirm or cancel an order that would waste an action"],
  ["A", "Place the rest of the fleet at random"],
];

/** @type {Module["mount"]} */
export function mount(root, context) {
  return new NavalBoard(root, context);
}

/** @param {Event} event */
export function markOf(event) {
  if (event.type === "attacked" && event.hp === 0) {
    return `${capitalized(nameOf(event.target))} sunk`;
  }
  if (event.type === "fished" && event.catch) return `${capitalized(nameOf(event.catch))} captured`;
  if (event.type === "stalemate") return "Stalemate";
  return event.type === "eliminated" ? "A team is out" : null;
}
