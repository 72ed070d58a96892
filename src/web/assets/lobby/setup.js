// What a person chooses for a new match, and creating the match from it.

/** @import {GameInfo} from "playhouse/types.js" */
import { request } from "playhouse/connection.js";
import { askName, askPassword } from "playhouse/dialogs.js";
import { load, loadName, loadPassword, save, saveMatch } from "playhouse/storage.js";

/**
 * @typedef {object} Seat
 * @property {"me" | "friend" | "local" | "agent"} kind A `local` is another person on this device.
 * @property {string} [name] Of an `agent` or a `local`.
 */

/**
 * @typedef {object} Setup
 * @property {Seat[]} seats
 * @property {Record<string, unknown>} options Those that are not the default, by dotted key.
 * @property {boolean} isPrivate
 */

/** @type {(game: GameInfo) => Seat} A fair first opponent, or a friend if there is no agent. */
export function opponent({ agents }) {
  const agent = agents.find(({ name }) => name === "greedy") ?? agents.at(-1);
  return agent ? { kind: "agent", name: agent.name } : { kind: "friend" };
}

/** @type {(game: GameInfo) => Setup} One person, and agents in the game's other usual seats. */
export function defaultSetup(game) {
  const others = game.default_seats.slice(1).map(() => opponent(game));
  return { seats: [{ kind: "me" }, ...others], options: {}, isPrivate: false };
}

/** @type {(game: GameInfo) => Setup} It is private, so that no stranger takes the friend's seat. */
export function friendSetup(game) {
  const [me, , ...others] = defaultSetup(game).seats;
  return { seats: [me, { kind: "friend" }, ...others], options: {}, isPrivate: true };
}

/** @type {(game: GameInfo) => Setup | null} The last one from the form, if its seats still fit. */
export function loadSetup({ name, seats: [min, max], agents }) {
  /** @type {Setup | null} */
  const setup = load(`setup/${name}`);
  const isServed = (/** @type {Seat} */ seat) =>
    seat.kind !== "agent" || agents.some((agent) => agent.name === seat.name);
  const count = setup?.seats?.length ?? 0;
  return count >= min && count <= max && setup?.seats.every(isServed) ? setup : null;
}

/** @type {(game: GameInfo, setup: Setup) => void} */
export function saveSetup(game, setup) {
  const isDefault = JSON.stringify(setup) === JSON.stringify(defaultSetup(game));
  save(`setup/${game.name}`, isDefault ? null : setup);
}

/**
 * Creates the match, and goes to its page.
 * @param {GameInfo} game
 * @param {Setup} setup
 * @returns {Promise<string | null>} The reason, if it was not created.
 */
export async function startMatch(game, { seats, options, isPrivate }) {
  if (!loadName() && seats.some(({ kind }) => kind === "friend")) await askName();
  const players = seats.map(({ kind, name = null }) => (kind === "agent" ? name : null));
  const create = {
    type: "create",
    game: game.name,
    seats: players.map((name) => name ?? "remote"),
    options: nest(options),
    private: isPrivate,
  };
  let answer = await request(create);
  while (answer.code === "bad_password" && (await askPassword(loadPassword() !== ""))) {
    answer = await request(create);
  }
  if (answer.type !== "created") return answer.message;
  const own = seats.flatMap(({ kind, name = loadName() }, seat) =>
    kind === "me" || kind === "local" ? { seat, name } : [],
  );
  saveMatch(answer.match, { game: game.name, seats: own, players });
  location.assign(`/m/${answer.match}${own.length > 0 ? "" : "?watch"}`);
  return null;
}

/** @param {Setup["options"]} options `{"a.b": 1}` gives `{a: {b: 1}}`. */
function nest(options) {
  /** @type {Record<string, any>} */
  const root = {};
  for (const [key, value] of Object.entries(options)) {
    const path = key.split(".");
    let table = root;
    for (const name of path.slice(0, -1)) table = table[name] ??= {};
    table[path[path.length - 1]] = value;
  }
  return root;
}
