/** @import {ActionDetails, Replay} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";

/** Each agent's latest time and output. Those of the step that is shown come first. */
export class Output {
  #list = h("div", {
    class: "replay-output-list",
    tabindex: 0,
    role: "group",
    "aria-label": "Text",
  });
  #replay;
  /** @type {ActionDetails[][]} By seat, in order of their steps. */
  #bySeat;
  /** A key of what is drawn. Skipping a redraw keeps the scroll position and the selection. */
  #drawn = "";

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#bySeat = replay.players.map((_, seat) => replay.details.filter((it) => it.seat === seat));
    this.element = h(
      "section",
      { class: "replay-output card", "aria-label": "Agent output" },
      h("h2", {}, "Agent output"),
      this.#list,
    );
  }

  /** A player's view has only its own output. @param {number} step @param {number | null} viewer */
  show(step, viewer) {
    const seats = viewer === null ? this.#bySeat : [this.#bySeat[viewer]];
    const entries = seats.flatMap((all) => latest(all, step)).sort((a, b) => b.step - a.step);
    // In real time most steps have none, so the latest stays current.
    const current = this.#replay.game.tick_ms ? entries[0]?.step : step;
    const key = JSON.stringify(entries.map((it) => [it.seat, it.step, it.step === current]));
    if (key === this.#drawn) return;
    this.#drawn = key;
    const items = entries.map((entry) => this.#item(entry, entry.step === current));
    this.#list.replaceChildren(...(items.length ? items : [h("p", {}, "Nothing so far.")]));
    this.#list.scrollTop = 0;
  }

  /** @param {ActionDetails} entry @param {boolean} isCurrent */
  #item({ step, seat, ms, note, rejected, stderr, forfeit }, isCurrent) {
    const { players, game } = this.#replay;
    const facts = [`${game.tick_ms ? "tick" : "move"} ${step}`];
    if (ms !== undefined) facts.push(ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);
    /** @type {(label: string, text?: string) => Node[]} */
    const part = (label, text) => (text ? [h("h4", {}, label), h("pre", {}, text)] : []);
    return h(
      "article",
      { "aria-current": isCurrent && "step" },
      h("h3", {}, h("bdi", {}, players[seat]), h("span", {}, facts.join(", "))),
      note && h("p", { dir: "auto" }, note),
      part("Rejected", rejected),
      part("Forfeit", forfeit),
      part("Standard error", stderr),
    );
  }
}

/** Those of the last step up to `step` that has any. @param {ActionDetails[]} all @param {number} step */
function latest(all, step) {
  const end = all.findLastIndex((it) => it.step <= step) + 1;
  let start = end;
  while (start > 0 && all[start - 1].step === all[end - 1].step) start--;
  return all.slice(start, end);
}
