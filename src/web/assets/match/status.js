// What the page says about the match: whose turn it is, a lost link, or the result.

/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Over} from "playhouse/match/types.js" */
import { h, icon } from "playhouse/dom.js";

/**
 * @typedef {object} Status
 * @property {keyof typeof ICONS} kind
 * @property {string} headline
 * @property {string} [note]
 * @property {{label: string, run: () => void, isDisabled?: boolean}} [action]
 */

const LIST = new Intl.ListFormat("en");
const HEADLINES = { win: "You won!", draw: "A draw", loss: "You lost" };
/** @type {Record<string, string>} */
const FORFEITS = { resigned: "resigned", timeout: "ran out of time", disconnected: "disconnected" };
const ICONS = {
  turn: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v6M12 17v.1",
  wait: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  watch: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  trouble: "M12 4 2 20h20zM12 10v4M12 17v.1",
  win: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  over: "M5 21V4h14l-3 5 3 5H5",
};

/** @type {Partial<Record<string, Status>>} By the state of a link. */
export const LINK_STATUS = {
  down: { kind: "trouble", headline: "Connection lost", note: "Reconnecting…" },
  suspended: {
    kind: "trouble",
    headline: "The host has stopped",
    note: "The match is saved, and resumes when it is back.",
  },
};

/** @type {(state: SeatState, seats: number[]) => string} */
export function listNames(state, seats) {
  return LIST.format(seats.map((seat) => state.nameOf(seat)));
}

/**
 * @param {SeatState} state The viewer's.
 * @param {number[]} toAct
 * @param {{isShared: boolean, isRealTime: boolean, isPaused: boolean}} setting
 *   `isShared` if several people play in this tab.
 * @returns {Status}
 */
export function turnStatus(state, toAct, { isShared, isRealTime, isPaused }) {
  if (isPaused) return { kind: "wait", headline: "Paused" };
  const { seat } = state;
  const away = (isRealTime ? [...state.away.keys()] : toAct).filter((it) => state.away.has(it));
  if (away.length > 0 && (isRealTime || !state.prompt)) {
    const note = "Their connection is down.";
    return { kind: "trouble", headline: `Waiting for ${listNames(state, away)}`, note };
  }
  if (seat !== null && toAct.includes(seat)) {
    const headline = isShared ? `Your turn, ${state.nameOf(seat)}` : "Your turn";
    return { kind: "turn", headline: isRealTime ? "Playing" : headline };
  }
  const names = listNames(state, toAct);
  const turn = toAct.length === 1 ? `${names}’s turn` : `Waiting for ${names}`;
  const headline = toAct.length === 0 ? "Match over" : isRealTime ? "In progress" : turn;
  if (seat === null) return { kind: "watch", headline, note: "You are watching." };
  return { kind: "wait", headline };
}

/**
 * @param {SeatState} state
 * @param {Over} over
 * @param {(number | null)[]} seats This tab's.
 * @returns {Status}
 */
export function resultStatus(state, { outcome, summary }, seats) {
  const note = outcome
    ?.flatMap(({ forfeit }, seat) =>
      forfeit ? `${state.nameOf(seat)} ${FORFEITS[forfeit] ?? "forfeited"}.` : [],
    )
    .join(" ");
  const results = seats.map((seat) => (seat === null ? undefined : outcome?.[seat].result));
  const kind = results.includes("win") ? "win" : "over";
  const [result] = results;
  if (!result || seats.length > 1) return { kind, headline: summary[0] ?? "Match over", note };
  const isBeaten = result === "loss" && outcome?.some((other) => other.result === "win");
  return {
    kind,
    headline: HEADLINES[result],
    note: note || (isBeaten ? summary[0].replace(/[.!]?$/, ".") : ""),
  };
}

/** Shows a `Status`, and tells a screen reader when it changes. */
export class StatusBar {
  #icon = h("span", { class: "status-icon" });
  #text = h("div", { role: "status" });
  #button = h("button", { class: "button primary", hidden: true });
  element = h("div", { class: "status" }, this.#icon, this.#text, this.#button);
  #drawn = "";

  /** @param {Status} status */
  show(status) {
    const { kind, headline, note, action } = status;
    const key = JSON.stringify(status);
    if (key === this.#drawn) return;
    this.#drawn = key;
    if (this.element.dataset.kind !== kind) this.#icon.replaceChildren(icon(ICONS[kind]));
    this.element.dataset.kind = kind;
    this.#text.replaceChildren(h("strong", {}, headline), note ? h("small", {}, note) : "");
    this.#button.hidden = !action;
    this.#button.textContent = action?.label ?? "";
    this.#button.ariaDisabled = String(Boolean(action?.isDisabled));
    this.#button.onclick = action && !action.isDisabled ? action.run : null;
  }
}
