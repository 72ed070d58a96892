// Draws on a canvas in the room's units. Each sprite and label is rendered once for the canvas's
// size, and then copied pixel for pixel.

import { INK } from "games/dungeon/art/shapes.js";
import { ROOM, WALL } from "games/dungeon/geometry.js";

/** @import {Shape, Sprite} from "games/dungeon/types.js" */

const MAX_CACHED = 600;
const FONT = 'system-ui, "Segoe UI", Roboto, sans-serif';

export class Painter {
  canvas = document.createElement("canvas");
  context = contextOf(this.canvas);
  /** Pixels to a unit. */
  #scale = 1;
  /** @type {Map<string, HTMLCanvasElement>} */
  #cache = new Map();

  /** @param {number} pixels The canvas's width and height. */
  resize(pixels) {
    this.canvas.width = this.canvas.height = pixels;
    const scale = pixels / (ROOM + 2 * WALL);
    this.context.setTransform(scale, 0, 0, scale, WALL * scale, WALL * scale);
    this.context.lineCap = this.context.lineJoin = "round";
    this.#scale = scale;
    this.#cache.clear();
  }

  clear() {
    this.context.clearRect(-WALL, -WALL, ROOM + 2 * WALL, ROOM + 2 * WALL);
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   * @param {{alpha?: number, tint?: string}} [style] `tint` is laid over the whole sprite.
   */
  sprite({ key, reach, shapes }, x, y, { alpha = 1, tint = "" } = {}) {
    const image = this.#render(key + tint, 2 * reach, 2 * reach, (context) => {
      drawShapes(context, shapes());
      if (!tint) return;
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = tint;
      context.fillRect(-reach, -reach, 2 * reach, 2 * reach);
    });
    this.#copy(image, x, y, alpha);
  }

  /**
   * Centred text with an outline.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {{colour: string, size?: number, alpha?: number}} style
   */
  label(text, x, y, { colour, size = 28, alpha = 1 }) {
    const [width, height] = [size * (0.7 * text.length + 1), size * 1.6];
    const image = this.#render(`${text} ${colour} ${size}`, width, height, (context) => {
      context.font = `800 ${size}px ${FONT}`;
      context.textAlign = "center";
      context.textBaseline = "middle";
      context.lineWidth = size / 4;
      context.strokeStyle = INK;
      context.fillStyle = colour;
      context.strokeText(text, 0, 0);
      context.fillText(text, 0, 0);
    });
    this.#copy(image, x, y, alpha);
  }

  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  box(colour, x, y, width, height) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /**
   * @param {string} key
   * @param {number} width
   * @param {number} height
   * @param {(context: CanvasRenderingContext2D) => void} draw Draws around the origin.
   */
  #render(key, width, height, draw) {
    let image = this.#cache.get(key);
    if (image) return image;
    image = document.createElement("canvas");
    image.width = Math.ceil(width * this.#scale);
    image.height = Math.ceil(height * this.#scale);
    const context = contextOf(image);
    context.setTransform(this.#scale, 0, 0, this.#scale, image.width / 2, image.height / 2);
    context.lineCap = context.lineJoin = "round";
    draw(context);
    if (this.#cache.size >= MAX_CACHED) this.#cache.clear();
    this.#cache.set(key, image);
    return image;
  }

  /** @type {(image: HTMLCanvasElement, x: number, y: number, alpha: number) => void} */
  #copy(image, x, y, alpha) {
    const { context } = this;
    const left = Math.round((x + WALL) * this.#scale - image.width / 2);
    const top = Math.round((y + WALL) * this.#scale - image.height / 2);
    context.save();
    context.resetTransform();
    context.globalAlpha = alpha;
    context.drawImage(image, left, top);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape[]} shapes
 */
export function drawShapes(context, shapes) {
  for (const { d, fill, stroke, width } of shapes) {
    const path = new Path2D(d);
    if (fill !== "none") {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (width > 0) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.stroke(path);
    }
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the dungeon needs a canvas; allow it in the browser's settings");
  return context;
}
