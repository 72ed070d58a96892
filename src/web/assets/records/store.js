// This browser's wins, streaks and best times.

import { formatTime } from "playhouse/dom.js";
import { agentLevel } from "playhouse/games.js";
import { site } from "playhouse/site.js";
import { load, matchKey, save } from "playhouse/storage.js";

/**
 * What records are kept by.
 * @typedef {object} Challenge
 * @property {string} game
 * @property {string} level
 * @property {string[]} others The opponents or companions, sorted.
 */

/**
 * @typedef {object} Tally
 * @property {number} played
 * @property {number} wins
 * @property {number} streak The wins since the last draw or loss.
 * @property {number} bestStreak
 * @property {number | null} bestMs
 */

/** Those that were played longest ago are forgotten. */
const MAX_RECORDS = 200;
/** @type {Tally} */
const NONE = { played: 0, wins: 0, streak: 0, bestStreak: 0, bestMs: null };

/** @type {() => (Challenge & Tally)[]} The last played comes first. */
export function loadRecords() {
  const stored = load("records");
  if (!Array.isArray(stored)) return [];
  return stored.filter((it) => typeof it?.game === "string" && Array.isArray(it.others));
}

/**
 * Counts a match.
 * @param {Challenge} challenge
 * @param {{isWin: boolean, setsRecord: boolean, ms: number | null}} result
 * @returns {{before: Tally, after: Tally}}
 */
export function addResult(challenge, { isWin, setsRecord, ms }) {
  const records = loadRecords();
  const index = records.findIndex((it) => keyOf(it) === keyOf(challenge));
  const before = { ...NONE, ...(index < 0 ? {} : records.splice(index, 1)[0]) };
  const after = { ...before, played: before.played + 1, wins: before.wins + Number(isWin) };
  if (!isWin) after.streak = 0;
  else if (setsRecord) {
    after.streak += 1;
    after.bestStreak = Math.max(after.bestStreak, after.streak);
    if (ms !== null) after.bestMs = Math.min(after.bestMs ?? ms, ms);
  }
  save("records", [{ ...after, ...challenge }, ...records].slice(0, MAX_RECORDS));
  return { before, after };
}

/** @type {(id: string) => string | null} Who won that match, in what time and at what level. */
export const loadResult = (id) => load(matchKey(id, "result"));
/** @type {(id: string, text: string) => void} */
export const saveResult = (id, text) => save(matchKey(id, "result"), text);

/** @type {(challenge: Challenge) => string} */
const keyOf = ({ game, level, others }) => JSON.stringify([game, level, others]);

/** @type {(challenge: Challenge) => string} Such as "fair, with 2 × Normal (greedy)". */
export function labelOf({ game, level, others }) {
  const info = site.games.find(({ name }) => name === game);
  const counted = [...new Set(others)].map((name) => {
    const count = others.filter((other) => other === name).length;
    const strength = agentLevel(info, name);
    return `${count > 1 ? `${count} × ` : ""}${strength ? `${strength} (${name})` : name}`;
  });
  return counted.length > 0 ? `${level}, with ${counted.join(" and ")}` : level;
}

/** @type {(ms: number) => string} "12.3 s" under a minute, and otherwise such as "2:05". */
export function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds}.${Math.floor((ms % 1000) / 100)} s`;
  return formatTime(seconds);
}
