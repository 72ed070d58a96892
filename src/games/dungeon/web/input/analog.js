// Turns two sticks' deflections, each at most 1 long, into an input.

import { sideOf } from "games/dungeon/geometry.js";

/** @import {Input, Vector} from "games/dungeon/types.js" */

const DEAD_ZONE = 0.3;
/** Gives each of the eight directions an equal share of the circle. */
const DIAGONAL = Math.sin(Math.PI / 8);

/**
 * @param {Vector} walk
 * @param {Vector} aim
 * @returns {Input}
 */
export function inputOf(walk, aim) {
  const length = Math.hypot(...walk);
  const [x, y] = walk.map((part) =>
    length > DEAD_ZONE && Math.abs(part) > length * DIAGONAL ? Math.sign(part) : 0,
  );
  return { x, y, fire: Math.hypot(...aim) > DEAD_ZONE ? sideOf(aim) : null };
}
