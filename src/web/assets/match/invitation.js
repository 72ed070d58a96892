/** @import {Message} from "playhouse/connection.js" */
/** @import {StoredSeat} from "playhouse/storage.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { nameInput } from "playhouse/dialogs.js";
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { showCard } from "playhouse/match/page.js";
import { PlayerList } from "playhouse/players.js";
import { saveName } from "playhouse/storage.js";

/**
 * Asks whether to join, to watch, or to continue in the seats of another tab.
 * @param {GameInfo} game
 * @param {Message} found
 * @param {StoredSeat[][]} otherTabs
 * @returns {Promise<Partial<StoredSeat>[]>} The seats to take.
 */
export function invite(game, { players, free }, otherTabs) {
  const list = new PlayerList();
  list.show(players.map((/** @type {string | null} */ name) => ({ name })));
  const input = nameInput();
  if (otherTabs.length > 0) input.value = "";

  return new Promise((resolve) => {
    /** @type {(label: string, seats: StoredSeat[]) => HTMLElement} */
    const choice = (label, seats) =>
      h("button", { class: "button", type: "button", onclick: () => resolve(seats) }, label);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const name = input.value.trim();
      if (otherTabs.length === 0) saveName(name);
      resolve([{ name }]);
    };
    const form = h(
      "form",
      { onsubmit },
      free > 0 && h("label", { class: "field" }, "Your name", input),
      free > 0 && h("button", { class: "button primary" }, "Join the match"),
      otherTabs.map((seats) =>
        choice(`Continue as ${seats.map(({ name }) => name).join(" and ")}`, seats),
      ),
      choice("Watch", []),
    );
    const title = free > 0 ? `You are invited to ${gameTitle(game.name)}` : "Choose your seat";
    showCard(
      title,
      game,
      h("p", { class: "muted game-summary" }, game.summary),
      list.element,
      form,
    );
  });
}
