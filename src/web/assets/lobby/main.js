import { askName } from "playhouse/dialogs.js";
import { h, icon, loadStyle } from "playhouse/dom.js";
import { pageHeader } from "playhouse/header.js";
import { gameCard } from "playhouse/lobby/game_card.js";
import { MatchFeed } from "playhouse/lobby/match_feed.js";
import { MatchList } from "playhouse/lobby/match_list.js";
import { recordTables } from "playhouse/records/lobby.js";
import { sharePanel } from "playhouse/share.js";
import { site } from "playhouse/site.js";
import { loadName } from "playhouse/storage.js";

const PERSON = "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20a8 6 0 0 1 15 0";
const PROBLEMS = {
  down: "The host does not answer. Trying again…",
  busy: "The host is full. Trying again…",
  locked: "This host needs a password.",
};

const unfinished = new MatchList("Your matches", "Return");
const open = new MatchList("Open matches", "Join", "Nobody is waiting for a player.");
const running = new MatchList("Being played", "Watch", "No match is running.");
const finished = new MatchList("Your recent matches", "Replay");
const problem = h("div", { class: "problem", role: "status" });

const feed = new MatchFeed({
  onProblem(cause) {
    const unlock = { class: "button", onclick: () => feed.unlock(false) };
    const fix = cause === "locked" && h("button", unlock, "Enter password");
    problem.replaceChildren(cause ? h("p", {}, PROBLEMS[cause], fix) : "");
  },
  onMatches(listed, own) {
    if (!site.can_create && listed.length > 0) return location.replace(`/m/${listed[0].match}`);
    const others = listed.filter(({ match }) => !own.some((it) => it.match === match));
    open.show(others.filter(({ free }) => free > 0));
    running.show(others.filter(({ free }) => free === 0));
    unfinished.show(own.filter(({ over }) => !over));
    finished.show(own.filter(({ over }) => over));
  },
});

function nameButton() {
  const name = h("bdi");
  const update = () => name.replaceChildren(loadName() || "Your name");
  update();
  // The form for a match can change the name too.
  document.addEventListener("close", update, { capture: true });
  const onclick = () => askName().then(update);
  const attributes = { class: "button quiet name", title: "Change your name", onclick };
  return h("button", attributes, icon(PERSON), name);
}

/** @type {(title: string, text: string) => HTMLElement} */
function intro(title, text) {
  return h("div", { class: "intro" }, h("h1", {}, title), h("p", { class: "muted" }, text));
}

function serverContent() {
  const invite = h("section", { class: "card" }, h("h2", {}, "Invite others"), sharePanel("/"));
  return [
    unfinished.element,
    intro("Pick a game", "Play the computer, or send a friend a link."),
    h("div", { class: "games" }, site.games.map(gameCard)),
    h("div", { class: "lists" }, open.element, running.element, finished.element),
    invite,
    recordTables(),
  ];
}

/** A host of one match has no lobby, so this shows only while it has none. */
function waitingContent() {
  return [intro("Waiting for a match", "It opens here when the host starts it."), finished.element];
}

await Promise.all(
  ["playhouse/panels.css", "playhouse/lobby/style.css", "playhouse/records/style.css"].map(
    loadStyle,
  ),
);
const content = site.can_create ? serverContent() : waitingContent();
const main = h("main", { class: "lobby" }, problem, content);
document.getElementById("app")?.append(pageHeader(nameButton()), main);
feed.start();
// The Back button may restore the page as it was left, in the middle of creating a match.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
