/** @import {OptionInfo} from "playhouse/types.js" */
import { h } from "playhouse/dom.js";
import { field } from "playhouse/lobby/field.js";
import { labelOf } from "playhouse/lobby/words.js";
import { attempt } from "playhouse/storage.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** The part of the form for a game's options. Those in a table are in a group that unfolds. */
export class OptionFields {
  #fields;

  /** @param {OptionInfo[]} infos */
  constructor(infos) {
    this.#fields = infos.map((info) => ({ info, control: controlFor(info), usual: info.default }));
    this.element = h("fieldset", { hidden: infos.length === 0 }, h("legend", {}, "Options"));
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    for (const { info, control } of this.#fields) {
      const title = info.group;
      if (title && !groups.has(title)) groups.set(title, h("details", {}, h("summary", {}, title)));
      (groups.get(title) ?? this.element).append(field(info.label, info.description, control));
      control.oninvalid = () => unfold(control);
    }
    this.element.append(...groups.values());
  }

  /** @returns {Record<string, unknown>} The values that are not the preset's, by dotted key. */
  read() {
    const entries = this.#fields.flatMap(({ info, control, usual }) => {
      const value =
        "checked" in control && info.kind === "boolean"
          ? control.checked
          : parse(info, usual, control.value.trim());
      return JSON.stringify(value) === JSON.stringify(usual) ? [] : [[info.key, value]];
    });
    return Object.fromEntries(entries);
  }

  /**
   * @param {any} preset Its options, which take the place of the defaults.
   * @param {Record<string, unknown>} changes As `read` gives them.
   */
  write(preset, changes) {
    for (const entry of this.#fields) {
      const { info, control } = entry;
      entry.usual =
        info.key.split(".").reduce((table, key) => table?.[key], preset) ?? info.default;
      if ("placeholder" in control) control.placeholder = format(entry.usual) || "Auto";
      const value = changes[info.key] ?? entry.usual;
      if ("checked" in control && info.kind === "boolean") control.checked = value === true;
      else control.value = format(value);
      if (info.key in changes) unfold(control);
    }
  }

  /** @param {string} refusal The first option that it names is marked, and gets the focus. */
  markNamedIn(refusal) {
    for (const { control } of this.#fields) control.ariaInvalid = null;
    const named = [...refusal.matchAll(/`(.+?)`/g)].flatMap(([, key]) =>
      this.#fields.filter(({ info }) => info.key === key),
    );
    const control = named[0]?.control;
    if (!control) return;
    control.ariaInvalid = "true";
    unfold(control);
    control.focus();
  }
}

/** @type {(info: OptionInfo) => Control} */
function controlFor({ kind, choices, default: usual }) {
  if (kind === "boolean") return h("input", { type: "checkbox", role: "switch" });
  if (choices.length > 0) {
    const options = choices.map((value) => h("option", { value }, labelOf(value)));
    const automatic = usual === null && h("option", { value: "" }, "Auto");
    return h("select", { class: "input" }, automatic, options);
  }
  const text = { class: "input", spellcheck: "false" };
  return h("input", { ...text, type: kind === "integer" && "number", autocapitalize: "off" });
}

/** @type {(value: unknown) => string} */
const format = (value) => (value instanceof Object ? JSON.stringify(value) : String(value ?? ""));

/** @type {(info: OptionInfo, usual: unknown, text: string) => unknown} The host validates it. */
function parse({ kind }, usual, text) {
  if (text === "") return usual;
  if (kind === "integer") return Number(text);
  const isText = kind === "string" || (typeof usual === "string" && !/^[[{]/.test(text));
  return isText ? text : (attempt(() => JSON.parse(text)) ?? text);
}

/** @param {Element} element Every group around it is opened. */
function unfold(element) {
  const group = element.parentElement?.closest("details");
  if (!group) return;
  group.open = true;
  unfold(group);
}
