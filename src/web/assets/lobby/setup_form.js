/** @import {Setup} from "playhouse/lobby/setup.js" */
/** @import {GameInfo, OptionInfo} from "playhouse/types.js" */
import { openDialog } from "playhouse/dialogs.js";
import { h, loadStyle } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { field } from "playhouse/lobby/field.js";
import { OptionFields } from "playhouse/lobby/option_fields.js";
import { PlayerFields } from "playhouse/lobby/player_fields.js";
import { RadioGroup } from "playhouse/lobby/radio_group.js";
import { defaultSetup, loadSetup, saveSetup, startMatch } from "playhouse/lobby/setup.js";
import { labelOf, prose } from "playhouse/lobby/words.js";

await loadStyle("playhouse/lobby/setup_form.css");

/** @type {Map<GameInfo, Setup>} What was in a form when it was closed. */
const drafts = new Map();

/**
 * Opens the form for a match's preset, players and options.
 * @param {GameInfo} game
 * @param {OptionInfo[]} infos
 */
export function openSetupForm(game, infos) {
  /** @type {string | undefined} */
  let preset;
  const offered = game.presets.map(({ name, summary }) => ({
    value: name,
    label: labelOf(name),
    summary,
  }));
  // Another preset starts afresh, so that it is played as its summary says.
  const presets = new RadioGroup("Preset", offered, (name) =>
    write({ ...read(), preset: name, options: {} }),
  );
  const players = new PlayerFields(game);
  const options = new OptionFields(infos);
  const summary = h("summary", {}, "Advanced");
  const advanced = h("details", { class: "advanced" }, summary, players.advanced, options.element);
  const privateSwitch = h("input", { type: "checkbox", role: "switch" });
  const refusal = h("p", { class: "refusal", role: "alert" });

  /** @returns {Setup} */
  function read() {
    return {
      seats: players.read(),
      preset,
      options: options.read(),
      isPrivate: privateSwitch.checked,
    };
  }

  /** @param {Setup} setup */
  function write(setup) {
    preset = setup.preset;
    presets.show(preset ?? null);
    players.write(setup.seats);
    options.write(game.presets.find(({ name }) => name === preset)?.options, setup.options);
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
    presets.element,
    players.basic,
    field("Private", "Unlisted, so only its link leads to it.", privateSwitch),
    advanced,
    h("div", { class: "submit" }, refusal, h("button", reset, "Reset to defaults"), start),
  ).then(() => drafts.set(game, read()));
  start.closest("dialog")?.classList.add("setup");
}
