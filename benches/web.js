// Measures the pages in Chromium: the bytes of a first load, and the time from a click to its
// update being drawn, on loopback.
//
//   cargo build --release && PLAYHOUSE=target/release/playhouse node benches/web.js
//
// A first load starts with an empty cache at the invitation, and ends at the board. A click's time
// runs from the mouse's release to the end of the first frame that has the host's answer in its
// cell. It fails if a first load or a 95th percentile is over its budget.

import { chromium } from "@playwright/test";
import { DESKTOP, launchOptions } from "../tests/browser/support/browser.js";
import { Host } from "../tests/browser/support/host.js";
import { useLiveAssets } from "../tests/browser/support/live_assets.js";
import { joinMatch } from "../tests/browser/support/pages.js";

const BUDGET_KB = 200;
const BUDGET_MS = 50;
const CLICKS = 60;
const SEATS = {
  "naval-war": ["remote", "greedy", "greedy"],
  battleship: ["remote", "greedy"],
  minesweeper: ["remote"],
  dungeon: ["remote"],
};

const browser = await chromium.launch(launchOptions());
const hosts = [];

function start(command) {
  hosts.push(new Host(command));
  return hosts.at(-1).start();
}

/** Calls `use` with a page that has an empty cache. */
async function withPage(use) {
  const context = await browser.newContext(DESKTOP);
  await useLiveAssets(context);
  await use(await context.newPage());
  await context.close();
}

async function reportLoad(name, page, selector) {
  await page.locator(selector).first().waitFor();
  await page.waitForLoadState("networkidle");
  const files = await page.evaluate(() =>
    ["navigation", "resource"]
      .flatMap((type) => performance.getEntriesByType(type))
      .map((entry) => entry.toJSON()),
  );
  const kb = (field) => files.reduce((sum, file) => sum + file[field], 0) / 1000;
  const [size, sent] = [kb("decodedBodySize"), kb("encodedBodySize")];
  console.log(
    `${name}: ${size.toFixed(0)} KB in ${files.length} files, ${sent.toFixed(0)} KB sent`,
  );
  if (sent > BUDGET_KB) process.exitCode = 1;
}

/** Runs in the page. `ms` resolves once the next click has led to a label that matches `answer`. */
function watchCell(cell, answer) {
  let released;
  addEventListener("pointerup", (event) => (released = event.timeStamp), { once: true });
  const ms = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!answer.test(cell.ariaLabel)) return;
      observer.disconnect();
      // A task that is queued from a frame's callback runs once that frame is painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - released)));
    });
    observer.observe(cell, { attributeFilter: ["aria-label"] });
  });
  return { ms };
}

async function timeClick(cell, answer) {
  const watch = await cell.evaluateHandle(watchCell, answer);
  await cell.click();
  return watch.evaluate(({ ms }) => ms);
}

function reportClicks(name, times) {
  times.sort((a, b) => a - b);
  const [median, p95] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
  const figures = `median ${median.toFixed(1)} ms, 95th percentile ${p95.toFixed(1)} ms`;
  console.log(`${name}: ${figures}, of ${times.length} clicks`);
  if (p95 > BUDGET_MS) process.exitCode = 1;
}

async function clickMinesweeper(page) {
  const command = "play minesweeper --seat remote --seed 1 --set level=expert";
  const args = `${command} --set first_click=unprotected`.split(" ");
  // Resigning a game with the same seed shows where the mines are.
  const scout = await (await start(args)).connect();
  await scout.request({ type: "join" }, "update");
  const { grid } = (await scout.request({ type: "resign" }, "update")).view;
  const safe = grid.flatMap((line, row) =>
    [...line].flatMap((tile, column) => (tile === "*" ? [] : { row, column })),
  );

  await joinMatch(page, (await (await start(args)).list())[0]);
  const times = [];
  for (const { row, column } of safe) {
    if (times.length === CLICKS) break;
    const cell = page.locator(`[data-row="${row}"][data-column="${column}"]`);
    const isHidden = (await cell.getAttribute("aria-label")).startsWith("hidden");
    if (isHidden) times.push(await timeClick(cell, /^(\d|empty)/));
  }
  reportClicks("minesweeper, 16 by 30", times);
}

async function clickBattleship(page) {
  const command = "play battleship --seat remote --seat random --seed 1 --set size=10";
  await joinMatch(page, (await (await start(command.split(" "))).list())[0]);
  await page.getByRole("button", { name: "Ready" }).click();
  const cells = page.getByRole("grid", { name: /^random/ }).locator("[role=gridcell]");
  const times = [];
  while (times.length < CLICKS) {
    await page.locator(".report.is-prompt").waitFor();
    times.push(await timeClick(cells.nth(times.length), /miss|hit|sunk/));
  }
  reportClicks("battleship, 10 by 10", times);
}

try {
  const server = await start(["serve"]);
  console.log("First load");
  await withPage(async (page) => {
    await page.goto(server.url);
    await reportLoad("lobby", page, ".game");
  });
  for (const [game, seats] of Object.entries(SEATS)) {
    await withPage(async (page) => {
      await joinMatch(page, await server.create(game, seats));
      await reportLoad(game, page, ".board > *");
    });
  }
  console.log("\nFrom a click to its update being drawn");
  await withPage(clickMinesweeper);
  await withPage(clickBattleship);
} finally {
  await browser.close();
  for (const host of hosts) await host.dispose();
}
