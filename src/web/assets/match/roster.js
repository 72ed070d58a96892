/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Stage} from "playhouse/match/stage.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { formatTime } from "playhouse/dom.js";
import { agentLevel } from "playhouse/games.js";
import { PlayerList, RESULT_TAGS } from "playhouse/players.js";

const LOW_MS = 20_000;
/** With more time than this for a move, a clock would only distract. */
const AMPLE_MS = 15 * 60_000;
const AWAY = { silent: "not answering", gone: "offline" };

/** The players of a live match, with their connections and clocks. */
export class Roster extends PlayerList {
  #game;

  /** @param {GameInfo} game */
  constructor(game) {
    super();
    this.#game = game;
  }

  /**
   * @param {SeatState} state
   * @param {Stage | null} stage
   * @param {boolean} isOver Whether the result may be shown yet.
   */
  update(state, stage, isOver) {
    const rows = state.players.map((_, seat) => {
      const away = isOver ? undefined : state.away.get(seat);
      const result = isOver ? state.over?.outcome?.[seat].result : undefined;
      const name = state.nameOf(seat);
      const agent =
        state.seated.agents.includes(seat) && (agentLevel(this.#game, name) ?? "computer");
      const role = seat === state.seat ? "you" : agent;
      return {
        name,
        tag: (away && AWAY[away]) || (result && RESULT_TAGS[result]) || role || undefined,
        detail: stage?.describeSeat(seat),
        isToAct: !isOver && (stage ?? state.update)?.toAct.includes(seat),
        isAway: Boolean(away),
      };
    });
    this.show(rows);
    this.tick(state);
  }

  /** @param {SeatState} state */
  tick(state) {
    this.clocks.forEach((clock, seat) => {
      const ms = state.msLeft(seat);
      const text = ms === null || ms > AMPLE_MS ? "" : formatTime(Math.ceil(ms / 1000));
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("is-low", ms !== null && ms < LOW_MS);
    });
  }
}
