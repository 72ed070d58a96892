// Measures a standing ladder, on Linux.
//
//   cargo build --release && PLAYHOUSE=target/release/playhouse node benches/arena.js [workers|large]
//
// `workers` needs `nats-server`. It plays one tournament of slow agents locally, with one worker and
// with eight. `large` needs a C compiler. It plays 100,000 matches among 200 hand-ins, resumes that
// folder, and opens its pages in Chromium. It fails if a figure is over its budget.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { DESKTOP, launchOptions } from "../tests/browser/support/browser.js";
import { PLAYHOUSE, ROOT } from "../tests/browser/support/host.js";

const SMALL_GAME = ["arena", "battleship", "--set", "size=5", "--set", "fleet=[2]", "--seed", "1"];
const TICKS_PER_SECOND = 100;
/** It plays the first legal action. */
const C_AGENT = String.raw`
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  char *line = 0, *prompt; size_t size = 0;
  setlinebuf(stdout);
  puts("{\"type\":\"hello\",\"protocol\":1}");
  while (getline(&line, &size, stdin) > 0)
    if ((prompt = strstr(line, "\"prompt\":{")))
      printf("{\"type\":\"act\",\"id\":%d,\"action\":\"%s\"}\n",
        atoi(strstr(prompt, "\"id\":") + 5), strtok(strstr(prompt, "\"legal\":[") + 10, "\""));
}`;

const folder = mkdtempSync(join(tmpdir(), "playhouse-"));
/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** @param {string} program @param {string[]} args */
function start(program, args) {
  const child = spawn(program, args, { cwd: folder });
  running.add(child);
  let [out, err] = ["", ""];
  child.stdout.on("data", (text) => (out += text));
  child.stderr.on("data", (text) => (err += text));
  const exited = once(child, "close").then(([code]) => {
    if (code) throw new Error(err);
    return out;
  });
  return {
    pid: child.pid,
    exited,
    /** Waits for `pattern` on standard error. @param {RegExp} pattern */
    async says(pattern) {
      while (!pattern.test(err)) await once(child.stderr, "data");
      return pattern.exec(err)?.[1] ?? "";
    },
    stop() {
      child.kill("SIGTERM");
      return exited;
    },
  };
}

/** @param {string} label @param {string} figure @param {boolean} isWithinBudget */
function report(label, figure, isWithinBudget = true) {
  console.log(`${label.padEnd(44)} ${figure}${isWithinBudget ? "" : "  OVER BUDGET"}`);
  if (!isWithinBudget) process.exitCode = 1;
}

/** @template T @param {() => Promise<T>} work @returns {Promise<[number, T]>} */
async function timed(work) {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
}

async function workers() {
  const starter = readFileSync(join(ROOT, "agents/starter/bot.py"), "utf8");
  const slow = starter.replace("return rng.choice", "import time; time.sleep(0.02); $&");
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"]);
  for (const name of ["ann", "bo"]) {
    mkdirSync(join(folder, "slow", name), { recursive: true });
    writeFileSync(join(folder, "slow", name, "bot.py"), slow);
    writeFileSync(join(folder, "slow", name, "agent.toml"), `command = ['${python}', 'bot.py']`);
  }
  const line = ["arena", "battleship", "--agent", "slow/ann", "--agent", "slow/bo"];
  line.push("--games", "64", "--seed", "1", "--json");
  const broker = start("nats-server", ["-a", "127.0.0.1", "-p", "-1", "-js", "-sd", "store"]);
  const nats = ["--nats", await broker.says(/client connections on (\S+)\n/)];
  /** @param {number} count */
  const withWorkers = async (count) => {
    const flags = ["worker", ...nats, "--agents", "slow", "--jobs", "1"];
    const all = Array.from({ length: count }, () => start(PLAYHOUSE, flags));
    for (const worker of all) await worker.says(/is connected/);
    const result = await timed(() => start(PLAYHOUSE, [...line, ...nats]).exited);
    for (const worker of all) await worker.stop();
    return result;
  };
  // Their agents sleep, so these two can run side by side.
  const [[local, standings], [one, ofOne]] = await Promise.all([
    timed(() => start(PLAYHOUSE, [...line, "--jobs", "1"]).exited),
    withWorkers(1),
  ]);
  const [eight, ofEight] = await withWorkers(8);
  if (ofOne !== standings || ofEight !== standings) throw new Error("the standings differ");
  const [cost, gain] = [one / local, one / eight];
  report("A local run with one job", `${local.toFixed(1)} s`);
  report("One worker", `${one.toFixed(1)} s, ${cost.toFixed(3)}× as long`, cost <= 1.1);
  report("Eight workers", `${eight.toFixed(1)} s, ${gain.toFixed(2)}× as fast as one`, gain >= 7);
  // It exits 1 on SIGTERM.
  await broker.stop().catch(() => {});
}

async function large() {
  execFileSync("cc", ["-x", "c", "-O2", "-o", join(folder, "bot"), "-"], { input: C_AGENT });
  for (let student = 0; student < 200; student++) {
    const own = join(folder, "class", `student-${student}`);
    cpSync(join(folder, "bot"), join(own, "bot"));
    writeFileSync(join(own, "agent.toml"), `command = './bot'\n[settings]\nnumber = ${student}`);
  }
  const line = [...SMALL_GAME, "--agents", "class", "--games", "6", "--out", "results"];
  await start(PLAYHOUSE, [...line, "--max-matches", "100000"]).exited;

  // One job, so that the browser has a core, as it would on a student's own machine.
  const live = ["--jobs", "1", "--watch", "--web-listen", "127.0.0.1:0"];
  const arena = start(PLAYHOUSE, [...line, ...live]);
  const played = await arena.says(/(\d+) are played already/);
  const fields = readFileSync(`/proc/${arena.pid}/stat`, "utf8").split(" ").slice(13, 17);
  const cpu = fields.reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
  report(`CPU time to resume ${played} matches`, `${cpu.toFixed(2)} s`, cpu < 5);

  const browser = await chromium.launch(launchOptions());
  await openPages(browser, "Live, while it plays", await arena.says(/web on (\S+)\n/));
  await arena.stop();
  await openPages(browser, "From the disk", pathToFileURL(join(folder, "results/index.html")).href);
  await browser.close();
}

/** @param {import("@playwright/test").Browser} browser @param {string} site @param {string} url */
async function openPages(browser, site, url) {
  const page = await browser.newPage(DESKTOP);
  // A new browser takes long over its first page, whatever that is.
  await page.setContent("<h1>Ready</h1>");
  await page.screenshot();
  /** @param {string} selector */
  const target = (selector) => page.$eval(selector, (it) => Reflect.get(it, "href"));
  /** @param {string} name @param {string} address @param {string} shown */
  const open = async (name, address, shown) => {
    const [seconds] = await timed(async () => {
      await page.goto(address);
      await page.waitForSelector(shown);
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
      );
    });
    report(`${site}: ${name}`, `${seconds.toFixed(2)} s`, seconds < 1);
  };
  await open("standings", url, ".standings");
  const [map, agent] = [await target("nav a:last-child"), await target(".standings a")];
  await open("head to head", map, "table");
  await open("an agent", agent, "#matches");
  await open("a replay", await target("#matches th a"), "[role=gridcell]");
  await page.close();
}

for (const part of [workers, large]) {
  if ([undefined, part.name].includes(process.argv[2])) await part();
}
