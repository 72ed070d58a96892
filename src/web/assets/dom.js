// Building elements, and helpers that pages and games share. Strings become text, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * An HTML element. A function under `onclick` or the like is a listener. `true` gives an attribute
 * with no value, and `false` or null gives none, so write ARIA states as strings.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * As `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(path: string) => SVGSVGElement} A decorative line icon, from a path in a 24 by 24 box. */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/**
 * Resolves once the style sheet applies.
 * @param {string} specifier Such as `games/battleship/style.css`.
 * @returns {Promise<void>}
 */
export function loadStyle(specifier) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`cannot load ${specifier}`));
    const href = import.meta.resolve(specifier);
    document.head.append(h("link", { rel: "stylesheet", href, onload: () => resolve(), onerror }));
  });
}

/**
 * Whether a key is meant for a field or a dialog, so that shortcuts must leave it alone.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isTyping({ target }) {
  return target instanceof Element && target.closest("input, select, textarea, dialog") !== null;
}

/** @returns {boolean} */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @type {(seconds: number) => string} Such as "2:05", rounded down. */
export function formatTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value || value === 0 || value === "") {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}
