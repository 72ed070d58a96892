import {
  flat,
  GOLD,
  INK,
  limb,
  line,
  oval,
  pair,
  RED,
  solid,
  sprite,
  VENOM,
  WHITE,
} from "games/dungeon/art/shapes.js";

/** @import {Monster, Shape, Sprite} from "games/dungeon/types.js" */

export const MONSTER_COLOURS = { spider: "#d1508a", fly: "#45b89c", boss: "#d8404f" };

/** @type {(colour: string, x: number, y: number, rx: number, ry?: number) => Shape} */
const dots = (colour, x, y, rx, ry) =>
  flat(
    colour,
    pair((s) => oval(s * x, y, rx, ry)),
  );

/** @type {(swing: number) => Shape[]} */
function spider(swing) {
  const legs = [0, 1, 2, 3].map((leg) =>
    pair((s) => {
      const y = leg * 12 - 14 + swing * s * (leg % 2 ? 5 : -5);
      const knee = leg % 3 ? 35 : 29;
      return `M${s * 12} ${leg * 4}L${s * knee} ${y - 10}L${s * (knee + 9)} ${y + 8}`;
    }),
  );
  const fangs = pair((s) => `M${s * 3} 23L${s * 5} 35L${s * 12} 21Z`);
  return [
    ...limb("#e9a3c0", 3.5, legs.join("")),
    solid(MONSTER_COLOURS.spider, oval(0, -10, 24, 22)),
    flat("#ffe1ec", "M-7-26H7L2-18 7-10H-7L-2-18Z"),
    solid(WHITE, fangs),
    solid("#8c2f63", oval(0, 11, 19, 15)),
    dots(GOLD, 8, 12, 5.5),
    dots(INK, 7, 13, 2, 3.5),
    dots(GOLD, 4, 2, 2),
  ];
}

/** @type {(swing: number) => Shape[]} */
function fly(swing) {
  const tip = -28 + 14 * swing;
  const wings = pair((s) => `M${s * 8}-10Q${s * 26} ${tip - 22} ${s * 44} ${tip}Q${s * 44} 2 0 0Z`);
  return [
    solid("#dff3ffc8", wings),
    line(INK, 4, "M-12 18l-5 11M12 18l5 11M-5-20l-5-11M5-20l5-11"),
    solid(MONSTER_COLOURS.fly, oval(0, 0, 23)),
    line("#1f6d62", 4, "M-15 13Q0 21 15 13"),
    solid(RED, oval(-12, -4, 11, 12) + oval(12, -4, 11, 12)),
    flat(WHITE, oval(-15, -8, 3.5) + oval(9, -8, 3.5)),
    solid(VENOM, oval(0, 13, 5)),
  ];
}

/** @type {(swing: number, isEnraged: boolean) => Shape[]} */
function boss(swing, isEnraged) {
  const top = -52 + 14 * swing;
  const wings = pair(
    (s) =>
      `M${s * 44}-22L${s * 78} ${top}Q${s * 108} ${top + 24} ${s * 104} ${top + 68}` +
      `q${s * -12}-16 ${s * -23} 2Q${s * 68} 6 ${s * 50} 28Z`,
  );
  const bones = pair((s) => `M${s * 78} ${top + 4}l${s * 3} 62`);
  const horns = pair((s) => `M${s * 20}-50Q${s * 48}-62 ${s * 44}-92Q${s * 74}-64 ${s * 46}-32Z`);
  return [
    solid("#7a2a55", wings),
    line(INK, 3, bones),
    solid("#f1e2c0", horns),
    solid(isEnraged ? "#f5622e" : MONSTER_COLOURS.boss, oval(0, 0, 60, 58)),
    flat("#17131f30", "M-57 12A58 56 0 0 0 57 12Q40 44 0 44T-57 12Z"),
    solid(GOLD, "M-19-52L-23-77-10-67 0-83 10-67 23-77 19-52Q0-57-19-52Z"),
    solid(isEnraged ? GOLD : WHITE, oval(0, -10, 28, 20)),
    solid("#3a1024", "M-36 17Q0 30 36 17Q30 47 0 47T-36 17Z"),
    flat(WHITE, "M-31 20l7 14 6-11 6 10 6-8 6 9 6-9 6 8 6-10 6 11 7-14Q0 30-31 20Z"),
  ];
}

/**
 * @param {Monster} monster
 * @param {number} tick
 * @returns {Sprite}
 */
export function monsterSprite({ kind, id, body, health, max_health }, tick) {
  const isMoving = body.moved.some(Boolean);
  const period = { spider: isMoving ? 1.5 : 9, fly: 1, boss: isMoving ? 2 : 4 }[kind];
  const swing = [0, 1, 0, -1][Math.floor(tick / period + id) % 4];
  if (kind === "spider") return sprite(`spider ${swing}`, [49, 42], () => spider(swing));
  if (kind === "fly") return sprite(`fly ${swing}`, [47, 50], () => fly(swing));
  const isEnraged = 2 * health <= max_health;
  return sprite(`boss ${swing} ${isEnraged}`, [108, 95], () => boss(swing, isEnraged));
}

/**
 * The boss looks where it dashes. Its eye is apart, so that few large sprites are needed.
 * @param {Monster} boss
 */
export function eyeSprite({ velocity }) {
  const [x, y] = velocity.map(Math.sign);
  return sprite(`eye ${x} ${y}`, [38, 45], () => [
    solid(VENOM, oval(x * 11, y * 6 - 10, 12)),
    flat(INK, oval(x * 12, y * 7 - 10, 4, 9)),
    solid("#8f2339", "M-35-42L0-32 35-42 32-26 0-21-32-26Z"),
  ]);
}
