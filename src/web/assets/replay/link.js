// Links to a step of a replay, such as `#move=12&seat=1`.

import { h } from "playhouse/dom.js";

/** @typedef {{step: number, seat: number | null}} Place */

/** Safari allows 100 changes of the address in 30 seconds. */
const WRITE_INTERVAL_MS = 350;

/** Keeps the address and the position the same, whichever changes. */
export class Link {
  #current;
  #timer = 0;

  /** @param {() => Place} current @param {(place: Place) => void} goTo */
  constructor(current, goTo) {
    this.#current = current;
    addEventListener("hashchange", () => goTo(linkedPlace()));
  }

  /** Writes the position to the address, throttled. */
  update() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      const hash = hashOf(this.#current());
      if (hash !== hashOf(linkedPlace())) history.replaceState(history.state, "", hash);
    }, WRITE_INTERVAL_MS);
  }

  /** @returns {Promise<boolean>} Whether the link is now on the clipboard. */
  async copy() {
    const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");
    const page = site
      ? `${site.share_origin ?? location.origin}${location.pathname}?replay`
      : location.href.split("#")[0];
    const url = page + hashOf(this.#current());
    try {
      await navigator.clipboard.writeText(url);
      return true;
    } catch {
      return copyBySelection(url);
    }
  }
}

/** What the address names. Anything unreadable is the start, as a spectator. @returns {Place} */
export function linkedPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [step, seat] = ["move", "seat"].map((name) => {
    const text = fields.get(name) ?? "";
    return /^\d+$/.test(text) ? Number(text) : null;
  });
  return { step: step ?? 0, seat };
}

/** @param {Place} place */
function hashOf({ step, seat }) {
  return `#move=${step}${seat === null ? "" : `&seat=${seat}`}`;
}

/** Over plain http there is no `navigator.clipboard`. @param {string} value */
function copyBySelection(value) {
  const focused = document.activeElement;
  const field = h("input", { class: "replay-clipboard visually-hidden", readonly: true, value });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
