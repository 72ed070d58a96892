// The frame around whatever `/m/ID` shows.

/** @import {Child} from "playhouse/dom.js" */
/** @import {GameInfo} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { pageHeader } from "playhouse/header.js";
import { Messages } from "playhouse/match/messages.js";

export const messages = new Messages();
const heading = h("h1", {}, "Match");
const main = h("main");

/** @type {(content: HTMLElement, game?: GameInfo) => void} */
export function showPage(content, game) {
  if (!main.isConnected) document.getElementById("app")?.append(pageHeader(heading), main);
  heading.textContent = game ? gameTitle(game.name) : "Match";
  heading.className = game ? "match-heading" : "visually-hidden";
  heading.hidden = content.matches(".has-heading");
  main.replaceChildren(content, messages.element);
}

/** @param {string} title */
export function setTitle(title) {
  if (document.title !== `${title} · Playhouse`) document.title = `${title} · Playhouse`;
}

/**
 * Shows a card in the middle of the page, below the game's picture.
 * @param {string} title
 * @param {GameInfo | undefined} game
 * @param {(Child | Child[])[]} content
 */
export function showCard(title, game, ...content) {
  const src = game?.has_module && import.meta.resolve(`games/${game.name}/cover.svg`);
  const body = h("div", {}, h("h2", {}, title), ...content);
  showPage(h("div", { class: "card match-card" }, src && h("img", { src, alt: "" }), body), game);
  setTitle(title);
}

/** @type {(title: string, text: string, action?: HTMLElement) => void} */
export function showNotice(title, text, action) {
  const home = h("a", { class: action ? "button" : "button primary", href: "/" }, "All games");
  showCard(title, undefined, h("p", {}, text), h("div", { class: "toolbar" }, action, home));
}
