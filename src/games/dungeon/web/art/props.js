// Items, shots, obstacles and marks on the floor.

import { COLOURS } from "games/dungeon/art/heroes.js";
import {
  flat,
  GOLD,
  INK,
  limb,
  line,
  oval,
  RED,
  solid,
  sprite,
  VENOM,
  WHITE,
} from "games/dungeon/art/shapes.js";

/** @import {Item, Shape, Shot, Sprite, Vector} from "games/dungeon/types.js" */

const HALF_HEART = "M0 24C-36 0-27-23-12-23Q-4-23 0-14";
const HEART = `${HALF_HEART}Q4-23 12-23C27-23 36 0 0 24Z`;
const CRACKS = ["M-4-40l-6 18 10 12-5 12", "M42 2L22 6 12 20M-5 2l-16 8-6 20M0-10l20-8"];

/** @type {(x: number, y: number, r: number) => Shape[]} */
const coin = (x, y, r) => [solid(GOLD, oval(x, y, r)), line("#b87a14", r / 4, oval(x, y, r / 2))];

/** @param {number} halves How full it is, from 0 to 2. */
export function heartSprite(halves) {
  return sprite(`heart ${halves}`, [29, 27], () => [
    flat("#57506a", HEART),
    ...(halves > 0
      ? [flat(RED, halves > 1 ? HEART : HALF_HEART), line(WHITE, 4, "M-18-9q1-6 6-6")]
      : []),
    line(INK, 3.5, HEART),
  ]);
}

export const COIN = sprite("coin", [21, 21], () => coin(0, 0, 18));

export const SWORD = sprite("sword", [34, 34], () => [
  solid("#dff3ff", "M-13 4L16-26 30-30 26-16-4 13Z"),
  ...limb("#a8683a", 6, "M-11 11L-24 24"),
  ...limb(GOLD, 6, "M-19-1L1 19"),
]);

const PLUS = limb("#6fe39a", 6, "M13 19H31M22 10V28");

/**
 * @param {Item} item
 * @returns {Sprite}
 */
export function itemSprite({ kind, amount }) {
  if (kind === "heart") return heartSprite(amount);
  return sprite(`${kind} ${amount}`, [38, 35], () => {
    if (kind === "damage_up") return [...SWORD.shapes(), ...PLUS];
    if (kind === "health_up") {
      return [line(INK, 15, HEART), line(GOLD, 10, HEART), ...heartSprite(2).shapes(), ...PLUS];
    }
    if (amount < 5) return COIN.shapes();
    if (amount < 10) return [...coin(0, -11, 15), ...coin(-14, 9, 15), ...coin(14, 10, 15)];
    return [
      solid("#b9814a", "M-8-15L-15-30Q0-24 15-30L8-15C34 0 36 29 0 29S-34 0-8-15Z"),
      ...limb(RED, 3, "M-9-15H9"),
      ...coin(0, 9, 11),
    ];
  });
}

export const VENOM_BALL = sprite("venom", [21, 21], () => [
  flat(`${VENOM}38`, oval(0, 0, 21)),
  solid(VENOM, oval(0, 0, 12)),
  flat(WHITE, oval(-3, -3, 4)),
]);

/**
 * A hero's shot is a dart and a monster's is a ball, so that colour is not all that parts them.
 * @param {Shot} shot
 */
export function shotSprite({ seat, velocity }) {
  if (seat === null) return VENOM_BALL;
  const [x, y] = velocity.map(Math.sign);
  const at = turned([x, y]);
  /** @type {(r: number, tail: number) => string} */
  const dart = (r, tail) => `M${at(r + 4, 0)}L${at(0, r)} ${at(-tail, 0)} ${at(0, -r)}Z`;
  return sprite(`dart ${seat} ${x} ${y}`, x ? [47, 15] : [15, 47], () => [
    line(`${COLOURS[seat]}50`, 8, dart(10, 42)),
    flat(COLOURS[seat], dart(10, 42)),
    flat(WHITE, dart(5, 20)),
  ]);
}

/**
 * @param {Vector} direction Each part is -1, 0 or 1.
 * @param {string} colour
 */
export function chevronSprite(direction, colour) {
  const at = turned(direction);
  return sprite(`chevron ${direction} ${colour}`, [23, 23], () =>
    limb(colour, 6, `M${at(-7, -15)}L${at(7, 0)} ${at(-7, 15)}`),
  );
}

/** @param {number} cracks From 0 to 2. */
export function rockSprite(cracks) {
  return sprite(`rock ${cracks}`, [51, 53], () => [
    flat("#0000004d", oval(0, 34, 50, 18)),
    solid("#857f8c", "M-46 26L-44-18-24-42 18-45 43-24 47 24 30 44-28 45Z"),
    flat("#aba5b0", "M-41-17L-23-39 17-42 40-23 28 4-4 12-30 4Z"),
    flat("#655f70", "M28 4L41-21 45 23 29 42-2 43-4 12Z"),
    line("#d5d0d6", 3, "M-33-17L-20-33 2-35"),
    ...CRACKS.slice(0, cracks).map((crack) => line(INK, 3.5, crack)),
  ]);
}

export const SPIKES = sprite("spikes", [49, 51], () => [
  solid("#2b2632", "M-46-44H46V46H-46Z"),
  ...[-24, 24, 0, -24, 24].flatMap((x, index) => {
    const y = [-12, -12, 10, 34, 34][index];
    return [
      solid("#e2e8f2", `M${x - 13} ${y}l13-36 13 36q-13 8-26 0Z`),
      flat("#8f9bb0", `M${x} ${y - 31}l11 30-11 3Z`),
      flat(RED, `M${x} ${y - 33}l5 14h-10Z`),
    ];
  }),
]);

export const PEDESTAL = sprite("pedestal", [39, 30], () => [
  solid("#8b8398", "M-36 0V12a36 15 0 0 0 72 0V0Z"),
  solid("#c9c2d1", oval(0, 0, 36, 15)),
]);

export const SKULL = sprite("skull", [25, 25], () => [
  solid(WHITE, "M-11 21V12C-30 4-24-22 0-22S30 4 11 12V21Z"),
  flat(INK, `${oval(-8, -3, 6) + oval(8, -3, 6)}M0 4l4 8h-8Z`),
]);

/** @param {number} radius */
export function shadowSprite(radius) {
  return sprite(`shadow ${radius}`, [radius, radius / 2.5], () => [
    flat("#0005", oval(0, 0, radius, radius / 2.6)),
  ]);
}

/** @param {number} lean From -1 to 1. */
export function flameSprite(lean) {
  return sprite(`flame ${lean}`, [15, 27], () => [
    flat("#ff8a33", `M${lean * 5}-26C16-8 16 10 0 10S-16-8 ${lean * 5}-26Z`),
    flat("#ffe98a", `M${lean * -2}-11C8-2 8 8 0 8S-8-2 ${lean * -2}-11Z`),
  ]);
}

/**
 * @param {Vector} direction
 * @returns {(ahead: number, aside: number) => string} The point of a shape that faces that way.
 */
function turned(direction) {
  const [x, y] = direction.map((part) => part / (Math.hypot(...direction) || 1));
  return (ahead, aside) => `${ahead * x - aside * y} ${ahead * y + aside * x}`;
}
