import { h } from "playhouse/dom.js";

export const MAX_LOG_LINES = 200;

/** The latest events in words. It announces nothing by itself. Styled by `panels.css`. */
export class Log {
  element = h("ol", { class: "log", "aria-label": "Log", tabindex: 0 });

  /** @param {string[]} lines They replace what is shown. */
  show(lines) {
    this.element.replaceChildren();
    this.append(lines);
  }

  /** @param {string[]} lines */
  append(lines) {
    // The newest line comes first, so that it is in sight with no scrolling or measuring.
    for (const line of lines.slice(-MAX_LOG_LINES)) this.element.prepend(h("li", {}, line));
    while (this.element.childElementCount > MAX_LOG_LINES) this.element.lastChild?.remove();
  }
}
