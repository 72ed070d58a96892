// `/m/ID`: decides whether this tab plays, is invited, watches, or sees the replay.

/** @import {Message} from "playhouse/connection.js" */
/** @import {StoredSeat} from "playhouse/storage.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { request } from "playhouse/connection.js";
import { askPassword } from "playhouse/dialogs.js";
import { h, loadStyle } from "playhouse/dom.js";
import { loadGame } from "playhouse/games.js";
import { ownSeats, seatsByTab } from "playhouse/match/own_seats.js";
import { messages, showNotice } from "playhouse/match/page.js";
import { Session } from "playhouse/match/session.js";
import { site } from "playhouse/site.js";
import { loadMatch, loadPassword } from "playhouse/storage.js";

const query = new URLSearchParams(location.search);
const styles = [
  "playhouse/panels.css",
  "playhouse/match/match.css",
  "playhouse/records/style.css",
].map(loadStyle);

/** @type {(name: string | undefined) => GameInfo | undefined} */
const gameNamed = (name) => site.games.find((game) => game.name === name);

/** @param {boolean} mayReturn Whether this tab's stored seats are worth trying at once. */
async function arrive(mayReturn) {
  const id = location.pathname.split("/")[2];
  const own = query.has("replay") || query.has("watch") ? [] : ownSeats(id);
  const stored = gameNamed(loadMatch(id)?.game);
  if (mayReturn && stored && own.length > 0) return enter(id, stored, own);

  await Promise.all(styles);
  const found = await find(id);
  const game = gameNamed(found.game);
  if (found.code === "no_such_match" || found.over || (game && query.has("replay"))) {
    const { showFinished } = await import("playhouse/match/finished.js");
    return showFinished(id, Boolean(game));
  }
  if (!game) throw new Error(found.message);
  return enter(id, game, own.length > 0 ? own : await chooseSeats(id, game, found));
}

/** @type {(id: string) => Promise<Message>} Asks for the password until the host takes it. */
async function find(id) {
  for (;;) {
    const answer = await request({ type: "find", match: id });
    if (answer.code !== "bad_password") return answer;
    showNotice("This host needs a password", "Ask whoever sent you the link.", retry("Enter it"));
    if (!(await askPassword(loadPassword() !== ""))) return new Promise(() => {});
  }
}

/** @type {(id: string, game: GameInfo, found: Message) => Promise<Partial<StoredSeat>[]>} */
async function chooseSeats(id, game, found) {
  if (query.has("watch")) return [];
  const tabs = seatsByTab(id);
  if (found.free === 0 && tabs.length < 2) return tabs[0] ?? [];
  // Seats that are free again were held by a tab that has closed.
  const closed = tabs.find((seats) => seats.every(({ seat }) => found.players[seat] === null));
  if (closed) return closed;
  const { invite } = await import("playhouse/match/invitation.js");
  const seats = await invite(game, found, tabs);
  if (seats.length === 0) history.replaceState(null, "", "?watch");
  return seats;
}

/** @type {(id: string, game: GameInfo, seats: Partial<StoredSeat>[]) => Promise<void>} */
async function enter(id, game, seats) {
  const [module] = await Promise.all([loadGame(game), ...styles]);
  new Session(id, game, module, seats, async (code) => {
    await arrive(false).catch(showFailure);
    if (code === "match_full") messages.notify("Someone else has taken the seat.");
  });
}

/** @type {(label: string) => HTMLElement} */
function retry(label) {
  return h("button", { class: "button primary", onclick: () => location.reload() }, label);
}

/** @param {Error} error */
function showFailure(error) {
  showNotice("Cannot open this match", error.message, retry("Try again"));
}

arrive(true).catch(showFailure);
