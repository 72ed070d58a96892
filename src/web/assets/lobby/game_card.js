/** @import {Setup} from "playhouse/lobby/setup.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { h, icon } from "playhouse/dom.js";
import { agentLevel, gameTitle } from "playhouse/games.js";
import { cover } from "playhouse/lobby/cover.js";
import { defaultSetup, friendSetup, loadSetup, startMatch } from "playhouse/lobby/setup.js";
import { labelOf, prose } from "playhouse/lobby/words.js";

const SLIDERS = "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 0-.1M7 17a2 2 0 1 0 0-.1";
const AGAIN = "M5 5v4h4M5 9a8 8 0 1 1-.5 5";

/** Whether a card is waiting for the host, so that a double click makes one match. */
let isBusy = false;

/** @param {GameInfo} game */
export function gameCard(game) {
  const title = gameTitle(game.name);
  const [min, max] = game.seats;
  const refusal = h("p", { class: "refusal", role: "alert" });

  /** @param {Promise<string | null>} work */
  async function waitFor(work) {
    isBusy = true;
    card.ariaBusy = "true";
    refusal.replaceChildren();
    const reason = await work;
    card.ariaBusy = null;
    if (reason) refusal.append(...prose(reason));
    isBusy = false;
    return reason;
  }

  /** @type {(setup: Setup) => () => Promise<void>} */
  const starter = (setup) => async () => {
    // After a success the page is being left, and stays busy.
    if (!isBusy) isBusy = !(await waitFor(startMatch(game, setup)));
  };
  const customise = () => isBusy || waitFor(openForm(game));

  const usual = defaultSetup(game);
  const last = loadSetup(game);
  const against = { me: " solo", agent: " the computer", friend: "", local: "" };
  const mode = h("span", {}, against[usual.seats[usual.seats.length - 1].kind]);
  const actions = [
    last && button("quiet again", starter(last), icon(AGAIN), h("span", {}, summarize(game, last))),
    button("primary", starter(usual), h("span", {}, "Play", mode)),
    max > 1 && button("", starter(friendSetup(game)), "With a friend"),
    button("customise", customise, icon(SLIDERS), h("span", {}, "Customise")),
  ];
  const players = `${min < max ? `${min}–` : ""}${max} ${max > 1 ? "players" : "player"}`;
  const card = h(
    "section",
    { class: "card game", "aria-label": title },
    h("div", { class: "picture", onclick: starter(usual) }, cover(game.name)),
    h(
      "div",
      { class: "about" },
      h("h2", {}, title),
      h("small", {}, players, game.tick_ms !== null && " · real time"),
      h("p", { class: "muted" }, prose(`${game.summary}.`)),
    ),
    h("div", { class: "actions" }, refusal, actions),
  );
  return card;
}

/** @type {(game: GameInfo) => Promise<string | null>} The reason, if it did not open. */
async function openForm(game) {
  const loaded = await fetch(`/games/${game.name}/options.json`)
    .then((response) => Promise.all([response.json(), import("playhouse/lobby/setup_form.js")]))
    .catch(() => null);
  if (!loaded) return "The form did not load. Check that the host is running, and reload the page.";
  const [options, { openSetupForm }] = loaded;
  openSetupForm(game, options);
  return null;
}

/** @type {(style: string, onclick: () => void, ...content: (Node | string)[]) => HTMLElement} */
function button(style, onclick, ...content) {
  return h("button", { class: `button ${style}`, onclick }, content);
}

/** @type {(game: GameInfo, setup: Setup) => string} */
function summarize(game, { seats, preset, options, isPrivate }) {
  const players = seats.flatMap(({ kind, name }) => {
    const level = kind === "agent" && name && agentLevel(game, name);
    return kind === "me" ? [] : level || name || kind;
  });
  const changes = Object.keys(options).length;
  const parts = [
    preset && labelOf(preset),
    ...new Set(players),
    changes > 0 && `${changes} ${changes > 1 ? "options" : "option"} changed`,
    isPrivate && "private",
  ];
  return `Again: ${parts.filter(Boolean).join(", ") || "solo"}`;
}
