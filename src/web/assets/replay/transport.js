/** @import {Playback} from "playhouse/replay/playback.js" */
import { formatTime, h, icon } from "playhouse/dom.js";
import { SPEEDS } from "playhouse/replay/playback.js";
import { Timeline } from "playhouse/replay/timeline.js";

const PLAY = "M8 5v14l11-7z";
const PAUSE = "M7 5h3v14H7zM14 5h3v14h-3z";

/** The timeline, and the buttons that move along it. */
export class Transport {
  #playback;
  #tickMs;
  #position = h("span", { class: "replay-position" });
  #caption = h("span", { class: "replay-caption" });
  #speed;
  #toggle;
  /** @type {Map<HTMLElement, () => boolean>} Whether each button has anywhere to go. */
  #buttons = new Map();

  /** @param {Playback} playback @param {number | null} tickMs */
  constructor(playback, tickMs) {
    this.#playback = playback;
    this.#tickMs = tickMs;
    const { last } = playback;
    const nameStep = (/** @type {number} */ step) => this.#nameStep(step);
    this.timeline = new Timeline(last, (step) => playback.seek(step), nameStep);
    const onchange = () => playback.setSpeed(Number(this.#speed.value));
    this.#speed = h(
      "select",
      { class: "button", "aria-label": "Speed", title: "Speed (− and +)", onchange },
      SPEEDS.map((value) => h("option", { value }, `${value}×`)),
    );
    this.#toggle = h("button", { class: "button primary", onclick: () => playback.toggle() });

    const hasBefore = () => playback.step > 0;
    const hasAfter = () => playback.step < last;
    /** @type {(label: string, key: string, path: string, direction: 1 | -1) => HTMLElement} */
    const markButton = (label, key, path, direction) => {
      const hasMark = () => this.timeline.markFrom(playback.step, direction) !== undefined;
      return this.#button(label, key, path, hasMark, () => this.goToMark(direction));
    };
    const steps = [
      this.#button("First", "Home", "M6 5v14M18 5l-8 7 8 7", hasBefore, () => playback.seek(0)),
      this.#button("Step back", "←", "M15 5l-7 7 7 7", hasBefore, () => playback.stepBy(-1)),
      this.#toggle,
      this.#button("Step forward", "→", "M9 5l7 7-7 7", hasAfter, () => playback.stepBy(1)),
      this.#button("Last", "End", "M18 5v14M6 5l8 7-8 7", hasAfter, () => playback.seek(last)),
    ];
    const marks = [
      markButton("Previous mark", "P", "M8 8l-4 4 4 4M16 7l5 5-5 5-5-5z", -1),
      markButton("Next mark", "N", "M16 8l4 4-4 4M8 7l5 5-5 5-5-5z", 1),
    ];
    this.element = h(
      "div",
      { class: "replay-transport card", role: "group", "aria-label": "Playback" },
      this.timeline.element,
      h("p", {}, this.#position, this.#caption),
      h("div", { class: "replay-steps" }, steps),
      h("div", { class: "replay-jumps" }, marks),
      this.#speed,
    );
  }

  draw() {
    const { step, last, speed, isPlaying } = this.#playback;
    const text = `${this.#nameStep(step)} of ${this.#tickMs ? this.#nameStep(last) : last}`;
    this.timeline.show(step, text);
    this.#position.textContent = text;
    // In real time a mark's words stay long enough to be read.
    const mark = this.timeline.markFrom(step + 1, -1);
    const isRecent = mark && (step - mark.step) * (this.#tickMs ?? Infinity) < 2000;
    this.#caption.textContent = mark && (mark.step === step || isRecent) ? mark.label : "";
    // Setting it on every tick would disturb its open menu.
    if (this.#speed.value !== String(speed)) this.#speed.value = String(speed);
    for (const [button, isEnabled] of this.#buttons) {
      button.setAttribute("aria-disabled", String(!isEnabled()));
    }
    const label = isPlaying ? "Pause" : "Play";
    if (this.#toggle.getAttribute("aria-label") === label) return;
    this.#toggle.setAttribute("aria-label", label);
    this.#toggle.title = `${label} (Space)`;
    this.#toggle.replaceChildren(icon(isPlaying ? PAUSE : PLAY));
  }

  /** @param {1 | -1} direction */
  goToMark(direction) {
    const mark = this.timeline.markFrom(this.#playback.step, direction);
    if (!mark) return;
    this.#playback.pause();
    this.#playback.seek(mark.step);
  }

  /** @param {number} step */
  #nameStep(step) {
    return this.#tickMs ? formatTime((step * this.#tickMs) / 1000) : `Move ${step}`;
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {string} path
   * @param {() => boolean} isEnabled
   * @param {() => void} onclick
   */
  #button(label, key, path, isEnabled, onclick) {
    const attributes = { "aria-label": label, title: `${label} (${key})`, onclick };
    const button = h("button", { class: "button quiet", ...attributes }, icon(path));
    this.#buttons.set(button, isEnabled);
    return button;
  }
}
