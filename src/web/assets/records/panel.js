/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Over} from "playhouse/match/types.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { unnumbered } from "playhouse/games.js";
import { addToSeries, seriesScore } from "playhouse/records/series.js";
import { addResult, labelOf, saveResult, timeText } from "playhouse/records/store.js";
import { load, save } from "playhouse/storage.js";

/**
 * What a match has meant for the records.
 * @typedef {object} Progress
 * @property {string} note A few words on the time, or on why a win sets no record.
 * @property {string} label
 * @property {[title: string, value: string][]} figures
 */

/** In the match page: the score of a series and, at the end, the player's records. */
export class RecordsPanel {
  element = h("section", { class: "match-records", "aria-label": "Records", hidden: true });
  /** For the status line, once the result is shown. */
  note = "";
  #game;
  #state;
  #isShared;
  /** @type {Progress | null | undefined} Undefined until the match is counted. */
  #progress;

  /**
   * @param {GameInfo} game
   * @param {SeatState} state
   * @param {boolean} isShared Whether several people play in this tab. They keep no records.
   */
  constructor(game, state, isShared) {
    this.#game = game;
    this.#state = state;
    this.#isShared = isShared;
    this.show();
  }

  /** Counts the match once it is over. It may be called at any time. */
  count() {
    const state = this.#state;
    const outcome = state.over?.outcome;
    if (!outcome || this.#progress !== undefined) return;
    const names = state.players.map((_, seat) => state.nameOf(seat));
    const results = outcome.map(({ result }) => result);
    addToSeries(state.seated.match, names, results);
    // The time is the person's own, so it must not read as that of an agent that has beaten them.
    const isBeaten =
      state.seat !== null &&
      results[state.seat] !== "win" &&
      state.seated.agents.some((seat) => results[seat] === "win");
    const ms = this.#isShared || isBeaten ? null : msTaken(this.#game, state);
    const took = ms === null ? "" : ` in ${timeText(ms)}`;
    saveResult(state.seated.match, `${headline(names, results)}${took} · ${state.seated.level}`);
    // Another tab may have played the same seat.
    const key = state.key("progress");
    this.#progress = load(key) ?? (this.#isShared ? null : record(this.#game, state, outcome));
    save(key, this.#progress);
    const notes = [this.#progress?.note, seriesScore(state.seated.match)];
    this.note = notes.filter(Boolean).join(" ");
  }

  /** Shows what has been counted. */
  show() {
    const series = seriesScore(this.#state.seated.match);
    const { label, figures = [] } = this.#progress ?? {};
    const cells = figures.map(([title, value]) =>
      h("div", {}, h("dt", {}, title), h("dd", {}, value)),
    );
    this.element.replaceChildren(
      series && h("p", { class: "series" }, series),
      ...(label ? [h("p", { class: "muted" }, `Your records: ${label}`), h("dl", {}, cells)] : []),
    );
    this.element.hidden = !series && !label;
  }
}

/** @type {(game: GameInfo, state: SeatState) => number | null} */
function msTaken({ tick_ms }, { time }) {
  return tick_ms ? time.ticks && Math.round(time.ticks * tick_ms) : time.ms;
}

/** @type {(names: string[], results: string[]) => string} Such as "Ana won". */
function headline(names, results) {
  const [won, drew] = ["win", "draw"].map((it) => names.filter((_, seat) => results[seat] === it));
  if (won.length > 0) return `${won.join(", ")} won`;
  return drew.length > 0 ? `${drew.join(", ")} drew` : `${names.join(", ")} lost`;
}

/**
 * @param {GameInfo} game
 * @param {SeatState} state
 * @param {NonNullable<Over["outcome"]>} outcome
 * @returns {Progress | null} Null for a spectator, and for one who gave up before acting.
 */
function record(game, state, outcome) {
  const { seat, seated } = state;
  if (seat === null || (outcome[seat].forfeit && !state.update?.accepted)) return null;
  const others = [...state.players.keys()].filter((other) => other !== seat);
  const names = others.map((other) => unnumbered(state.nameOf(other)));
  const challenge = { game: game.name, level: seated.level, others: names.sort() };

  const isWin = outcome[seat].result === "win";
  const hasHinted = Boolean(load(state.key("hinted")));
  const ms = outcome.some(({ forfeit }) => forfeit) ? null : msTaken(game, state);
  const setsRecord = seated.sets_records && !hasHinted;
  const { before, after } = addResult(challenge, { isWin, setsRecord, ms });

  let note = "";
  if (isWin && !setsRecord) {
    const why = hasHinted ? "you used a hint" : "the host chose a seed, a save or lockstep";
    note = `No record, since ${why}.`;
  } else if (isWin && ms !== null) {
    const isBest = after.bestMs !== before.bestMs;
    note = isBest ? `New best time: ${timeText(ms)}!` : `Time ${timeText(ms)}.`;
  }
  return {
    note,
    label: labelOf(challenge),
    figures: [
      ["Won", `${after.wins} of ${after.played}`],
      ["Streak", String(after.streak)],
      ["Longest", String(after.bestStreak)],
      ["Best time", after.bestMs === null ? "–" : timeText(after.bestMs)],
    ],
  };
}
