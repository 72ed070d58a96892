import { shipIcon } from "games/naval-war/art.js";
import { describeChoice } from "games/naval-war/ships.js";
import { h } from "playhouse/dom.js";

/** @import {Choice} from "games/naval-war/types.js" */

const MARGIN = 8;

/** Asks which level was meant, beside a cell that offers something on both. */
export class Chooser {
  element = h("dialog", {
    class: "naval-chooser",
    onclick: (/** @type {MouseEvent} */ { target, detail }) => {
      // The second tap of a double tap is not meant to dismiss it.
      if (target === this.element && detail < 2) this.close();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const index = ["ArrowUp", "ArrowDown"].indexOf(event.key);
      if (index < 0) return;
      event.preventDefault();
      this.element.querySelectorAll("button")[index].focus();
    },
  });

  /**
   * @param {HTMLElement} anchor
   * @param {Choice[]} choices
   * @param {(choice: Choice) => void} onChoose
   */
  open(anchor, choices, onChoose) {
    const buttons = choices.map((choice) => {
      const onclick = () => {
        this.close();
        onChoose(choice);
      };
      const detail = `${choice.level ? "In the deep" : "On the surface"}, ${choice.ship.hp} hp`;
      const words = h("span", {}, describeChoice(choice), " ", h("small", {}, detail));
      const attributes = { type: "button", class: `button naval-${choice.verb}`, onclick };
      return h("button", attributes, shipIcon(choice.ship), words);
    });
    this.element.setAttribute("aria-label", `Choose at ${choices[0].cell}`);
    this.element.replaceChildren(...buttons);
    this.element.showModal();
    this.#moveTo(anchor.getBoundingClientRect());
  }

  close() {
    this.element.close();
  }

  /** Below the cell if there is room, and else above it. @param {DOMRect} cell */
  #moveTo(cell) {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const { clientWidth, clientHeight } = document.documentElement;
    const left = Math.min(cell.x + (cell.width - width) / 2, clientWidth - width - MARGIN);
    const fitsBelow = cell.bottom + height + MARGIN <= clientHeight;
    style.left = `${Math.max(MARGIN, left)}px`;
    style.top = `${Math.max(MARGIN, fitsBelow ? cell.bottom + 2 : cell.top - height - 2)}px`;
  }
}
