// The page of a replay that needs no host: a saved one, or one of an arena's site.

/** @import {Replay} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { pageHeader } from "playhouse/header.js";
import { mountReplay } from "playhouse/replay/viewer.js";

const main = h("main");
const index = document.querySelector("link[rel=index]")?.getAttribute("href");
const standings = index && h("a", { class: "button quiet", href: index }, "Standings");
document.getElementById("app")?.append(pageHeader(standings), main);
try {
  const source = document.getElementById("replay");
  /** @type {Replay} */
  const replay = JSON.parse(source?.textContent ?? "");
  // The text of a long match takes many megabytes.
  source?.remove();
  document.title = `${gameTitle(replay.game.name)}: ${replay.players.join(", ")} · Playhouse`;
  await mountReplay(main, replay);
} catch (error) {
  const text =
    "This replay cannot be shown. Save it again with `playhouse replay FILE --html OUT`.";
  main.replaceChildren(h("p", { role: "alert" }, text));
  throw error;
}
