// Formats the host's keys and messages for display.

import { h } from "playhouse/dom.js";

/** @type {(text: string) => string} */
export const capitalize = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

/** @type {(name: string) => string} `open-sea` gives "Open sea". */
export const labelOf = (name) => capitalize(name.replace(/[-_]/g, " "));

/** @type {(summary: string) => string} With a capital letter and a full stop. */
export const sentence = (summary) => capitalize(summary).replace(/[^.!?]$/, "$&.");

/** @type {(text: string) => (string | Node)[]} What is between backticks is set as code. */
export function prose(text) {
  const parts = capitalize(text).split("`");
  return parts.map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
