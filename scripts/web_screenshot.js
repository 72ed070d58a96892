// Makes the README's picture of the pages: it plays a few moves of each game in Chromium, and sets
// the screenshots side by side. It needs `npm ci`, and pngquant to keep the file small.
//
//   node scripts/web_screenshot.js target/release/playhouse docs/web.png

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { chromium, expect } from "@playwright/test";
import { launchOptions, PHONE } from "../tests/browser/support/browser.js";
import { Host } from "../tests/browser/support/host.js";
import { useLiveAssets } from "../tests/browser/support/live_assets.js";
import { joinMatch } from "../tests/browser/support/pages.js";

const [binary, output = "docs/web.png"] = process.argv.slice(2);
if (!binary) {
  console.error("usage: node scripts/web_screenshot.js BINARY [OUT.png]");
  process.exit(2);
}

const LAPTOP = { viewport: { width: 1120, height: 730 } };
const DARK_PHONE = { ...PHONE, colorScheme: "dark" };
const PICTURE = { width: 2000, height: 740 };
const STYLE = `
  body { margin: 0 }
  main { display: flex; gap: 20px; align-items: center; justify-content: center;
         height: 100vh; border-radius: 28px; background: #0d5560 }
  img { display: block; border: solid #0a0e14; background: #0a0e14; outline: 1px solid #ffffff38 }
  img:first-child { width: 980px; border-width: 10px; border-radius: 20px }
  img + img { width: 272px; border-width: 7px; border-radius: 28px }`;

const browser = await chromium.launch(launchOptions());
const hosts = [];

function play(args) {
  hosts.push(new Host(["play", ...args.split(" ")], { binary: resolve(binary) }));
  return hosts.at(-1).start();
}

/** Seats a page on `device` in a new match, lets `playMoves` play, and gives the screenshot. */
async function scene(device, args, playMoves) {
  const host = await play(args);
  const context = await browser.newContext({ ...device, deviceScaleFactor: 2 });
  context.setDefaultTimeout(90_000);
  await useLiveAssets(context);
  const page = await context.newPage();
  const { received } = await joinMatch(page, (await host.list())[0]);
  const view = () => received.findLast(({ type }) => type === "update")?.view;
  await playMoves(page, view, args);
  const image = await page.screenshot({ animations: "disabled" });
  await context.close();
  await host.dispose();
  return image;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const until = (read) => expect.poll(read, { intervals: [10], timeout: 90_000 });

async function navalWar(page) {
  await press(page, "Place the rest at random");
  await page.locator(".naval-status").getByText("repair").waitFor();
  await page.mouse.move(0, 0);
}

async function battleship(page) {
  await press(page, "Ready");
  const sea = page.getByRole("grid", { name: /^greedy/ });
  for (const name of "D4 G3 F6 E7 F7 G7 D7 C7 E2 B5 B2".split(" ")) {
    await page.locator(".report.is-prompt").waitFor();
    await sea.locator(`[aria-label^="${name},"]`).tap();
    await sea.locator(`[aria-label^="${name},"][aria-label$="last shot"]`).waitFor();
  }
  await page.locator(".report.is-prompt").waitFor();
}

async function minesweeper(page, view, args) {
  // Resigning a game with the same seed shows where the mines are.
  const scout = await (await play(args)).connect();
  await scout.request({ type: "join" }, "update");
  const { grid } = (await scout.request({ type: "resign" }, "update")).view;
  for (const [row, line] of grid.entries()) {
    for (const [column, tile] of [...line].entries()) {
      if (row + column > 9 || view().grid[row][column] !== "#") continue;
      const cell = page.locator(`[data-row="${row}"][data-column="${column}"]`);
      await cell.click({ button: tile === "*" ? "right" : "left" });
      await until(() => view().grid[row][column]).not.toBe("#");
    }
  }
  await page.mouse.move(0, 0);
}

async function dungeon(page, view) {
  await press(page, "Start");
  const key = { n: "KeyW", e: "KeyD", s: "KeyS", w: "KeyA" }[view().room.exit];
  await page.keyboard.down(key);
  await until(() => view().room.monsters.length).toBeGreaterThan(0);
  await page.keyboard.up(key);
  await page.keyboard.down(
    `Arrow${{ KeyW: "Up", KeyD: "Right", KeyS: "Down", KeyA: "Left" }[key]}`,
  );
  const { tick } = view();
  await until(() => view().tick).toBeGreaterThan(tick + 50);
}

async function compose(images) {
  const page = await browser.newPage({ viewport: PICTURE });
  const tags = images.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`<!doctype html><style>${STYLE}</style><main>${tags.join("")}</main>`);
  return page.screenshot({ omitBackground: true });
}

try {
  const mines = "--set rows=11 --set cols=9 --set mines=20 --set first_click=unprotected";
  const picture = await compose([
    await scene(LAPTOP, "naval-war --seat remote --seat expert --seat greedy --seed 3", navalWar),
    await scene(DARK_PHONE, "battleship --seat remote --seat greedy --seed 1", battleship),
    await scene(PHONE, `minesweeper --seat remote --seed 4 ${mines}`, minesweeper),
    await scene(DARK_PHONE, "dungeon --seat remote --seed 2", dungeon),
  ]);
  writeFileSync(output, execFileSync("pngquant", ["--speed=1", "--nofs", "-"], { input: picture }));
} finally {
  await browser.close();
  for (const host of hosts) await host.dispose();
}
