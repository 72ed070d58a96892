// Times the dungeon's frames in Chromium, in a room that is full of monsters, shots and effects.
//
//   cargo build && node benches/dungeon_frame.js
//
// A frame is all that the page does in `requestAnimationFrame`, and then the rasterizing of the
// canvas, which reading a pixel forces. There is no GPU, so that is done on the page's thread.
// It fails if the 95th percentile of that thread's CPU time is over the budget. Unlike the wall
// time, that hardly depends on what else the machine runs.

import { chromium } from "@playwright/test";
import { DESKTOP, launchOptions, PHONE } from "../tests/browser/support/browser.js";
import { Host } from "../tests/browser/support/host.js";
import { useLiveAssets } from "../tests/browser/support/live_assets.js";
import { joinMatch } from "../tests/browser/support/pages.js";

const BUDGET_MS = 4;
const FRAMES = 600;
const DISPLAYS = {
  "desktop, 1x": DESKTOP,
  "desktop, 2x": { ...DESKTOP, deviceScaleFactor: 2 },
  "phone, 3x": { ...PHONE, deviceScaleFactor: 3 },
};

const EMPTY = Array(7).fill("0000000");
/** 17 monsters, far more than on any built-in map. Nobody dies, so the room stays full. */
const BUSY = ["SFSBSFS", "FR000RF", "SP000PS", "0000000", "SP000PS", "0R000R0", "F0S0S0F"];
const OPTIONS = {
  maps: { start: [EMPTY], monsters: [BUSY] },
  hero: { health: 1000, safety: 20 },
  spider: { health: 1000 },
  fly: { health: 1000, reload: 30 },
  boss: { health: 1000 },
};

/** Runs in the page. Has each of the next `count` frames rasterized within its own callback. */
function drawFrames(count) {
  const context = [...document.querySelectorAll(".dungeon canvas")].at(-1).getContext("2d");
  const request = window.requestAnimationFrame;
  let left = count;
  return new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        callback(now);
        context.getImageData(0, 0, 1, 1);
        if (--left === 0) resolve();
      });
  });
}

/** The median and the 95th percentile, in milliseconds. */
function summarize(microseconds) {
  const sorted = microseconds.filter(Number.isFinite).sort((a, b) => a - b);
  return [0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)] / 1000);
}

async function measure(browser, host, display) {
  const context = await browser.newContext(display);
  await useLiveAssets(context);
  const page = await context.newPage();
  const match = await host.create("dungeon", ["remote", "greedy", "greedy", "greedy"], OPTIONS);
  await joinMatch(page, match);
  const label = await page.getByRole("img", { name: /^The first room/ }).getAttribute("aria-label");
  const key = { north: "KeyW", east: "KeyD", south: "KeyS", west: "KeyA" }[label.split(" ").at(-1)];
  await page.keyboard.down(key);
  await page.getByRole("img", { name: /^A monster room/ }).waitFor();
  await page.keyboard.up(key);
  await page.keyboard.down("ArrowUp");
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.evaluate(drawFrames, FRAMES);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await context.close();
  const frames = traceEvents.filter(({ name }) => name === "FireAnimationFrame");
  return {
    cpu: summarize(frames.map(({ tdur }) => tdur)),
    wall: summarize(frames.map(({ dur }) => dur)),
  };
}

const host = new Host(["serve", "--no-log"]);
const browser = await chromium.launch(launchOptions());
try {
  await host.start();
  for (const [name, display] of Object.entries(DISPLAYS)) {
    const { cpu, wall } = await measure(browser, host, display);
    const show = (pair) => pair.map((ms) => ms.toFixed(2)).join(" / ");
    console.log(`${name}: median / 95th percentile: CPU ${show(cpu)} ms, wall ${show(wall)} ms`);
    if (!(cpu[1] < BUDGET_MS)) process.exitCode = 1;
  }
} finally {
  await browser.close();
  await host.dispose();
}
