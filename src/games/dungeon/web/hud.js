// The heroes, the boss's health, the map and the time. Each part is rebuilt only when it changes.

import { graveSprite, heroSprite } from "games/dungeon/art/heroes.js";
import { COIN, heartSprite, SKULL, SWORD } from "games/dungeon/art/props.js";
import { toSvg } from "games/dungeon/art/shapes.js";
import { clamp, TICK_MS } from "games/dungeon/geometry.js";
import { drawMap } from "games/dungeon/map.js";
import { formatTime, h } from "playhouse/dom.js";

/** @import {Context, Hero, Sprite, View} from "games/dungeon/types.js" */

/** More than these are shown as a number. */
const MAX_HEARTS = 6;
/** The time left is shown instead of the time played, once it is this short. */
const HURRY_SECONDS = 60;

/** @param {Context} context */
export function createHud(context) {
  const rows = context.players.map(() => h("div", { class: "hero" }));
  const items = rows.map((row, seat) => {
    row.style.setProperty("--seat", `var(--seat-${seat})`);
    return h("li", { "aria-current": seat === context.seat && "true" }, row);
  });
  const party = h("ul", { class: "party", "aria-label": "Heroes" }, items);
  const map = h("div", { class: "map" });
  const place = h("span", { class: "place" });
  const time = h("span", { class: "time muted" });
  const boss = h("div", { class: "boss" });
  const ending = h("div", { class: "ending" });
  /** @type {Map<Element, string>} */
  const shown = new Map();

  /** @type {(element: Element, state: unknown[], build: () => (Node | string)[]) => void} */
  function refresh(element, state, build) {
    const key = state.join();
    if (shown.get(element) !== key) element.replaceChildren(...build());
    shown.set(element, key);
  }

  /** @param {View} view */
  function update(view) {
    for (const hero of view.heroes) {
      const state = [hero.health, hero.max_health, hero.coins, hero.damage, hero.has_left];
      refresh(rows[hero.seat], state, () => heroRow(hero, context));
    }
    refresh(map, [view.depth, view.chart.length], () => [drawMap(view)]);
    refresh(place, [view.depth], () => [`Room ${view.depth + 1} of ${view.rooms}`]);
    const clock = clockOf(view);
    refresh(time, [clock], () => [clock]);
    const bosses = view.room.monsters.filter((monster) => monster.kind === "boss");
    const health = bosses.reduce((sum, each) => sum + each.health, 0);
    const whole = bosses.reduce((sum, each) => sum + each.max_health, 0);
    refresh(boss, [health, whole], () => (whole > 0 ? bossBar(health, whole) : []));
    refresh(ending, [view.phase], () => (view.phase === "playing" ? [] : [endingOf(view)]));
  }

  return { party, progress: [map, h("p", {}, place, " ", time)], overlays: [boss, ending], update };
}

/** @param {Hero} hero */
export function describeHealth({ health, max_health, has_left }) {
  if (has_left) return "Has left";
  return health === 0 ? "Fallen" : `${health / 2} of ${max_health / 2} hearts`;
}

/**
 * @param {Hero} hero
 * @param {Context} context
 */
function heroRow(hero, { players, seat: viewer, options }) {
  const { seat, health, max_health, coins, damage } = hero;
  const count = Math.ceil(max_health / 2);
  const hearts =
    count > MAX_HEARTS
      ? [toSvg(heartSprite(2)), `${health / 2}/${max_health / 2}`]
      : Array.from({ length: count }, (_, at) => toSvg(heartSprite(clamp(health - 2 * at, 0, 2))));
  const bonus = damage - options.hero.shot;
  const tag = players.length > 1 && h("b", {}, seat === viewer ? "You" : seat + 1);
  return [
    h("span", { class: "portrait" }, toSvg(health > 0 ? heroSprite(seat) : graveSprite(seat)), tag),
    h("span", { class: "name" }, players[seat]),
    h(
      "span",
      { class: "hearts", role: "img", "aria-label": describeHealth(hero) },
      hero.has_left ? "Has left" : hearts,
    ),
    h(
      "span",
      { class: "stats" },
      stat(COIN, `Coins: ${coins}`, coins),
      stat(SWORD, `Damage: ${damage}`, damage - bonus, bonus > 0 && h("small", {}, `+${bonus}`)),
    ),
  ];
}

/** @type {(picture: Sprite, label: string, value: number, note?: Node | false) => HTMLElement} */
const stat = (picture, label, value, note) =>
  h("span", { role: "img", "aria-label": label, title: label }, toSvg(picture), value, note);

/** @type {(health: number, whole: number) => Node[]} */
function bossBar(health, whole) {
  const values = { "aria-valuenow": health, "aria-valuemin": 0, "aria-valuemax": whole };
  const bar = h("div", { role: "meter", "aria-label": "The boss's health", ...values });
  bar.style.setProperty("--share", `${(100 * health) / whole}%`);
  return [toSvg(SKULL), bar, h("span", {}, health)];
}

/** @param {View} view */
function clockOf({ tick, ticks_left, phase }) {
  const left = Math.ceil((ticks_left * TICK_MS) / 1000);
  if (left <= HURRY_SECONDS && phase === "playing") return `${left} s left`;
  return formatTime((tick * TICK_MS) / 1000);
}

/** @param {View} view */
function endingOf({ phase, ticks_left }) {
  if (phase === "won") return h("strong", { class: "won" }, "Victory!");
  return h("strong", {}, ticks_left === 0 ? "Out of time" : "Defeat");
}
