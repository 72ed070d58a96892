/** @import {GameInfo, GameModule} from "playhouse/types.js" */
import { loadStyle } from "playhouse/dom.js";

/** @type {(name: string) => string} `naval-war` gives "Naval War". */
export function gameTitle(name) {
  return name.replace(/[-_]/g, " ").replace(/\b\w/g, (letter) => letter.toUpperCase());
}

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
