// Finding ships in a view, and putting them into words.

/** @import {Cell} from "playhouse/grid.js" */
/** @import {Choice, Level, Ship, ShipRef, View} from "games/naval-war/types.js" */

/** @param {ShipRef} ship @returns {Level} */
export function levelOf({ kind }) {
  return kind === "submarine" ? 1 : 0;
}

/** @param {Cell | null} one @param {Cell | null} other */
export function isSameCell(one, other) {
  return one !== null && other !== null && one[0] === other[0] && one[1] === other[1];
}

/** The ships in a cell, the upper one first. @param {View} view @param {Cell} cell */
export function shipsAt(view, cell) {
  const ships = view.ships.filter((ship) => isSameCell(ship.cell, cell));
  return ships.sort((one, other) => levelOf(one) - levelOf(other));
}

/** @param {View} view @param {number} seat */
export function fleetOf(view, seat) {
  return view.ships.filter((ship) => ship.seat === seat);
}

/** The seat whose home waters hold a cell, or -1. @param {View} view @param {Cell} cell */
export function ownerOfHome({ homes }, [row, column]) {
  return (homes ?? []).findIndex(
    (home) => Math.abs(home[0] - row) <= 1 && Math.abs(home[1] - column) <= 1,
  );
}

/** The enemy trawler that keeps a submarine from moving. @param {View} view @param {Ship} ship */
export function holderOf(view, { kind, cell, seat }) {
  if (!view.nets_hold || kind !== "submarine" || !cell) return undefined;
  return shipsAt(view, cell).find((above) => above.kind === "trawler" && above.seat !== seat);
}

/** The part of its hit points that a ship has left. @param {View} view @param {Ship} ship */
export function healthOf(view, ship) {
  return ship.hp / view.kinds[ship.kind].hp;
}

/** @param {View} view @param {Ship} ship */
export function isDamaged(view, ship) {
  return healthOf(view, ship) < 0.5;
}

/** @param {ShipRef} ship */
export function nameOf({ kind, id }) {
  return `${kind} ${id}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Such as `submarine 22, 20 of 70 hit points, damaged`. @param {View} view @param {Ship} ship */
export function describeShip(view, ship) {
  const parts = [
    nameOf(ship),
    `${ship.hp} of ${view.kinds[ship.kind].hp} hit points`,
    isDamaged(view, ship) && "damaged",
    holderOf(view, ship) && "held",
    ship.acted && "has acted",
    !ship.cell && "not placed",
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Choice} choice */
export function isForEmptyPlace({ verb }) {
  return verb === "place" || verb === "move";
}

/** @param {Choice} choice */
export function describeChoice(choice) {
  const words = `${capitalized(choice.verb)} ${nameOf(choice.ship)}`;
  return isForEmptyPlace(choice) ? `${words} here` : words;
}
