/** @import {Listing} from "playhouse/lobby/match_feed.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { cover } from "playhouse/lobby/cover.js";
import { loadResult } from "playhouse/records/store.js";

const PAGE_ROWS = 6;
const QUERIES = { Return: "", Join: "", Watch: "?watch", Replay: "?replay" };

/** The first few of some matches, as links, with a search field for the others. */
export class MatchList {
  #verb;
  #emptyText;
  #heading;
  #search = h("input", { class: "input", type: "search", placeholder: "Search" });
  #list = h("ul");
  #note = h("p", { class: "muted" }, "…");
  #more = h("button", { class: "button quiet", hidden: true, onclick: () => this.#showMore() });
  #limit = PAGE_ROWS;
  /** @type {Listing[]} */
  #matches = [];
  /** @type {Map<string, {row: HTMLElement, players: string}>} */
  #rows = new Map();

  /**
   * @param {string} title
   * @param {keyof typeof QUERIES} verb
   * @param {string} [emptyText] Without it, an empty list is hidden.
   */
  constructor(title, verb, emptyText) {
    this.#verb = verb;
    this.#emptyText = emptyText;
    this.#heading = h("h2", { tabindex: -1 }, title);
    Object.assign(this.#search, { hidden: true, ariaLabel: `Search ${title.toLowerCase()}` });
    this.#search.oninput = () => this.show(this.#matches);
    const attributes = { class: `matches ${verb.toLowerCase()}`, "aria-label": title };
    const top = h("div", {}, this.#heading, this.#search);
    this.element = h("section", { ...attributes, hidden: !emptyText });
    this.element.append(top, this.#list, this.#note, this.#more);
  }

  /** @param {Listing[]} matches */
  show(matches) {
    this.#matches = matches;
    const query = this.#search.value.trim().toLowerCase();
    const wanted = matches.filter(({ game, players }) =>
      `${gameTitle(game)} ${players.join(" ")}`.toLowerCase().includes(query),
    );
    const hadFocus = this.#list.contains(document.activeElement);
    this.#draw(wanted.slice(0, this.#limit));
    if (hadFocus && !this.#list.contains(document.activeElement)) {
      this.#heading.focus({ preventScroll: true });
    }

    const more = wanted.length - this.#limit;
    if (more > 0) this.#search.hidden = false;
    this.#more.hidden = more <= 0;
    this.#more.textContent = `Show more (${more.toLocaleString("en")})`;
    this.#note.hidden = wanted.length > 0;
    this.#note.textContent = query ? "No match has that player or game." : (this.#emptyText ?? "");
    this.element.hidden = matches.length === 0 && !this.#emptyText;
  }

  #showMore() {
    const firstNew = this.#limit;
    this.#limit += PAGE_ROWS;
    this.show(this.#matches);
    this.#list.children[firstNew]?.querySelector("a")?.focus();
  }

  /**
   * Leaves the rows that remain in place, so that they keep the focus and the pointer.
   * @param {Listing[]} matches
   */
  #draw(matches) {
    for (const [id, { row }] of this.#rows) {
      if (matches.some(({ match }) => match === id)) continue;
      row.remove();
      this.#rows.delete(id);
    }
    matches.forEach((listing, index) => {
      const shown = this.#rows.get(listing.match) ?? { row: this.#row(listing), players: "" };
      const players = JSON.stringify(listing.players);
      if (players !== shown.players)
        shown.row.querySelector("small")?.replaceChildren(who(listing));
      this.#rows.set(listing.match, { row: shown.row, players });
      const current = this.#list.children[index] ?? null;
      if (current !== shown.row) this.#list.insertBefore(shown.row, current);
    });
  }

  /** @param {Listing} listing */
  #row({ match, game, over, updated }) {
    const href = `/m/${encodeURIComponent(match)}${QUERIES[this.#verb]}`;
    const title = h("b", {}, gameTitle(game));
    const time = over && updated ? h("time", {}, when(updated), " ") : null;
    const text = h("span", {}, title, " ", time, h("small", { class: "muted" }));
    const result = over && loadResult(match);
    if (result) text.append(" ", h("small", { class: "result" }, result));
    const verb = h("span", { class: "button" }, this.#verb);
    return h("li", {}, h("a", { class: "card", href }, cover(game), text, " ", verb));
  }
}

/** @param {number} ms The time of day, or the date if that is not today. */
function when(ms) {
  const date = new Date(ms);
  const isToday = date.toDateString() === new Date().toDateString();
  const format = isToday ? { timeStyle: "short" } : { month: "short", day: "numeric" };
  return date.toLocaleString([], /** @type {Intl.DateTimeFormatOptions} */ (format));
}

/** @param {Listing} listing */
function who({ players, free }) {
  const names = players.filter((name) => name !== null).map((name) => h("bdi", {}, name));
  const seats = free > 0 ? [`${free} free ${free === 1 ? "seat" : "seats"}`] : [];
  return h("span", {}, [...seats, ...names].flatMap((part) => [" · ", part]).slice(1));
}
