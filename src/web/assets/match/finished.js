import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { setTitle, showNotice, showPage } from "playhouse/match/page.js";
import { forgetMatch, loadMatch, loadPassword, saveMatch } from "playhouse/storage.js";

/**
 * Shows the replay of a match, or why there is none.
 * @param {string} id
 * @param {boolean} isKnown Whether the host still has the match.
 */
export async function showFinished(id, isKnown) {
  const headers = { "Playhouse-Password": encodeURIComponent(loadPassword()) };
  const response = await fetch(`/m/${id}/replay.json`, { headers });
  if (response.status === 404 && !isKnown) {
    forgetMatch(id);
    const why = "The link may be incomplete, or the match expired before everyone came.";
    return showNotice("No such match", `${why} Ask for a new link, or start a game yourself.`);
  }
  if (!response.ok) {
    const back = location.search
      ? h("a", { class: "button", href: `/m/${id}` }, "Open the match")
      : undefined;
    return showNotice("No replay", await response.text(), back);
  }
  const [replay, { mountReplay }] = await Promise.all([
    response.json(),
    import("playhouse/replay/viewer.js"),
  ]);
  const stored = loadMatch(id);
  if (stored && !stored.isOver) saveMatch(id, { isOver: true });
  const root = h("div", { class: "has-heading" });
  showPage(root);
  setTitle(`Replay · ${gameTitle(replay.game.name)}`);
  await mountReplay(root, replay);
}
