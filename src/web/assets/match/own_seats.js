// Which of this browser's seats each tab plays, so that two tabs can play each other.

/** @import {StoredSeat} from "playhouse/storage.js" */
import { attempt, loadMatch, saveMatch } from "playhouse/storage.js";

const TAB_KEY = "playhouse:tab";
const tab = attempt(() => sessionStorage.getItem(TAB_KEY)) ?? Math.random().toString(36).slice(2);
attempt(() => sessionStorage.setItem(TAB_KEY, tab));

/** @type {(id: string) => StoredSeat[]} */
const seatsOf = (id) => loadMatch(id)?.seats ?? [];

/** @type {(id: string) => StoredSeat[]} This tab's, and those that the lobby left to be taken. */
export const ownSeats = (id) => seatsOf(id).filter((it) => (it.tab ?? tab) === tab);

/** @type {(id: string) => StoredSeat[][]} A list for each tab, which may be closed by now. */
export function seatsByTab(id) {
  const seats = seatsOf(id);
  const tabs = [...new Set(seats.map((it) => it.tab))];
  return tabs.map((owner) => seats.filter((it) => it.tab === owner));
}

/**
 * Stores a seat as this tab's.
 * @param {string} id
 * @param {StoredSeat} seat
 * @param {number} [previous] The seat that it stands in for.
 */
export function keepSeat(id, seat, previous) {
  const isReplaced = (/** @type {StoredSeat} */ it) =>
    it.seat === seat.seat || (it.seat === previous && (it.tab ?? tab) === tab);
  const seats = [...seatsOf(id).filter((it) => !isReplaced(it)), { ...seat, tab }];
  saveMatch(id, { seats: seats.sort((a, b) => a.seat - b.seat) });
}

/** @type {(id: string, lost: Partial<StoredSeat>[]) => void} */
export function dropSeats(id, lost) {
  const seats = seatsOf(id).filter((it) => !lost.some(({ seat }) => seat === it.seat));
  if (loadMatch(id)) saveMatch(id, { seats });
}
