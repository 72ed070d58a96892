// Which of this browser's seats each tab plays, so that two tabs can play each other.

/** @import {StoredSeat} from "playhouse/storage.js" */
import { attempt, forgetSeat, loadMatch, saveMatch } from "playhouse/storage.js";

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

/** @type {(id: string, seat: StoredSeat) => void} Stores a seat as this tab's. */
export const keepSeat = (id, seat) => saveMatch(id, { seats: [{ ...seat, tab }] });

/** @type {(id: string, seat: number | undefined) => void} Forgets it, unless another tab has it. */
export function dropSeat(id, seat) {
  for (const own of ownSeats(id)) if (own.seat === seat) forgetSeat(id, seat);
}
