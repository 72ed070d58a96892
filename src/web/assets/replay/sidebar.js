/** @import {Replay} from "playhouse/types.js" */
/** @import {Track} from "playhouse/replay/track.js" */
import { h, icon } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { Log, MAX_LOG_LINES } from "playhouse/log.js";
import { PlayerList, RESULT_TAGS } from "playhouse/players.js";
import { KEYS } from "playhouse/replay/keys.js";
import { Output } from "playhouse/replay/output.js";
import { showRules } from "playhouse/rules.js";

const BOOK = "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2v14";
const CHAIN = "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1";

/** The result, the choice of view, the players, the log and the agents' output. */
export class Sidebar {
  #replay;
  #players = new PlayerList();
  #log = new Log();
  #views;
  #output;
  /** @type {{track: Track, step: number} | null} How far the log goes. */
  #logged = null;

  /** @param {Replay} replay @param {(seat: number | null) => void} onView @param {() => void} onCopy */
  constructor(replay, onView, onCopy) {
    this.#replay = replay;
    this.#output = replay.details.length ? new Output(replay) : null;
    const title = gameTitle(replay.game.name);
    const [headline = "This match is unfinished", ...details] = replay.summary;
    this.#views = replay.tracks.map(({ seat }) => {
      const name = seat === null ? "Spectator" : replay.players[seat];
      return h("button", { class: "button", onclick: () => onView(seat) }, h("bdi", {}, name));
    });
    const onRules = () => showRules(title, replay.rules, KEYS);
    this.element = h(
      "div",
      { class: "replay-sidebar" },
      this.#views.length > 1 &&
        h("div", { class: "replay-views", role: "group", "aria-label": "View" }, this.#views),
      h(
        "section",
        { class: "replay-result card", "aria-label": "Result" },
        h("h1", {}, `${title} replay`),
        h("h2", {}, headline),
        details.map((line) => h("p", {}, line)),
      ),
      h("div", { class: "replay-match card" }, this.#players.element, this.#log.element),
      this.#output?.element,
      h(
        "div",
        { class: "toolbar" },
        h("button", { class: "button", onclick: onRules }, icon(BOOK), "Rules"),
        h("button", { class: "button", onclick: onCopy }, icon(CHAIN), "Copy link"),
      ),
    );
  }

  /** @param {number} index Of the track that is shown. */
  showView(index) {
    this.#views.forEach((button, at) => {
      button.setAttribute("aria-pressed", String(at === index));
    });
  }

  /** @param {number[]} toAct @param {boolean} isEnd @param {(seat: number) => string | undefined} describe */
  showPlayers(toAct, isEnd, describe) {
    const { players, outcome, game } = this.#replay;
    this.#players.show(
      players.map((name, seat) => ({
        name,
        tag: isEnd ? RESULT_TAGS[outcome?.[seat].result] : undefined,
        detail: describe(seat),
        isToAct: !game.tick_ms && toAct.includes(seat),
      })),
    );
  }

  /** @param {number} step @param {number | null} viewer */
  showOutput(step, viewer) {
    this.#output?.show(step, viewer);
  }

  /** @param {Track} track @param {number} step */
  showLog(track, step) {
    const follows = this.#logged?.track === track && this.#logged.step === step - 1;
    if (follows) this.#log.append(track.lines(step));
    else this.#log.show(track.log(step, MAX_LOG_LINES));
    this.#logged = { track, step };
  }
}
