// Draws on a canvas in the room's units. Each sprite and label is rendered once for the canvas's
// size, and then copied pixel for pixel.

import { INK } from "games/dungeon/art/shapes.js";
import { ROOM, WALL } from "games/dungeon/geometry.js";

/** @import {Shape, Sprite} from "games/dungeon/types.js" */

const MAX_CACHED = 600;
const FONT = 'system-ui, "Segoe UI", Roboto, sans-serif';

export class Painter {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** Whether the context's transform is to units. Runs of copies are faster without one. */
  #isInUnits = false;
  /** Pixels to a unit. */
  #scale = 1;
  /** @type {Map<string, ImageBitmap>} */
  #cache = new Map();

  /** @param {number} pixels The canvas's width and height. */
  resize(pixels) {
    this.canvas.width = this.canvas.height = pixels;
    this.#scale = pixels / (ROOM + 2 * WALL);
    this.#isInUnits = false;
    this.#cache.clear();
  }

  /** The canvas's context in the room's units, until the next sprite or label. */
  get context() {
    const [context, scale] = [this.#context, this.#scale];
    if (!this.#isInUnits) {
      context.setTransform(scale, 0, 0, scale, WALL * scale, WALL * scale);
      context.lineCap = context.lineJoin = "round";
      context.globalAlpha = 1;
      this.#isInUnits = true;
    }
    return context;
  }

  clear() {
    this.#context.reset();
    this.#isInUnits = false;
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   * @param {{alpha?: number, tint?: string}} [style] `tint` is laid over the whole sprite.
   */
  sprite({ key, reach: [across, down], shapes }, x, y, { alpha = 1, tint = "" } = {}) {
    const image = this.#render(key + tint, 2 * across, 2 * down, (context) => {
      drawShapes(context, shapes());
      if (!tint) return;
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = tint;
      context.fillRect(-across, -down, 2 * across, 2 * down);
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
    const [width, height] = [size * (0.7 * text.length + 0.5), size * 1.4];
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
   * @param {(context: OffscreenCanvasRenderingContext2D) => void} draw Draws around the origin.
   */
  #render(key, width, height, draw) {
    let image = this.#cache.get(key);
    if (image) return image;
    const scale = this.#scale;
    const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    context.lineCap = context.lineJoin = "round";
    draw(context);
    image = canvas.transferToImageBitmap();
    if (this.#cache.size >= MAX_CACHED) this.#cache.clear();
    this.#cache.set(key, image);
    return image;
  }

  /** @type {(image: ImageBitmap, x: number, y: number, alpha: number) => void} */
  #copy(image, x, y, alpha) {
    const context = this.#context;
    const left = Math.round((x + WALL) * this.#scale - image.width / 2);
    const top = Math.round((y + WALL) * this.#scale - image.height / 2);
    if (this.#isInUnits) context.resetTransform();
    this.#isInUnits = false;
    context.globalAlpha = alpha;
    context.drawImage(image, left, top);
  }
}

/**
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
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
