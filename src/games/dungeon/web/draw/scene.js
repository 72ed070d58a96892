// Everything in a room that moves or changes. Its animations run on the match's ticks, so they
// stop in a pause and follow a replay's speed.

import { COLOURS, graveSprite, heroSprite, ringSprite, SHIELD } from "games/dungeon/art/heroes.js";
import { eyeSprite, monsterSprite } from "games/dungeon/art/monsters.js";
import * as props from "games/dungeon/art/props.js";
import { GOLD, INK, RED, WHITE } from "games/dungeon/art/shapes.js";
import { facing, forEachTile, TORCHES } from "games/dungeon/draw/terrain.js";
import { CENTRE, clamp, positionOf, ROOM, UNIT } from "games/dungeon/geometry.js";

/** @import {Effects} from "games/dungeon/draw/effects.js" */
/** @import {Painter} from "games/dungeon/draw/painter.js" */
/** @import {Context, Hero, Item, Monster, Vector, View} from "games/dungeon/types.js" */

/**
 * @typedef {object} Scene
 * @property {Painter} painter
 * @property {Context} context
 * @property {Effects} effects
 * @property {View} view
 * @property {number} behind How far the moment drawn is before the view, from 0 to 1 tick.
 * @property {number} clock The ticks that drive decoration. It stays at 0 under reduced motion.
 */

const GATE_TICKS = 10;
/** A monster shows its next shot for this many ticks. */
const AIM_TICKS = 14;
const ITEM_NAMES = { heart: "Heal", coins: "", health_up: "Health up", damage_up: "Damage up" };

/** @param {Scene} scene */
export function drawScene(scene) {
  const { painter, view, behind, context } = scene;
  const { room } = view;
  drawFixtures(scene);
  for (const monster of room.monsters) drawDashWarning(scene, monster);
  for (const item of room.items) drawItem(scene, item);
  // What is lower is in front, but nothing hides the viewer's own hero.
  /** @type {(figure: Hero | Monster) => number} */
  const layer = (it) => ("seat" in it && it.seat === context.seat ? Infinity : it.body.at[1]);
  const figures = [...view.heroes.filter((hero) => !hero.has_left), ...room.monsters];
  figures.sort((a, b) => layer(a) - layer(b));
  const heroes = figures.filter((figure) => "seat" in figure);
  for (const figure of figures) {
    if ("seat" in figure) drawHero(scene, figure);
    else drawMonster(scene, figure);
  }
  for (const shot of view.shots) {
    painter.sprite(props.shotSprite(shot), ...positionOf(shot.body, behind));
  }
  for (const { seat, body } of view.heroes.length > 1 ? heroes : []) {
    const [x, y] = positionOf(body, behind);
    const tag = seat === context.seat ? "You" : String(seat + 1);
    painter.label(tag, x, Math.max(y - 80, -50), { colour: COLOURS[seat], size: 32 });
  }
}

/**
 * Torches, gates and rocks.
 * @param {Scene} scene
 */
function drawFixtures({ painter, view, behind, clock, context }) {
  const { room } = view;
  TORCHES.forEach(([x, y], index) => {
    painter.sprite(props.flameSprite([0, 1, 0, -1][Math.floor(clock / 5 + index) % 4]), x, y);
  });
  const isFight = room.kind === "monsters" || room.kind === "boss";
  const lifted = isFight ? clamp((view.quiet - behind) / GATE_TICKS, 0, 1) : 1;
  for (const side of [room.entrance, room.exit]) {
    if (!side || lifted === 1) continue;
    facing(painter.context, side, () => {
      const length = 50 * (1 - lifted);
      for (let x = -54; x < 50; x += 20) painter.box("#a9b3c4", x, -CENTRE - 50, 8, length);
      painter.box("#7a8496", -64, -CENTRE - 50 + length / 2, 128, 8);
    });
  }
  if (room.exit && lifted === 1) {
    const [x, y] = UNIT[room.exit];
    const out = CENTRE + 22 + 6 * Math.sin(clock / 5);
    painter.sprite(props.chevronSprite([x, y], GOLD), CENTRE + x * out, CENTRE + y * out);
  }
  forEachTile(room.floor, (tile, x, y) => {
    if (!Number(tile)) return;
    const wear = 1 - Number(tile) / context.options.rock_shots;
    painter.sprite(props.rockSprite(Math.ceil(2 * wear)), x, y);
  });
}

