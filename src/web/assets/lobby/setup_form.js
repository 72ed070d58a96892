/** @import {Setup} from "playhouse/lobby/setup.js" */
/** @import {GameInfo, OptionInfo} from "playhouse/types.js" */
import { openDialog } from "playhouse/dialogs.js";
import { h, loadStyle } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { field } from "playhouse/lobby/field.js";
import { OptionFields } from "playhouse/lobby/option_fields.js";
import { SeatFields } from "playhouse/lobby/seat_fields.js";
import { defaultSetup, loadSetup, saveSetup, startMatch } from "playhouse/lobby/setup.js";
import { prose } from "playhouse/lobby/words.js";

await loadStyle("playhouse/lobby/setup_form.css");

/** @type {Map<GameInfo, Setup>} What was in a form when it was closed. */
const drafts = new Map();

/**
 * Opens the form for a match's seats and options.
 * @param {GameInfo} game
 * @param {OptionInfo[]} infos
 */
export function openSetupForm(game, infos) {
  const seats = new SeatFields(game);
  const options = new OptionFields(infos);
  const privateSwitch = h("input", { type: "checkbox", role: "switch" });
  const refusal = h("p", { class: "refusal", role: "alert" });

  /** @returns {Setup} */
  function read() {
    return { seats: seats.read(), options: options.read(), isPrivate: privateSwitch.checked };
  }

  /** @param {Setup} setup */
  function write(setup) {
    seats.write(setup.seats);
    options.write(setup.options);
    privateSwitch.checked = setup.isPrivate;
    showRefusal("");
  }

  /** @param {string} reason */
  function showRefusal(reason) {
    refusal.replaceChildren(...prose(reason));
    options.markNamedIn(reason);
  }

  /** @param {Event} event */
  async function submit(event) {
    // The dialog stays open until the host has agreed.
    event.preventDefault();
    if (start.ariaBusy || !start.form?.reportValidity()) return;
    start.ariaBusy = "true";
    showRefusal("");
    const setup = read();
    const reason = await startMatch(game, setup);
    if (!reason) return saveSetup(game, setup);
    start.ariaBusy = null;
    showRefusal(reason);
  }

  const start = h("button", { class: "button primary", onclick: submit }, "Start");
  const reset = { class: "button", type: "button", onclick: () => write(defaultSetup(game)) };
  write(drafts.get(game) ?? loadSetup(game) ?? defaultSetup(game));
  openDialog(
    gameTitle(game.name),
    seats.element,
    field("Private", "Unlisted, so only its link leads to it.", privateSwitch),
    options.element,
    h("div", { class: "submit" }, refusal, h("button", reset, "Reset to defaults"), start),
  ).then(() => drafts.set(game, read()));
  start.closest("dialog")?.classList.add("setup");
}
