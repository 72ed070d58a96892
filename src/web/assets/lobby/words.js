// The host's keys and messages, made fit for a page.

import { h } from "playhouse/dom.js";

const ABBREVIATIONS = new Map([
  ["hp", "hit points"],
  ["cols", "columns"],
]);

/** @type {(text: string) => string} */
export const capitalize = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

/** @type {(key: string) => string} `first_click` gives "First click". */
export function labelOf(key) {
  const words = key.split(/[-_.]/).map((word) => ABBREVIATIONS.get(word) ?? word);
  return capitalize(words.join(" "));
}

/** @type {(text: string) => (string | Node)[]} What is between backticks is set as code. */
export function prose(text) {
  const parts = capitalize(text).split("`");
  return parts.map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
