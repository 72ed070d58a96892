// An agent that plays any game, by picking a legal action at random. Start by changing `choose`.
//
// Standard output is for messages alone. Print anything else with `console.error`.

import { createHash } from "node:crypto";
import { stdin } from "node:process";
import { createInterface } from "node:readline";

/** @type {string[]} */
const notes = [];

/**
 * Says why you chose this action, in up to 4 KiB. `playhouse replay` shows it with the move.
 * @param {string} text
 */
function note(text) {
  notes.push(text);
}

/**
 * Returns one of the legal actions.
 * @param {Record<string, any>} view All that this seat may know.
 * @param {string[]} legal
 * @param {() => number} random Use it in place of `Math.random`, so that matches can be repeated.
 * @returns {string}
 */
function choose(view, legal, random) {
  note(`one of ${legal.length} actions, at random`);
  return legal[Math.floor(random() * legal.length)];
}

/**
 * Like `Math.random`, but the same seed gives the same numbers.
 * @param {string} seed
 * @returns {() => number}
 */
function seededRandom(seed) {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

/** @param {object} message */
function send(message) {
  console.log(JSON.stringify(message));
}

let random = Math.random;
send({ type: "hello", protocol: 1 });
for await (const line of createInterface({ input: stdin })) {
  const message = JSON.parse(line);
  if (message.type === "seated") {
    // A new match begins.
    random = seededRandom(message.agent_seed);
  } else if (message.prompt) {
    const action = choose(message.view, message.prompt.legal, random);
    const said = notes.splice(0).join("\n");
    send({ type: "act", id: message.prompt.id, action, note: said || undefined });
  }
}
