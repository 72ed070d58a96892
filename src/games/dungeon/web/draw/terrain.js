// What never changes in a room: its floor, walls, doorways, light and spikes.

import { SKULL, SPIKES } from "games/dungeon/art/props.js";
import { flat, GOLD, line, oval, solid } from "games/dungeon/art/shapes.js";
import { drawShapes } from "games/dungeon/draw/painter.js";
import { CENTRE, ROOM, SIDES, TILE, UNIT, WALL } from "games/dungeon/geometry.js";

/** @import {Painter} from "games/dungeon/draw/painter.js" */
/** @import {RoomKind, Shape, Side, Vector, View} from "games/dungeon/types.js" */

/** @type {Vector[]} */
export const TORCHES = [200, ROOM - 200].flatMap((along) => [
  /** @type {Vector} */ ([along, -38]),
  /** @type {Vector} */ ([along, ROOM + 32]),
]);

const HUES = { start: 218, shop: 28, boss: 335 };
const MONSTER_HUES = [165, 205, 250, 185];

/** @type {Record<RoomKind, Shape[]>} Around the room's centre. */
const EMBLEMS = {
  start: [
    line("#bfe0ff26", 6, oval(0, 0, 130) + oval(0, 0, 108)),
    flat("#bfe0ff1c", "M0-98L20-20 98 0 20 20 0 98-20 20-98 0-20-20Z"),
  ],
  monsters: [],
  shop: [
    solid("#7c2f3c", "M-140-105H140V105H-140Z"),
    line(`${GOLD}99`, 5, "M-122-87H122V87H-122ZM0-60L80 0 0 60-80 0Z"),
  ],
  boss: [
    line("#ff5a6430", 8, oval(0, 0, 230) + oval(0, 0, 200)),
    line("#ff5a6424", 6, "M0-200L141 141-200 0 141-141 0 200-141-141 200 0-141 141Z"),
  ],
};

/**
 * @param {Painter} painter
 * @param {View} view
 */
export function drawTerrain(painter, { room, depth, rooms }) {
  painter.clear();
  const { context } = painter;
  const hue = room.kind === "monsters" ? MONSTER_HUES[depth % 4] : HUES[room.kind];
  const random = seeded(depth);
  /** @type {(lightness: number) => string} */
  const stone = (lightness) => `hsl(${hue} 17% ${lightness + 3.5 * random()}%)`;

  painter.box(stone(17), -WALL, -WALL, ROOM + 2 * WALL, ROOM + 2 * WALL);
  for (let index = 0; index < 81; index++) {
    const [x, y] = [(index % 9) * TILE, Math.floor(index / 9) * TILE];
    painter.box(stone(25 + (index % 2)), x + 2, y + 2, TILE - 4, TILE - 4);
    painter.box("#ffffff0d", x + 2, y + 2, TILE - 4, 4);
    const spot = `M${x + 20 + 40 * random()} ${y + 20 + 40 * random()}`;
    const wear = ["l12 9-3 12 14 9", "h1m14 10h1m-20 9h1", "l-9 14m9-14 15 4"][
      Math.floor(random() * 10)
    ];
    if (wear) drawShapes(context, [line("#0003", 3, spot + wear)]);
  }
  facing(context, "n", () => drawShapes(context, EMBLEMS[room.kind]));
  for (const side of SIDES) {
    facing(context, side, () => {
      drawWall(painter, stone);
      if (side === room.entrance || side === room.exit) drawDoorway(context, stone);
    });
  }
  for (const [x, y] of TORCHES) {
    const glow = context.createRadialGradient(x, y, 0, x, y, 230);
    glow.addColorStop(0, "#ffb04a55");
    glow.addColorStop(0.4, "#ffb04a1a");
    glow.addColorStop(1, "#ffb04a00");
    context.fillStyle = glow;
    context.fillRect(x - 230, y - 230, 460, 460);
    drawShapes(context, [solid("#5b4033", `M${x - 13} ${y + 6}h26l-8 20h-10Z`)]);
  }
  forEachTile(room.floor, (tile, x, y) => tile === "^" && painter.sprite(SPIKES, x, y));
  if (room.exit && depth === rooms - 2) {
    const [x, y] = UNIT[room.exit];
    for (const aside of [-125, 125]) {
      const out = CENTRE + WALL / 2;
      painter.sprite(SKULL, CENTRE + x * out + y * aside, CENTRE + y * out + x * aside);
    }
  }
}

/**
 * @param {string[]} floor
 * @param {(tile: string, x: number, y: number) => void} visit Gets each tile, and its centre.
 */
export function forEachTile(floor, visit) {
  floor.forEach((tiles, row) => {
    for (let column = 0; column < tiles.length; column++) {
      visit(tiles[column], (column + 0.5) * TILE, (row + 0.5) * TILE);
    }
  });
}

/**
 * Draws with the room's centre as the origin, and `side` at the top.
 * @param {CanvasRenderingContext2D} context
 * @param {Side} side
 * @param {() => void} draw
 */
export function facing(context, side, draw) {
  context.save();
  context.translate(CENTRE, CENTRE);
  context.rotate((SIDES.indexOf(side) * Math.PI) / 2);
  draw();
  context.restore();
}

/**
 * @param {Painter} painter
 * @param {(lightness: number) => string} stone
 */
function drawWall(painter, stone) {
  const top = -CENTRE - WALL;
  painter.box(stone(8), top, top, ROOM + WALL, WALL);
  for (let course = 0; course < 3; course++) {
    for (let x = -CENTRE - (course % 2) * 37.5; x < CENTRE; x += 75) {
      const width = Math.min(72, CENTRE - x);
      painter.box(stone(20 + 7 * course), x + 1.5, top + 2 + course * 22, width, 19);
    }
  }
  painter.box(stone(30), top + 4, top + 4, WALL - 8, WALL - 8);
  painter.box(stone(38), top + 14, top + 14, WALL - 28, WALL - 28);
  for (const depth of [8, 18, 32]) painter.box("#0000001c", -CENTRE, -CENTRE, ROOM, depth);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {(lightness: number) => string} stone
 */
function drawDoorway(context, stone) {
  drawShapes(context, [
    solid(stone(52), `M-92 ${-CENTRE}v-36q0-32 40-32h104q40 0 40 32v36Z`),
    solid("#09070d", `M-70 ${-CENTRE}v-30q0-26 32-26h76q32 0 32 26v30Z`),
  ]);
}

/**
 * Numbers from 0 to 1, so that a room looks the same at every visit.
 * @param {number} seed
 */
function seeded(seed) {
  let state = 7919 * (seed + 1);
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
