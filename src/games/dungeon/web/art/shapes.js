// What all art is made of. The same shapes are drawn on the canvas and, as SVG, around it.

import { svg } from "playhouse/dom.js";

/** @import {Shape, Sprite, Vector} from "games/dungeon/types.js" */

export const INK = "#17131f";
export const WHITE = "#fff8ea";
export const GOLD = "#ffcf4d";
export const RED = "#f2495c";
export const VENOM = "#b6f542";

/** @type {(fill: string, d: string) => Shape} */
export const solid = (fill, d) => ({ d, fill, stroke: INK, width: 3.5 });

/** @type {(fill: string, d: string) => Shape} */
export const flat = (fill, d) => ({ d, fill, stroke: "none", width: 0 });

/** @type {(stroke: string, width: number, d: string) => Shape} */
export const line = (stroke, width, d) => ({ d, fill: "none", stroke, width });

/** @type {(colour: string, width: number, d: string) => Shape[]} A line with an outline. */
export const limb = (colour, width, d) => [line(INK, width + 5, d), line(colour, width, d)];

/** @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;

/** @type {(path: (sign: number) => string) => string} A path on the left and on the right. */
export const pair = (path) => path(-1) + path(1);

/** @type {(key: string, reach: Vector, shapes: () => Shape[]) => Sprite} */
export const sprite = (key, reach, shapes) => ({ key, reach, shapes });

/** @type {Map<string, SVGElement>} */
const elements = new Map();

/**
 * @param {Sprite} picture
 * @returns {SVGElement}
 */
export function toSvg(picture) {
  const element = elements.get(picture.key) ?? buildSvg(picture);
  elements.set(picture.key, element);
  return /** @type {SVGElement} */ (element.cloneNode(true));
}

/** @param {Sprite} picture */
function buildSvg({ reach, shapes }) {
  const half = Math.max(...reach);
  const viewBox = `${-half} ${-half} ${2 * half} ${2 * half}`;
  const paths = shapes().map(({ width, ...rest }) =>
    svg("path", { ...rest, "stroke-width": width }),
  );
  return svg("svg", { viewBox, class: "sprite", "aria-hidden": "true" }, paths);
}
