// What events leave on the screen for a moment. It runs on the wall clock, so that the last
// effects of a match finish after its last tick.

import { COLOURS } from "games/dungeon/art/heroes.js";
import { MONSTER_COLOURS } from "games/dungeon/art/monsters.js";
import { GOLD, RED, VENOM, WHITE } from "games/dungeon/art/shapes.js";
import { CENTRE, clamp, positionOf, ROOM, sideOf, TILE } from "games/dungeon/geometry.js";

/** @import {Painter} from "games/dungeon/draw/painter.js" */
/** @import {Event, Frame, Hero, Item, Shot, Side, Vector, View} from "games/dungeon/types.js" */

/**
 * @typedef {object} Effect
 * @property {number} start
 * @property {number} ms
 * @property {(painter: Painter, progress: number) => void} [draw]
 * @property {string} [flash] The figure that it lights up.
 */

const MAX_EFFECTS = 80;
const GOLDEN_ANGLE = 2.4;

/** @type {Record<Item["kind"], (amount: number) => string>} */
const GAINS = {
  heart: (amount) => (amount === 1 ? "+½ heart" : "+1 heart"),
  coins: (amount) => (amount === 1 ? "+1 coin" : `+${amount} coins`),
  health_up: () => "Health up!",
  damage_up: () => "Damage up!",
};

export class Effects {
  /** @type {Effect[]} */
  #effects = [];
  /** @type {Side[]} By seat. */
  #facings = [];
  #now = 0;
  /** Under reduced motion nothing flies about, and words stay in place. */
  isCalm = false;

  get isIdle() {
    return this.#effects.length === 0;
  }

  clear() {
    this.#effects = [];
    this.#facings = [];
  }

  /** @param {number} now */
  advance(now) {
    this.#now = now;
    this.#effects = this.#effects.filter(({ start, ms }) => now < start + ms).slice(-MAX_EFFECTS);
  }

  /** @param {string} figure Such as `hero 0` or `monster 3`. */
  isFlashing(figure) {
    return this.#effects.some(({ flash }) => flash === figure);
  }

  /** @param {Hero} hero */
  facingOf({ seat, body }) {
    return this.#facings[seat] ?? sideOf(body.moved) ?? "s";
  }

  /**
   * @param {View} before
   * @param {Frame} frame The one that follows it.
   */
  add(before, { view, events }) {
    if (view.depth !== before.depth) {
      this.clear();
      return;
    }
    for (const { seat, body, reload } of view.heroes) {
      const hasFired = reload > before.heroes[seat].reload;
      const shot = hasFired && view.shots.findLast((each) => each.seat === seat);
      const side = shot ? sideOf(shot.velocity) : reload === 0 && sideOf(body.moved);
      if (side) this.#facings[seat] = side;
    }
    for (const shot of view.tick > before.tick ? before.shots : []) {
      if (view.shots.some((next) => continues(shot, next))) continue;
      const colour = shot.seat === null ? VENOM : COLOURS[shot.seat];
      this.#burst(positionOf({ ...shot.body, moved: shot.velocity }, -0.5), colour, 5, 34);
    }
    for (const event of events) this.#addEvent(event, view);
  }

  /** @param {Painter} painter */
  draw(painter) {
    for (const { start, ms, draw } of this.#effects) draw?.(painter, (this.#now - start) / ms);
  }

  /**
   * @param {Event} event
   * @param {View} view
   */
  #addEvent(event, view) {
    const at = "seat" in event ? positionOf(view.heroes[event.seat].body) : null;
    if (event.type === "struck") {
      const { id, kind, body, health } = event.monster;
      this.#start(90, { flash: `monster ${id}` });
      if (health > 0) return;
      const size = body.radius / 300;
      this.#burst(positionOf(body), MONSTER_COLOURS[kind], 16 * size, 95 * size * size);
      this.#ring(positionOf(body), WHITE, 70 * size * size);
    } else if (event.type === "broke") {
      const [row, column] = event.cell;
      this.#burst([(column + 0.5) * TILE, (row + 0.5) * TILE], "#aba5b0", 14, 85);
    } else if (event.type === "cleared" && view.phase === "playing") {
      this.#ring([CENTRE, CENTRE], GOLD, 160);
      this.#words([CENTRE, 2.5 * TILE], "Room cleared", GOLD, 52);
    } else if (event.type === "hurt" && at) {
      this.#start(220, { flash: `hero ${event.seat}` });
      this.#burst(at, RED, event.health > 0 ? 10 : 26, event.health > 0 ? 75 : 140);
    } else if (event.type === "revived" && at) {
      this.#ring(at, COLOURS[event.seat], 110);
      this.#words(at, "Revived", COLOURS[event.seat]);
    } else if (event.type === "took" && at) {
      this.#burst(at, GOLD, 10, 70);
      this.#words(at, GAINS[event.item.kind](event.item.amount), WHITE);
    }
  }

  /** @type {(ms: number, effect: Pick<Effect, "draw" | "flash">) => void} */
  #start(ms, effect) {
    this.#effects.push({ start: this.#now, ms, ...effect });
  }

  /** @type {(at: Vector, colour: string, count: number, reach: number) => void} */
  #burst([x, y], colour, count, reach) {
    if (this.isCalm) return;
    this.#start(160 + 4 * reach, {
      draw(painter, progress) {
        for (let index = 0; index < count; index++) {
          const angle = x + index * GOLDEN_ANGLE;
          const distance = reach * easeOut(progress) * (1 - (index % 4) / 5);
          const size = (7 + Math.sqrt(reach)) * (1 - progress);
          const left = x + Math.cos(angle) * distance - size / 2;
          const top = y + Math.sin(angle) * distance - size / 2;
          painter.box(index % 5 ? colour : WHITE, left, top, size, size);
        }
      },
    });
  }

  /** @type {(at: Vector, colour: string, reach: number) => void} */
  #ring([x, y], colour, reach) {
    if (this.isCalm) return;
    this.#start(200 + 2 * reach, {
      draw({ context }, progress) {
        context.strokeStyle = colour;
        context.lineWidth = 12 * (1 - progress);
        context.beginPath();
        context.arc(x, y, reach * easeOut(progress), 0, 2 * Math.PI);
        context.stroke();
      },
    });
  }

  /** @type {(at: Vector, text: string, colour: string, size?: number) => void} */
  #words([x, y], text, colour, size = 32) {
    const rise = this.isCalm ? 0 : 40;
    this.#start(1200, {
      draw(painter, progress) {
        const style = { colour, size, alpha: Math.min(1, 4 * (1 - progress)) };
        const top = Math.max(y - 110, 0) - rise * easeOut(progress);
        painter.label(text, clamp(x, 50, ROOM - 50), top, style);
      },
    });
  }
}

/** @type {(progress: number) => number} */
const easeOut = (progress) => 1 - (1 - progress) ** 3;

/** @type {(shot: Shot, next: Shot) => boolean} Shots have no ids. */
const continues = (shot, { body }) =>
  shot.body.at.every((part, axis) => part + body.moved[axis] === body.at[axis]);
