// The small map of the rooms visited, and of the next one.

import { COIN, SKULL } from "games/dungeon/art/props.js";
import { toSvg } from "games/dungeon/art/shapes.js";
import { UNIT } from "games/dungeon/geometry.js";
import { svg } from "playhouse/dom.js";

/** @import {RoomKind, Sprite, View} from "games/dungeon/types.js" */

const STEP = 30;
/** @type {Partial<Record<RoomKind, Sprite>>} */
const SYMBOLS = { shop: COIN, boss: SKULL };

/** @param {View} view */
export function drawMap({ chart, depth }) {
  const places = chart.map((site) => site.place);
  const { place, exit } = chart[chart.length - 1];
  if (exit) places.push([place[0] + UNIT[exit][0], place[1] + UNIT[exit][1]]);
  const points = places.map(([x, y]) => [x * STEP, y * STEP]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    const [min, max] = [Math.min(...along), Math.max(...along)];
    return [min - STEP / 2, max - min + STEP];
  });
  const rooms = points.map(([x, y], index) => {
    const site = chart.at(index);
    const symbol = site && SYMBOLS[site.kind];
    const state = index === depth ? "here" : site ? "visited" : "unknown";
    return svg(
      "g",
      { class: state, transform: `translate(${x} ${y})` },
      svg("rect", { x: -11, y: -11, width: 22, height: 22, rx: 5 }),
      symbol && svg("svg", { x: -8, y: -8, width: 16, height: 16 }, toSvg(symbol)),
      !symbol && index === depth && svg("circle", { r: 4 }),
      !site && svg("text", { y: 5 }, "?"),
    );
  });
  const viewBox = `${left} ${top} ${width} ${height}`;
  const frame = { viewBox, width: width * 1.3, height: height * 1.3, "aria-hidden": "true" };
  return svg("svg", frame, svg("polyline", { points: points.join(" ") }), rooms);
}
