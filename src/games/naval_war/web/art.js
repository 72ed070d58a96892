// The drawings. A cell is 100 units square, and each of its levels is 100 by 50.

import { svg } from "playhouse/dom.js";

/** @import {Kind, ShipRef} from "games/naval-war/types.js" */

/** Side views with the bow on the right, as classes and paths from back to front. */
const SHIPS = {
  destroyer: [
    ["rigging", "M55 16V4M51 8h8M75 22l11-4M22 25l-9-3"],
    ["cabin", "M30 29v-7h17v-7h13l3 7h2v7zM68 28l1-7h7l3 7zM19 30l1-6h6l2 6z"],
    ["hull", "M35 22l-1-9h8l2 9zM6 29h54l36-4-11 14H11z"],
    ["glass", "M50 17.5h9l1.2 3H50z"],
    ["shade", "M9.3 35h78.4l-3 3.5H11.3z"],
  ],
  submarine: [
    ["rigging", "M57 12V5h5M52 12V8"],
    ["hull", "M10 29l-2-11h5l8 8v6l-8 8H8zM44 22l3-11h14l2 11z"],
    ["hull", "M7 29c12-6 22-9 36-9h34c10 0 16 4 16 9s-6 9-16 9H43c-14 0-24-3-36-9z"],
    ["shade", "M16 32.5h75c-3 3.5-8 5-14 5H43c-10 0-19-2-27-5z"],
    ["portholes", "M46 27.5h0M56 27.5h0M66 27.5h0"],
  ],
  trawler: [
    ["rigging", "M47 28V5M47 25L27 9 47 6l15 7M65 14V9"],
    ["net", "M27 9l-7 13q7 8 14 0zM23 17l8 8M31 17l-8 8"],
    ["cabin", "M54 28V15h16l2 13z"],
    ["hull", "M52 12.5h20v3H52zM20 28q38 3 66-7-2 12-11 18H27q-6-4-7-11z"],
    ["glass", "M57 18h4.5v4.5H57zM64 18h4.5l.6 4.5H64z"],
    ["shade", "M23.5 35h56l-4.7 3.5H27z"],
  ],
};

/** Each team's shape, around the origin: a circle, a square and a diamond. */
const TEAM_SHAPES = [
  "M-10 0a10 10 0 1 0 20 0 10 10 0 1 0-20 0",
  "M-9.5-9h19v18h-19z",
  "M0-12L13 0 0 12-13 0z",
];

/** What is drawn on the disc in a ship's corner, around the origin. @type {Record<string, string>} */
const SIGNS = {
  attack: "M-5 0a5 5 0 1 0 10 0 5 5 0 1 0-10 0M0-8v5M0 8V3M-8 0h5M8 0H3",
  capture: "M3-7V3a4 4 0 0 1-8 0v-3l3 2",
  acted: "M-4 0l3 3 5-6",
};

export const ICONS = {
  next: "M5 12h14M13 6l6 6-6 6",
  fish: "M2 7l4 5-4 5M6 12c4-7 12-7 16 0-4 7-12 7-16 0zM17 11h0",
  repair: "M14 4a5 5 0 0 0-4 7l-7 7 3 3 7-7a5 5 0 0 0 7-6l-3 3-3-1-1-3 3-3z",
  end: "M4 13l5 5L20 7",
  random: "M4 4h16v16H4zM8.5 8.5h0M12 12h0M15.5 15.5h0",
  zoom: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M15 15l6 6M7.5 10h5M10 7.5v5",
};

/** @param {Kind} kind */
export function drawShip(kind) {
  const parts = SHIPS[kind].map(([name, d]) => svg("path", { class: name, d }));
  return svg("g", { class: `naval-art ${kind}` }, parts);
}

/** A box around one level of a cell. @param {string} name Its class. */
export function drawLevel(name) {
  return svg("rect", { class: name, x: 3, y: 2.5, width: 94, height: 46, rx: 6 });
}

/** A sign in a ship's corner, or else the dot on a free place. @param {string} name */
export function drawSign(name) {
  const d = SIGNS[name];
  if (!d) return svg("circle", { class: "naval-dot", cx: 50, cy: 27, r: 7 });
  const disc = svg("circle", { r: name === "acted" ? 8 : 11 });
  const attributes = { class: `naval-sign ${name}`, transform: "translate(86 13)" };
  return svg("g", attributes, disc, svg("path", { d }));
}

/** @param {number} seat */
export function drawTeamShape(seat) {
  return svg("path", { class: "naval-shape", d: TEAM_SHAPES[seat] });
}

/** @param {ShipRef} ship */
export function shipIcon({ kind, seat }) {
  const attributes = { viewBox: "2 0 96 42", "data-team": seat, "aria-hidden": "true" };
  return svg("svg", { class: "naval-ship-icon", ...attributes }, drawShip(kind));
}

/** @param {number} seat */
export function teamIcon(seat) {
  const attributes = { viewBox: "-14 -14 28 28", "data-team": seat, "aria-hidden": "true" };
  return svg("svg", { class: "naval-team-icon", ...attributes }, drawTeamShape(seat));
}
