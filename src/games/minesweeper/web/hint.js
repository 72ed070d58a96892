/** @import {BoardContext} from "playhouse/types.js" */
/** @import {Risks, View} from "games/minesweeper/types.js" */

/** Keeps the host's hint current while it is switched on. */
export class Hint {
  isOn = false;
  /** @type {{risks: Risks, note: string | null} | null} */
  answer = null;
  #context;
  #onChange;
  /** @type {string | null} What the hint depends on, or null once the game is over. */
  #position = null;
  /** @type {string | null} The position that `answer` is for. */
  #answered = null;
  #isAsking = false;
  #protection = "";

  /**
   * @param {BoardContext} context
   * @param {() => void} onChange
   */
  constructor(context, onChange) {
    this.#context = context;
    this.#onChange = onChange;
  }

  /** Whether `answer` is missing, or is for an earlier position. */
  get isStale() {
    return this.isOn && this.#answered !== this.#position;
  }

  toggle() {
    this.isOn = !this.isOn && this.#position !== null;
    this.answer = this.#answered = null;
    this.#onChange();
    this.#refresh();
  }

  /** @param {View} view */
  show({ grid, phase, protection }) {
    // Marks do not change the hint.
    this.#position = phase === "playing" ? grid.join().replace(/[F?]/g, "#") : null;
    if (this.#position === null) this.isOn = false;
    // Old figures stay until new ones come, except that "all safe" holds only for the first reveal.
    if (!this.isOn || protection !== this.#protection) this.answer = null;
    this.#protection = protection;
    this.#refresh();
  }

  async #refresh() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.isStale) {
      const position = this.#position;
      const answer = await this.#context.hint().catch(() => null);
      if (!answer && this.isOn) {
        this.isOn = false;
        this.answer = null;
        this.#context.notify("The host did not give a hint. Try again once it is connected.");
      } else if (this.isOn && position === this.#position) {
        this.answer = answer;
        this.#answered = position;
      }
      this.#onChange();
    }
    this.#isAsking = false;
  }
}
