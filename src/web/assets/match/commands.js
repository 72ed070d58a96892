/** @import {Stage} from "playhouse/match/stage.js" */
/** @import {Seated} from "playhouse/match/types.js" */
/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { openDialog } from "playhouse/dialogs.js";
import { h, icon } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { messages } from "playhouse/match/page.js";
import { showRules } from "playhouse/rules.js";
import { sharePanel } from "playhouse/share.js";
import { site } from "playhouse/site.js";

const ICONS = {
  Rules: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  Share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  Resign: "M5 21V4h14l-3 5 3 5H5",
  Replay: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
};

/** The buttons for rules, sharing, resigning and the replay. */
export class Commands {
  #stage;
  #share;
  #resign = button("Resign", () => this.#confirm("resign", "Resign", "You will lose this match."));
  #replay;

  /**
   * @param {GameInfo} game
   * @param {GameModule} module
   * @param {Seated} seated
   * @param {() => Stage | null} stage The viewer's.
   */
  constructor(game, module, { match, rules }, stage) {
    this.#stage = stage;
    const path = `/m/${match}`;
    const help = button("Rules", () => showRules(gameTitle(game.name), rules, module.controls));
    this.#share = button("Share", () => openDialog("Share this match", sharePanel(path)));
    const link = { class: "button quiet", href: `${path}?replay` };
    this.#replay = h("a", link, icon(ICONS.Replay), "Replay");
    this.element = h("div", { class: "commands" }, help, this.#share, this.#resign, this.#replay);
  }

  /** @param {boolean} isOver */
  update(isOver) {
    const stage = this.#stage();
    const isClosed = stage?.client.link === "closed";
    const hasHost = site.can_create || !isClosed;
    const isPlaying = stage && stage.state.seat !== null && !stage.state.hasForfeited;
    this.#resign.hidden = isOver || isClosed || !isPlaying;
    this.#replay.hidden = !isOver || !hasHost;
    this.#share.hidden = !hasHost;
  }

  claim() {
    this.#confirm("claim", "Claim the win", "Whoever is offline will forfeit the match.");
  }

  /** @type {(type: string) => boolean} Sends a message for the viewer, or says why it cannot. */
  send(type) {
    const isSent = this.#stage()?.client.send(type) ?? false;
    if (!isSent) messages.notify("The connection is down. Try again when it is back.");
    return isSent;
  }

  /** @type {(type: string, verb: string, effect: string) => Promise<void>} */
  async #confirm(type, verb, effect) {
    const stage = this.#stage();
    const onclick = () => cancel.closest("dialog")?.close();
    /** @type {HTMLElement} */
    const cancel = h(
      "button",
      { class: "button", type: "button", autofocus: true, onclick },
      "Cancel",
    );
    const choices = h(
      "div",
      { class: "toolbar" },
      cancel,
      h("button", { class: "button primary" }, verb),
    );
    const isSure = await openDialog(`${verb}?`, h("div", {}, effect), choices);
    // Meanwhile the match may have ended, or the board have passed to someone else.
    if (isSure && stage === this.#stage() && !stage?.state.over) this.send(type);
  }
}

/** @type {(label: keyof typeof ICONS, onclick: () => void) => HTMLElement} */
function button(label, onclick) {
  return h("button", { class: "button quiet", onclick }, icon(ICONS[label]), label);
}
