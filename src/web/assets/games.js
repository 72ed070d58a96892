/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { loadStyle } from "playhouse/dom.js";

/** @type {(name: string) => string} `naval-war` gives "Naval War". */
export function gameTitle(name) {
  return name.replace(/[-_]/g, " ").replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/**
 * How forms offer the agent of this name, such as "Normal" for `greedy#2`.
 * @type {(game: GameInfo | undefined, name: string) => string | undefined}
 */
export function agentLevel(game, name) {
  return new Map(Object.entries(game?.levels ?? {})).get(unnumbered(name));
}

/** @type {(name: string) => string} The host numbers the names of equal agents. */
export const unnumbered = (name) => name.replace(/#\d+$/, "");

/**
 * A game's module with its style applied, or the text board for a game with none.
 * @param {GameInfo} game
 * @returns {Promise<GameModule>}
 */
export async function loadGame({ name, has_module }) {
  const [script, style] = has_module
    ? [`games/${name}/main.js`, `games/${name}/style.css`]
    : ["playhouse/text_board.js", "playhouse/text_board.css"];
  const [module] = await Promise.all([import(script), loadStyle(style)]);
  return module;
}
