import { h, icon } from "playhouse/dom.js";

/**
 * @param {string} label
 * @param {string} d The icon's strokes, in a box of 24 by 24.
 * @param {() => void} onclick
 */
export function iconButton(label, d, onclick) {
  return h("button", { class: "button", "aria-label": label, title: label, onclick }, icon(d));
}

/**
 * A button that gives `element` the whole screen, where the browser can.
 * @param {HTMLElement} element
 */
export function fullScreenButton(element) {
  const toggle = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    // A refusal leaves the page as it was.
    else element.requestFullscreen().catch(() => {});
  };
  const corners = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
  return document.fullscreenEnabled && iconButton("Full screen", corners, toggle);
}
