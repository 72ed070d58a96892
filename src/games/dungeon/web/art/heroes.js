// Each seat has its own outline as well as its colour: a knight, a viking, a fox and a wizard.

import {
  flat,
  GOLD,
  INK,
  line,
  oval,
  pair,
  solid,
  sprite,
  WHITE,
} from "games/dungeon/art/shapes.js";
import { UNIT } from "games/dungeon/geometry.js";

/** @import {Shape, Side} from "games/dungeon/types.js" */

export const COLOURS = ["#6aa9ff", "#ff8a62", "#f5d04f", "#c590ff"];
const SKINS = ["#f7cfa6", "#ffd9bd", "#c98d5e", "#8f5d3f"];
const HAIR = ["#aebbcd", "#d9622b", "#f5d04f", "#e8e6f0"];
const STEEL = "#cfd9e6";

/** @type {((colour: string, turn: number) => Shape[])[]} By seat. `turn` shifts what is in front. */
const HEADGEAR = [
  (colour, turn) => [
    solid(colour, `M-4-38Q${-18 - turn}-59 ${-2 * turn}-60Q${18 - turn}-59 4-38Z`),
    solid(STEEL, "M-25-8Q-30-43 0-43T25-8L19-12V-24H-19V-12Z"),
    line(WHITE, 3, "M-17-31Q-13-37-6-38"),
  ],
  (colour) => [
    solid(
      WHITE,
      pair((s) => `M${18 * s}-25Q${42 * s}-28 ${35 * s}-56Q${29 * s}-39 ${14 * s}-37Z`),
    ),
    solid("#97a3b5", "M-23-26Q-21-44 0-44T23-26Z"),
    solid(colour, "M-25-30H25v8H-25Z"),
  ],
  (colour) => [
    solid(
      colour,
      pair((s) => `M${24 * s}-28L${26 * s}-57L${4 * s}-40Z`),
    ),
    flat(
      "#8a5326",
      pair((s) => `M${20 * s}-37L${22 * s}-49L${12 * s}-41Z`),
    ),
    solid(colour, "M-26-5Q-32-43 0-43T26-5Q21-24 8-25L0-20-8-25Q-21-24-26-5Z"),
  ],
  (colour) => [
    solid("#9560dc", oval(0, -29, 33, 8)),
    solid(colour, "M-19-31Q-12-52 2-60Q16-64 25-52Q14-55 12-49L19-31Q0-24-19-31Z"),
    line(GOLD, 4, "M-15-33Q0-28 15-33"),
  ],
];

/**
 * @param {number} seat
 * @param {Side} facing
 * @param {number} stride -1, 0 or 1: which foot is lifted.
 */
export function heroSprite(seat, facing = "s", stride = 0) {
  return sprite(`hero ${seat} ${facing} ${stride}`, [42, 64], () => {
    const colour = COLOURS[seat];
    const [dx, dy] = UNIT[facing];
    const turn = dx * 7;
    const [x, y] = [dx * 31 + dy * 22, 8 + dy * 7];
    const wand = [solid(colour, oval(x, y, 8)), flat(WHITE, oval(x, y, 4))];
    const face = [
      ...(seat === 0 ? [solid(STEEL, `M${turn - 3}-26h6v9l-3 3-3-3Z`)] : []),
      ...(seat === 1
        ? [solid(HAIR[1], `M-21-9Q${turn}-2 21-9Q18 10 ${turn} 14Q-18 10-21-9Z`)]
        : []),
      flat(
        INK,
        pair((s) => oval(turn + 9 * s, -13, 3.2, 4.6)),
      ),
      flat(
        WHITE,
        pair((s) => oval(turn + 9 * s - 1, -15, 1.2)),
      ),
    ];
    return [
      ...(dy < 0 ? wand : []),
      solid(
        "#6b4630",
        pair((s) => oval(s * (10 + stride * dx * 4), 27 - 4 * stride * s, 8, 6)),
      ),
      solid(colour, "M-19 23Q-21 2-12-4H12Q21 2 19 23Q0 29-19 23Z"),
      line("#17131f66", 5, "M-16 16Q0 20 16 16"),
      solid(dy < 0 ? HAIR[seat] : SKINS[seat], oval(0, -16, 23, 20)),
      ...(dy < 0 ? [] : face),
      ...HEADGEAR[seat](colour, turn),
      ...(dy < 0 ? [] : wand),
    ];
  });
}

/** @param {number} seat */
export function graveSprite(seat) {
  return sprite(`grave ${seat}`, [33, 39], () => [
    solid("#aab1c2", "M-23 27V-12Q-23-36 0-36T23-12V27Z"),
    line(INK, 9, "M0-20V10M-10-9H10"),
    line(COLOURS[seat], 5, "M0-20V10M-10-9H10"),
    solid("#7d8598", "M-30 22H30v10H-30Z"),
  ]);
}

/**
 * The ring on the floor under the viewer's own hero.
 * @param {number} seat
 */
export function ringSprite(seat) {
  return sprite(`ring ${seat}`, [41, 20], () => [line(COLOURS[seat], 4, oval(0, 0, 38, 17))]);
}

export const SHIELD = sprite("shield", [56, 56], () => [
  flat("#ffffff22", oval(0, 0, 54)),
  line("#ffffffb0", 3, oval(0, 0, 54)),
  line(WHITE, 5, "M-40-19A44 44 0 0 1-19-40"),
]);
