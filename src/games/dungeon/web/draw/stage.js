// The room on the screen: a canvas for the terrain, under one that is drawn at the display's rate.

import { Effects } from "games/dungeon/draw/effects.js";
import { Painter } from "games/dungeon/draw/painter.js";
import { drawScene } from "games/dungeon/draw/scene.js";
import { drawTerrain } from "games/dungeon/draw/terrain.js";
import { clamp } from "games/dungeon/geometry.js";
import { Timeline } from "games/dungeon/timeline.js";
import { h } from "playhouse/dom.js";

/** @import {Context, Frame, View} from "games/dungeon/types.js" */

/** The time to draw a frame grows with its pixels, and the art gains little from more. */
const MAX_PIXELS = 1000;
const SHAKE = { translate: ["0 0", "-0.9% 0.5%", "0.7% -0.5%", "-0.4% 0.2%", "0 0"] };

export class Stage {
  #terrain = new Painter();
  #painter = new Painter();
  #timeline = new Timeline();
  #effects = new Effects();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #observer = new ResizeObserver(() => this.#resize());
  #context;
  #onView;
  /** @type {View | null} */
  #view = null;
  /** The room on the terrain's canvas. */
  #depth = -1;
  #pixelRatio = 0;
  #request = 0;
  element = h("div", { class: "room", role: "img" }, this.#terrain.canvas, this.#painter.canvas);

  /**
   * @param {Context} context
   * @param {(view: View) => void} onView Gets each view that is drawn.
   */
  constructor(context, onView) {
    this.#context = context;
    this.#onView = onView;
    this.#observer.observe(this.element);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isAnimated
   */
  show(frame, isAnimated) {
    if (isAnimated && this.#view) this.#timeline.push(frame, performance.now());
    else {
      this.#timeline.jump(frame);
      this.#effects.clear();
      this.#view = frame.view;
      this.#onView(frame.view);
    }
    this.#requestDraw();
  }

  destroy() {
    this.#observer.disconnect();
    cancelAnimationFrame(this.#request);
  }

  #requestDraw() {
    if (this.#request) return;
    this.#request = requestAnimationFrame((now) => {
      this.#request = 0;
      if (devicePixelRatio !== this.#pixelRatio) this.#resize();
      this.#advance(now);
      this.#draw();
      if (!this.#timeline.isAtEnd || !this.#effects.isIdle) this.#requestDraw();
    });
  }

  #resize() {
    this.#pixelRatio = devicePixelRatio;
    const pixels = clamp(Math.round(this.element.clientWidth * devicePixelRatio), 1, MAX_PIXELS);
    const { width, height } = this.#painter.canvas;
    if (pixels === width && pixels === height) return;
    this.#terrain.resize(pixels);
    this.#painter.resize(pixels);
    this.#depth = -1;
    this.#draw();
  }

  /** @param {number} now */
  #advance(now) {
    const before = this.#view;
    if (!before) return;
    const effects = this.#effects;
    effects.isCalm = this.#reducedMotion.matches;
    effects.advance(now);
    let view = before;
    let isHurt = false;
    for (const frame of this.#timeline.advance(now)) {
      effects.add(view, frame);
      view = frame.view;
      isHurt ||= frame.events.some((it) => it.type === "hurt" && it.seat === this.#context.seat);
    }
    if (view === before) return;
    this.#view = view;
    this.#onView(view);
    if (effects.isCalm) return;
    if (view.depth !== before.depth) this.element.animate({ opacity: [0, 1] }, 260);
    if (isHurt) this.element.animate(SHAKE, 220);
  }

  #draw() {
    const [view, painter, effects] = [this.#view, this.#painter, this.#effects];
    if (!view) return;
    if (view.depth !== this.#depth) drawTerrain(this.#terrain, view);
    this.#depth = view.depth;
    const { tick } = this.#timeline;
    const behind = clamp(view.tick - tick, 0, 1);
    const clock = this.#reducedMotion.matches ? 0 : tick;
    painter.clear();
    drawScene({ painter, context: this.#context, effects, view, behind, clock });
    effects.draw(painter);
  }
}
