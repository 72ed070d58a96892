/** @import {Child} from "playhouse/dom.js" */
import { h, icon } from "playhouse/dom.js";
import { loadName, save, saveName } from "playhouse/storage.js";

/**
 * Shows a modal dialog, which closes when a submit button in it is pressed.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 * @returns {Promise<boolean>} False if it was dismissed.
 */
export function openDialog(title, ...content) {
  const dismiss = { class: "button quiet", "aria-label": "Close", onclick: () => dialog.close() };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close("submitted");
  };
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title },
    h("div", {}, h("h2", {}, title), h("button", dismiss, icon("M6 6l12 12M18 6 6 18"))),
    h("form", { onsubmit }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue !== "");
    };
  });
}

/** @returns {HTMLInputElement} A field that starts with the stored name. */
export function nameInput() {
  return h("input", { class: "input", value: loadName(), maxlength: 32, autocomplete: "nickname" });
}

/** @returns {Promise<boolean>} Whether a name was given, and stored. */
export async function askName() {
  const input = nameInput();
  const isGiven = await ask("Your name", "Other players see it", input, "Save");
  if (isGiven) saveName(input.value.trim());
  return isGiven;
}

/**
 * @param {boolean} wasWrong Whether the host refused the last one.
 * @returns {Promise<boolean>} Whether a password was given, and stored.
 */
export async function askPassword(wasWrong) {
  const input = h("input", { class: "input", type: "password", required: true });
  const label = wasWrong ? "That password is wrong. Try again" : "This host needs a password";
  const isGiven = await ask("Password", label, input, "Continue");
  if (isGiven) save("password", input.value);
  return isGiven;
}

/** @type {(title: string, label: string, input: HTMLElement, verb: string) => Promise<boolean>} */
function ask(title, label, input, verb) {
  input.autofocus = true;
  const field = h("label", { class: "field" }, label, input);
  return openDialog(title, field, h("button", { class: "button primary" }, verb));
}
