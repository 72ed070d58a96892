// The board in words, for the line above it and for screen readers.

import {
  capitalized,
  describeChoice,
  describeShip,
  holderOf,
  isDamaged,
  nameOf,
  shipsAt,
} from "games/naval-war/ships.js";

/** @import {Cell} from "playhouse/grid.js" */
/** @import {BoardContext} from "playhouse/types.js" */
/** @import {Choice, Ship, View} from "games/naval-war/types.js" */

/** A stalemate is announced when this many rounds are left, or fewer. */
const STALEMATE_NOTICE = 5;

/** @param {View} view */
export function describeRound({ phase, round, max_rounds, stalemate_rounds, last_harm_round }) {
  if (round === 0 && phase !== "playing") return "Placing";
  const words = `Round ${round} of ${max_rounds}`;
  const left = last_harm_round + stalemate_rounds - round + 1;
  const isNear = left > 0 && left <= Math.min(STALEMATE_NOTICE, stalemate_rounds);
  if (phase !== "playing" || !isNear) return words;
  return `${words}, stalemate in ${left} ${left === 1 ? "round" : "rounds"}`;
}

/** What the selected ship can do. @param {View} view @param {Ship} ship @param {Choice[]} choices */
export function describeOrders(view, ship, choices) {
  if (view.phase === "placing") return `Place ${nameOf(ship)} on a dot.`;
  const verbs = ["attack", "capture", "move"].filter((verb) =>
    choices.some((choice) => choice.verb === verb),
  );
  const states = [isDamaged(view, ship) && "damaged", holderOf(view, ship) && "held"];
  const name = [capitalized(nameOf(ship)), ...states].filter(Boolean).join(", ");
  return verbs.length > 0 ? `${name}: ${verbs.join(", ")} or repair.` : `${name} can only repair.`;
}

/**
 * Such as `1,2: Bo's submarine 22, 70 of 70 hit points. Attack submarine 22`.
 * @param {BoardContext} context
 * @param {View} view
 * @param {Cell} cell
 * @param {Choice[]} choices
 * @param {Ship | undefined} selected
 */
export function describeCell({ players, seat, isReplay }, view, cell, choices, selected) {
  const ships = shipsAt(view, cell).map((ship) => {
    const owner = ship.seat === seat && !isReplay ? "your" : `${players[ship.seat]}'s`;
    return `${owner} ${describeShip(view, ship)}${ship === selected ? ", selected" : ""}`;
  });
  const offers = choices.filter(({ action }) => action).map(describeChoice);
  return [`${cell}: ${ships.join("; ") || "water"}`, ...offers].join(". ");
}
