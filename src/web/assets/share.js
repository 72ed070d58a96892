import { h } from "playhouse/dom.js";
import { site } from "playhouse/site.js";

/**
 * A link to a page of this host, with ways to send it. Styled by `panels.css`.
 * @param {string} path Such as `/m/ID`.
 * @returns {HTMLElement}
 */
export function sharePanel(path) {
  const url = (site.share_origin ?? location.origin) + path;
  const field = h("input", { class: "input", readonly: true, value: url, "aria-label": "Link" });
  field.onfocus = () => field.select();
  const copyButton = h("button", { class: "button primary", type: "button", onclick: copy });
  copyButton.textContent = "Copy link";
  copyButton.ariaLive = "polite";

  async function copy() {
    field.select();
    // Over plain http there is no `navigator.clipboard`.
    const isCopied = await (navigator.clipboard?.writeText(url) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    copyButton.textContent = isCopied ? "Copied" : "Copy it from the field";
    setTimeout(() => copyButton.replaceChildren("Copy link"), 2500);
  }

  // It rejects when the person cancels.
  const onclick = () => navigator.share({ url }).catch(() => {});
  const send =
    "share" in navigator && h("button", { class: "button", type: "button", onclick }, "Send…");
  const reach = site.is_local_only
    ? h(
        "p",
        { class: "muted" },
        "This link works only on this machine. For other devices, start the host with ",
        h("code", {}, "--lan"),
        ".",
      )
    : h("img", { src: `/qr.svg?text=${encodeURIComponent(url)}`, alt: "The link as a QR code" });
  const password =
    site.needs_password && h("p", { class: "muted" }, "They will need the password.");
  return h(
    "div",
    { class: "share" },
    field,
    h("div", { class: "toolbar" }, copyButton, send),
    reach,
    password,
  );
}
