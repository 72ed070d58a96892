// The score of the matches that the same players have played in a row.

import { load, matchKey, save } from "playhouse/storage.js";

/**
 * @typedef {object} Series
 * @property {string} last The id of the last match that it counts.
 * @property {[name: string, wins: number][]} wins By name, since a rematch changes the seats.
 * @property {number} played
 * @property {number} draws
 * @property {boolean} isContest Whether any match was not won or lost by all together.
 */

/** @type {(id: string) => Series | null} As it stands in that match. */
const loadSeries = (id) => load(matchKey(id, "series"));

/** @type {(finished: string, next: string) => void} */
export function continueSeries(finished, next) {
  save(matchKey(next, "series"), loadSeries(finished));
}

/**
 * Counts a match, once. Other players start a new series.
 * @param {string} id
 * @param {string[]} names By seat.
 * @param {string[]} results By seat.
 */
export function addToSeries(id, names, results) {
  const stored = loadSeries(id);
  if (stored?.last === id) return;
  const old = stored?.wins.every(([name]) => names.includes(name)) ? stored : null;
  const scores = old?.wins ?? names.map((name) => /** @type {const} */ ([name, 0]));
  const isDraw = results.includes("draw");
  save(matchKey(id, "series"), {
    last: id,
    wins: scores.map(([name, wins]) => [
      name,
      wins + Number(results[names.indexOf(name)] === "win"),
    ]),
    played: (old?.played ?? 0) + 1,
    draws: (old?.draws ?? 0) + Number(isDraw),
    isContest: Boolean(old?.isContest) || isDraw || new Set(results).size > 1,
  });
}

/** @type {(id: string) => string} Such as "Series: Ana leads 2–1". Empty in a first match. */
export function seriesScore(id) {
  const series = loadSeries(id);
  if (!series || series.wins.length < 2 || (series.played === 1 && series.last === id)) return "";
  const { wins, played, draws, isContest } = series;
  if (!isContest) return `Series: won ${wins[0][1]} of ${played}`;
  wins.sort((a, b) => b[1] - a[1]);
  const [[leader, most], [, next]] = wins;
  const pair = `${most === next ? "tied" : `${leader} leads`} ${most}–${next}`;
  const score = wins.length === 2 ? pair : wins.map(([name, won]) => `${name} (${won})`).join(", ");
  return `Series: ${score}${draws > 0 ? `, ${draws} drawn` : ""}`;
}
