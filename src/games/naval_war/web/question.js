import { capitalized, healthOf, nameOf, shipsAt } from "games/naval-war/ships.js";
import { openDialog } from "playhouse/dialogs.js";
import { h } from "playhouse/dom.js";

/** @import {Ship, View} from "games/naval-war/types.js" */
/** @typedef {{title: string, detail: string, verb: string}} Wording */

/** @param {Ship[]} ready @returns {Wording} */
export function aboutEnding({ length }) {
  const detail = `${length} ${length === 1 ? "ship" : "ships"} can still act.`;
  return { title: "End the turn?", detail, verb: "End turn" };
}

/** @param {View} view @param {Ship | undefined} ship @returns {Wording | null} Null if it is hurt. */
export function aboutRepairing(view, ship) {
  if (!ship || healthOf(view, ship) < 1) return null;
  const detail = `${capitalized(nameOf(ship))} is not hurt. It would use up its action and stay.`;
  return { title: "Repair anyway?", detail, verb: "Repair" };
}

/** @param {View} view @param {Ship | undefined} ship @returns {Wording | null} Null with a catch. */
export function aboutFishing(view, ship) {
  if (!ship?.cell || shipsAt(view, ship.cell).some(({ seat }) => seat !== ship.seat)) return null;
  const detail = `No enemy submarine is under ${nameOf(ship)}. It would use up its action and stay.`;
  return { title: "Fish anyway?", detail, verb: "Fish" };
}

/** Asks before an order that wastes an action. Y and N answer too. */
export class Question {
  /** @type {HTMLElement | null} */
  #choices = null;

  /** @param {Wording} wording @returns {Promise<boolean>} */
  ask({ title, detail, verb }) {
    const onclick = () => this.close();
    const no = h(
      "button",
      { class: "button", type: "button", autofocus: true, "aria-keyshortcuts": "N", onclick },
      "Cancel",
    );
    const yes = h("button", { class: "button primary", "aria-keyshortcuts": "Y" }, verb);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const key = event.key.toLowerCase();
      if (event.ctrlKey || event.altKey || event.metaKey || !["y", "n"].includes(key)) return;
      event.preventDefault();
      (key === "y" ? yes : no).click();
    };
    this.#choices = h("div", { class: "toolbar", onkeydown }, no, yes);
    return openDialog(title, h("div", {}, detail), this.#choices);
  }

  /** Answers no, if it is open. */
  close() {
    this.#choices?.closest("dialog")?.close();
  }
}
