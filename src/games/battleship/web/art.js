// The drawings of ships, seen from above with the bow to the right. A cell is 100 units wide.

import { svg } from "playhouse/dom.js";

/** @import {Ship, ShipKind} from "games/battleship/types.js" */

/** @param {ShipKind} kind */
export function drawShip({ name, length }) {
  const width = 100 * length;
  const draw = name === "carrier" ? carrier : name === "submarine" ? submarine : warship;
  const attributes = { viewBox: `0 0 ${width} 100`, class: "ship-art", "aria-hidden": "true" };
  return svg("svg", attributes, draw(width));
}

/**
 * Lays an element of class `ship` over the ship's cells.
 * @param {HTMLElement} element
 * @param {Ship} ship Its row and column may be fractions.
 */
export function positionShip(element, { row, column, length, isVertical }) {
  element.style.setProperty("--row", String(row));
  element.style.setProperty("--column", String(column));
  element.style.setProperty("--length", String(length));
  element.classList.toggle("is-vertical", isVertical);
}

function carrier() {
  return [
    path("hull", "M12 24h370q82 4 112 26-30 22-112 26H12q-7-26 0-52z"),
    path("runway", "M18 22h62l22-12h210l26 14 122 8v36l-112 8-22 14H120L98 78H18z"),
    path("marking", "M34 46h412"),
    aircraft(146, 73),
    aircraft(330, 45),
    box("cabin", 208, 66, 92, 22),
    box("gun", 232, 72, 34, 10),
  ];
}

function submarine() {
  return [
    path("hull", "M12 24h14l22 26-22 26H12l6-26zM222 16h12l8 34-8 34h-12z"),
    path("runway", "M14 50q44-27 104-27h134c54 0 54 54 0 54H118Q58 77 14 50z"),
    path("marking", "M66 50h64"),
    box("cabin", 142, 37, 70, 26, 13),
    svg("circle", { class: "gun", cx: 192, cy: 50, r: 6 }),
    svg("circle", { class: "deck", cx: 250, cy: 50, r: 7 }),
  ];
}

/** @param {number} width */
function warship(width) {
  const bow = Math.min(105, width * 0.42);
  /** @param {number} inset */
  const outline = (inset) => {
    const [stern, tip, top] = [14 + inset, width - 5 - 2.2 * inset, 17 + inset];
    const sides = `H${width - bow}Q${tip - bow / 4} ${top + 4} ${tip} 50`;
    const back = `Q${tip - bow / 4} ${96 - top} ${width - bow} ${100 - top}H${stern}`;
    return `M${stern} ${top}${sides}${back}Q${stern - 14} 50 ${stern} ${top}z`;
  };
  const parts = [path("hull", outline(0)), path("deck", outline(8))];
  if (width === 100) return [...parts, box("cabin", 30, 37, 28, 26)];
  if (width === 200) return [...parts, ...bridge(40, 62), turret(130, 1)];

  const turrets = Math.floor(width / 200);
  const spacing = width > 400 ? 62 : 52;
  const start = 34 + spacing * turrets;
  for (let index = 0; index < turrets; index++) {
    parts.push(turret(58 + spacing * index, -1), turret(width - 76 - spacing * index, 1));
  }
  return [...parts, ...bridge(start, width - 2 * start - 18)];
}

/**
 * @param {number} x
 * @param {number} width
 */
function bridge(x, width) {
  const funnels = Array.from({ length: Math.ceil(width / 90) }, (_, index) =>
    box("gun", x + 12 + (index * (width - 40)) / Math.ceil(width / 90), 42, 20, 16, 8),
  );
  return [
    box("cabin", x, 32, width, 36, 9),
    ...funnels,
    box("glass", x + width - 16, 38, 8, 24, 3),
  ];
}

/**
 * @param {number} x
 * @param {1 | -1} direction
 */
function turret(x, direction) {
  const shape = "M-14-9q0-5 5-5H6l8 6h18v5H14v6h18v5H14l-8 6H-9q-5 0-5-5z";
  return path("gun", shape, `translate(${x} 50) scale(${direction} 1)`);
}

/**
 * @param {number} x
 * @param {number} y
 */
function aircraft(x, y) {
  const shape = "m22 0-15-4-13-12h-5l4 12-6 1-5-5h-3l2 8-2 8h3l5-5 6 1-4 12h5L7 4z";
  return path("aircraft", shape, `translate(${x} ${y})`);
}

/**
 * @param {string} part
 * @param {string} d
 * @param {string} [transform]
 */
function path(part, d, transform) {
  return svg("path", { class: part, d, transform });
}

/**
 * @param {string} part
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function box(part, x, y, width, height, rx = 5) {
  return svg("rect", { class: part, x, y, width, height, rx });
}
