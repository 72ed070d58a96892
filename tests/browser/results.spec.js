import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  PLAYHOUSE,
  test,
} from "./support/index.js";

const HOSTILE = "<img src=x>";
const TALKATIVE = join(import.meta.dirname, "../agents/talkative.py");
const SMALL = ["arena", "battleship", "--set", "size=5", "--set", "fleet=[2]", "--no-log"];

const link = (page, name) => page.getByRole("link", { name, exact: true }).first();

function writeSite(testInfo, agents) {
  const out = testInfo.outputPath("results");
  const flags = agents.flatMap((agent) => ["--agent", agent]);
  execFileSync(PLAYHOUSE, [...SMALL, ...flags, "--games", "2", "--replays", "1", "--out", out], {
    stdio: "pipe",
  });
  return pathToFileURL(join(out, "index.html")).href;
}

test("the files lead from the standings to a replay with notes", async ({ newPage }, testInfo) => {
  const url = writeSite(testInfo, [`ann=exec:python3 '${TALKATIVE}'`, `${HOSTILE}=greedy`]);
  for (const device of [undefined, { ...PHONE, colorScheme: "dark" }]) {
    const page = await newPage(device);
    await page.goto(url);
    await expect(link(page, HOSTILE)).toBeVisible();
    // A phone shows neither the ranges nor their explanation.
    await expect(page.getByText("Ranges are 95%")).toBeVisible({ visible: !device });
    for (const next of ["Head to head", "ann", /^Match \d/]) {
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
      await link(page, next).click();
    }
    await page.getByRole("slider", { name: "Position" }).fill("4");
    await expect(page.getByText("<b>idea").first()).toBeVisible();
    await link(page, "Standings").click();
    await expect(page.getByRole("heading", { name: "Standings" })).toBeVisible();
  }
});

test("the map of sixty agents fits a desktop's width", async ({ page }, testInfo) => {
  test.slow();
  const agents = Array.from({ length: 60 }, (_, index) => `student-${index}=random`);
  await page.goto(writeSite(testInfo, agents));
  await link(page, "Head to head").click();
  const map = page.locator(".scroll").first();
  await expect(map.getByRole("link", { name: /student-/ })).toHaveCount(60);
  expect(await map.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("live standings take in a late hand-in", async ({ page, errors }, testInfo) => {
  const [handIns, out] = [testInfo.outputPath("class"), testInfo.outputPath("results")];
  mkdirSync(handIns, { recursive: true });
  const flags = ["--agent", "random", "--agents", handIns, "--games", "2", "--out", out];
  const arena = spawn(PLAYHOUSE, [...SMALL, ...flags, "--watch", "--web-listen", "127.0.0.1:0"]);
  try {
    let said = "";
    arena.stderr.on("data", (text) => (said += text));
    await expect.poll(() => said).toMatch(/web on \S+\n/);
    await page.goto(/web on (\S+)/.exec(said)[1]);
    await link(page, "random").focus();
    cpSync(join(import.meta.dirname, "../../agents/starter"), join(handIns, "late"), {
      recursive: true,
    });
    await expect(link(page, "late")).toBeVisible({ timeout: 30_000 });
    await expect(link(page, "random")).toBeFocused();

    errors.allow(/net::ERR_/);
    arena.kill();
    await once(arena, "exit");
    await expect(page.getByRole("status")).toContainText("The arena does not answer");
  } finally {
    arena.kill("SIGKILL");
  }
});
