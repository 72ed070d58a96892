// Times the dungeon's frames in Chromium, in a room that is full of monsters, shots and effects.
//
//   cargo build && node benches/dungeon_frame.js
//
// A frame is all that the page does in `requestAnimationFrame`, and then the rasterizing of the
// canvas, which reading a pixel forces. There is no GPU, so that is done on the page's thread.
// It fails if the 95th percentile is over the budget.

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

/** Runs in the page. Gives the milliseconds of each of the next `count` frames. */
function timeFrames(count) {
  const context = [...document.querySelectorAll(".dungeon canvas")].at(-1).getContext("2d");
  const request = window.requestAnimationFrame;
  const times = new Map();
  return new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        const start = performance.now();
        callback(now);
        context.getImageData(0, 0, 1, 1);
        times.set(now, (times.get(now) ?? 0) + performance.now() - start);
        if (times.size === count) resolve([...times.values()]);
      });
  });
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
  const times = await page.evaluate(timeFrames, FRAMES);
  await context.close();
  return times.sort((a, b) => a - b);
}

const host = new Host(["serve", "--no-log"]);
const browser = await chromium.launch(launchOptions());
try {
  await host.start();
  for (const [name, display] of Object.entries(DISPLAYS)) {
    const times = await measure(browser, host, display);
    const [median, p95] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    console.log(`${name}: median ${median.toFixed(1)} ms, 95th percentile ${p95.toFixed(1)} ms`);
    if (p95 > BUDGET_MS) process.exitCode = 1;
  }
} finally {
  await browser.close();
  await host.dispose();
}
