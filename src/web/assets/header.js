/** @import {Child} from "playhouse/dom.js" */
import { h, icon } from "playhouse/dom.js";
import { load, save } from "playhouse/storage.js";

const CONTRAST = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 7h7M12 10.3h8.5M12 13.7h8.5M12 17h7";
const root = document.documentElement;
root.style.colorScheme = load("theme") ?? "";

/**
 * The bar at the top of every page: the brand, the page's own items, and the light/dark switch.
 * @param {(Child | Child[])[]} items
 * @returns {HTMLElement}
 */
export function pageHeader(...items) {
  const hasHost = document.getElementById("site") !== null;
  const logo = h("img", { src: import.meta.resolve("playhouse/icon.svg"), alt: "" });
  const brand = h("a", { class: "brand", href: hasHost && "/" }, logo, h("span", {}, "Playhouse"));
  const label = "Switch between light and dark";
  const theme = { class: "button quiet", "aria-label": label, title: label, onclick: switchTheme };
  return h("header", { class: "page-header" }, brand, ...items, h("button", theme, icon(CONTRAST)));
}

/** Choosing the system's own theme follows the system again. */
function switchTheme() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const [system, other] = prefersDark ? ["dark", "light"] : ["light", "dark"];
  const theme = (root.style.colorScheme || system) === system ? other : "";
  root.style.colorScheme = theme;
  save("theme", theme);
}
