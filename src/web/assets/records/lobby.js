/** @import {Challenge, Tally} from "playhouse/records/store.js" */
import { h } from "playhouse/dom.js";
import { gameTitle } from "playhouse/games.js";
import { labelOf, loadRecords, timeText } from "playhouse/records/store.js";
import { site } from "playhouse/site.js";

const COLUMNS = ["Won", "Streak", "Longest", "Best time"];

/** The lobby's tables of records, one for each game that has any. Null if none has. */
export function recordTables() {
  const records = loadRecords();
  const tables = site.games.flatMap(({ name }) => {
    const rows = records.filter(({ game }) => game === name);
    return rows.length > 0 ? table(gameTitle(name), rows) : [];
  });
  if (tables.length === 0) return null;
  const attributes = { class: "records", "aria-label": "Your records" };
  return h("section", attributes, h("h2", {}, "Your records"), h("div", {}, tables));
}

/** @type {(title: string, rows: (Challenge & Tally)[]) => HTMLElement} */
function table(title, rows) {
  const headings = [title, ...COLUMNS].map((text) => h("th", { scope: "col" }, text));
  const body = rows.map((row) => {
    const best = row.bestMs === null ? "–" : timeText(row.bestMs);
    const values = [`${row.wins} of ${row.played}`, row.streak, row.bestStreak, best];
    const cells = values.map((value) => h("td", {}, value));
    return h("tr", {}, h("th", { scope: "row" }, labelOf(row)), cells);
  });
  const content = [h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body)];
  return h("div", { class: "card" }, h("table", {}, content));
}
