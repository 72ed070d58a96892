import { h } from "playhouse/dom.js";

/**
 * @typedef {object} PlayerRow
 * @property {string | null} name Null for a free seat.
 * @property {string} [tag] Such as "you", "computer" or "offline".
 * @property {string} [detail] From the board's `describeSeat`.
 * @property {boolean} [isToAct]
 * @property {boolean} [isAway]
 */

/** @type {Record<string, string>} A row's tag for each result. */
export const RESULT_TAGS = { win: "won", draw: "drew", loss: "lost" };

/** The seats of a match, each with its number and colour. Styled by `panels.css`. */
export class PlayerList {
  element = h("ol", { class: "players", "aria-label": "Players" });
  /** @type {HTMLElement[]} An empty element in each row, for a page that shows clocks. */
  clocks = [];
  #drawn = "";

  /** @param {PlayerRow[]} rows By seat. It is cheap to show the same rows again. */
  show(rows) {
    const key = JSON.stringify(rows);
    if (key === this.#drawn) return;
    this.#drawn = key;
    this.element.replaceChildren(...rows.map((row, seat) => this.#row(row, seat)));
  }

  /** @type {(row: PlayerRow, seat: number) => HTMLElement} */
  #row({ name, tag, detail, isToAct, isAway }, seat) {
    this.clocks[seat] ??= h("span", { class: "clock", role: "timer" });
    const row = h(
      "li",
      { "aria-current": isToAct && "true", "data-away": isAway, "data-free": name === null },
      h("span", { class: "seat", "aria-hidden": "true" }, [...(name ?? "?")][0]),
      h("span", { class: "who" }, h("bdi", {}, name ?? "Free seat"), tag && h("small", {}, tag)),
      detail && h("small", { class: "detail" }, detail),
      isToAct && h("span", { class: "visually-hidden" }, "to act"),
      this.clocks[seat],
    );
    row.style.setProperty("--seat", `var(--seat-${seat % 4})`);
    return row;
  }
}