/**
 * Arrows on the floor, which get brighter as the dash nears.
 * @param {Scene} scene
 * @param {Monster} monster
 */
function drawDashWarning({ painter, behind }, { body, rest, velocity }) {
  const speed = Math.hypot(...velocity);
  if (rest === 0 || speed === 0) return;
  const [x, y] = positionOf(body, behind);
  const direction = /** @type {Vector} */ (velocity.map(Math.sign));
  const chevron = props.chevronSprite(direction, rest < 10 ? WHITE : "#ff7a70");
  for (let step = 0; step < 3; step++) {
    const ticks = (body.radius / 8 + 26 + 28 * step) / speed;
    const alpha = clamp(1.7 - rest / 25 - step / 4, 0.3, 1);
    painter.sprite(chevron, x + velocity[0] * ticks, y + velocity[1] * ticks, { alpha });
  }
}

/**
 * @param {Scene} scene
 * @param {Item} item
 */
function drawItem({ painter, view, clock, context }, item) {
  const [x, y] = positionOf(item.body);
  const isSold = view.room.kind === "shop";
  painter.sprite(isSold ? props.PEDESTAL : props.shadowSprite(24), x, y + (isSold ? 18 : 30));
  painter.sprite(props.itemSprite(item), x, y - 10 + 4 * Math.sin(clock / 8 + x));
  if (!isSold) return;
  const isTooDear = context.seat !== null && view.heroes[context.seat].coins < item.price;
  const price = String(item.price);
  painter.label(ITEM_NAMES[item.kind], x, y - 62, { colour: WHITE, size: 26 });
  painter.sprite(props.COIN, x - 6 - 9 * price.length, y + 66);
  painter.label(price, x + 19, y + 68, { colour: isTooDear ? "#ff8f8f" : GOLD, size: 32 });
}

/**
 * @param {Scene} scene
 * @param {Hero} hero
 */
function drawHero({ painter, view, behind, clock, context, effects }, hero) {
  const { seat, body, safe } = hero;
  const [x, y] = positionOf(body, behind);
  painter.sprite(props.shadowSprite(28), x, y + 29);
  if (seat === context.seat && view.heroes.length > 1) painter.sprite(ringSprite(seat), x, y + 27);
  if (hero.health === 0) {
    painter.sprite(graveSprite(seat), x, y);
    return;
  }
  const gait = body.moved.some(Boolean) ? Math.sin(clock * 0.6) : 0;
  const bob = gait ? -4 * Math.abs(gait) : Math.sin(clock / 9);
  const tint = effects.isFlashing(`hero ${seat}`) ? `${RED}c0` : "";
  painter.sprite(heroSprite(seat, effects.facingOf(hero), Math.round(gait)), x, y + bob, { tint });
  if (safe > 0) painter.sprite(SHIELD, x, y - 10, { alpha: clamp(safe / 30, 0.2, 1) });
}

/**
 * @param {Scene} scene
 * @param {Monster} monster
 */
function drawMonster({ painter, view, behind, clock, effects }, monster) {
  const { id, kind, body, health, max_health, reload } = monster;
  const [x, y] = positionOf(body, behind);
  const radius = body.radius / 10;
  const isFrozen = view.pause > 0;
  const ticks = isFrozen ? 0 : clock;
  const isFlying = kind !== "spider";
  const lift = isFlying ? 6 + 4 * Math.sin(ticks / 6 + id) : 0;
  let tint = isFrozen ? "#a8dcff90" : "";
  if (effects.isFlashing(`monster ${id}`)) tint = "#ffffff90";
  painter.sprite(props.shadowSprite(radius), x, y + radius * (isFlying ? 1.15 : 0.8));
  painter.sprite(monsterSprite(monster, ticks), x, y - lift, { tint });
  if (kind === "boss") painter.sprite(eyeSprite(monster), x, y - lift, { tint });
  if (reload !== null && reload < AIM_TICKS && !isFrozen) {
    const alpha = 1 - reload / AIM_TICKS;
    painter.sprite(props.VENOM_BALL, x, y - lift + radius * 0.55, { alpha });
  }
  if (kind !== "boss" && health < max_health) {
    const top = Math.min(y + radius + 14, ROOM);
    painter.box(INK, x - 25, top, 50, 11);
    painter.box(RED, x - 22, top + 3, (44 * health) / max_health, 5);
  }
}
