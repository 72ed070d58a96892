/** @import {SeatState} from "playhouse/match/seat_state.js" */
/** @import {Status} from "playhouse/match/status.js" */
/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { showCard } from "playhouse/match/page.js";
import { StatusBar } from "playhouse/match/status.js";
import { PlayerList } from "playhouse/players.js";
import { showRules } from "playhouse/rules.js";
import { sharePanel } from "playhouse/share.js";

/** The players who have joined so far, and the link to invite the others. */
export class WaitingRoom {
  #status = new StatusBar();
  #players = new PlayerList();

  /**
   * @param {GameInfo} game
   * @param {GameModule} module
   * @param {SeatState} state
   * @param {() => void} onLeave
   */
  constructor(game, module, { seated }, onLeave) {
    const onclick = () => showRules(gameTitle(game.name), seated.rules, module.controls);
    const rules = h("button", { class: "button quiet", onclick }, "Rules");
    const leave = h("a", { class: "button quiet", href: "/", onclick: onLeave }, "Leave");
    const content = [sharePanel(`/m/${seated.match}`), this.#status.element, this.#players.element];
    showCard("Invite a friend", game, content, h("div", { class: "toolbar" }, rules, leave));
  }

  /**
   * @param {SeatState} state
   * @param {Status | undefined} linkStatus
   */
  update({ players, away, seat: own, seated }, linkStatus) {
    const rows = players.map((name, seat) => ({
      name: away.get(seat) === "gone" ? null : name,
      tag: seat === own ? "you" : seated.agents.includes(seat) ? "computer" : undefined,
    }));
    this.#players.show(rows);
    const free = Math.max(1, rows.filter(({ name }) => name === null).length);
    const headline = `Waiting for ${free} more ${free > 1 ? "players" : "player"}`;
    this.#status.show(linkStatus ?? { kind: "wait", headline });
  }
}
