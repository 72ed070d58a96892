import { prefersReducedMotion } from "playhouse/dom.js";

/** Runs the animations of one frame, so that all can be undone at once. */
export class Animator {
  /** @type {Animation[]} */
  #animations = [];
  #layer;
  #isStopped = false;

  /** @param {SVGElement} layer Holds the shapes that exist only while they are animated. */
  constructor(layer) {
    this.#layer = layer;
  }

  /**
   * The element keeps its last keyframe until `stop`. With reduced motion it only waits.
   * @param {Element} element
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {number} duration
   * @param {string} [easing]
   * @returns {Promise<void>} Rejects with an `AbortError` if it is stopped.
   */
  async run(element, keyframes, duration, easing = "ease-in-out") {
    const frames = prefersReducedMotion() ? null : keyframes;
    const animation = element.animate(frames, { duration, easing, fill: "both" });
    this.#animations.push(animation);
    await animation.finished;
    if (this.#isStopped) throw new DOMException("The animation was stopped", "AbortError");
  }

  /**
   * As `run`, for a shape that is added for that time, with its origin at a point.
   * @param {SVGElement} shape
   * @param {[x: number, y: number]} point
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {number} duration
   * @param {string} [easing]
   */
  async flash(shape, [x, y], keyframes, duration, easing = "ease-out") {
    shape.style.translate = `${x}px ${y}px`;
    this.#layer.append(shape);
    await this.run(shape, keyframes, duration, easing);
    shape.remove();
  }

  stop() {
    this.#isStopped = true;
    for (const animation of this.#animations) animation.cancel();
    this.#layer.replaceChildren();
  }
}
