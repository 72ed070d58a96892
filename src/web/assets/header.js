/** @import {Child} from "playhouse/dom.js" */
import { h, icon } from "playhouse/dom.js";
import { load, save } from "playhouse/storage.js";

const MOON = "M20.5 14A8.7 8.7 0 1 1 10 3.5a7.5 7.5 0 0 0 10.5 10.5z";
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
  return h("header", { class: "page-header" }, brand, ...items, h("button", theme, icon(MOON)));
}

/** Choosing the system's own theme follows the system again. */
function switchTheme() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const [system, other] = prefersDark ? ["dark", "light"] : ["light", "dark"];
  const theme = (root.style.colorScheme || system) === system ? other : "";
  root.style.colorScheme = theme;
  save("theme", theme);
}
