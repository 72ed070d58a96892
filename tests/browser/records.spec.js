import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  test,
} from "./support/index.js";
import { button, players, resign, status, typeAction } from "./support/match_page.js";

/** The first click wins, since only that cell has no mine. */
const ONE_CLICK = { rows: 4, cols: 4, mines: 15 };

const at = (page, row, column) => page.locator(`[data-row="${row}"][data-column="${column}"]`);
const records = (page) => page.getByRole("region", { name: "Records" });
const figures = (page) => records(page).getByRole("definition");

async function flag(page) {
  await at(page, 1, 1).click({ button: "right" });
  await expect(page.getByTitle("Time")).not.toHaveText(/–/);
  await expect(page.getByRole("list", { name: "Log" })).toContainText("flags 1,1");
}

test("a win sets a record unless a hint was used, and the lobby lists it", async ({
  page,
  serve,
}) => {
  const host = await serve();
  const match = await host.create("minesweeper", ["remote"], ONE_CLICK);
  await page.clock.install();
  await joinMatch(page, match);
  await flag(page);
  await page.clock.fastForward("10:00");
  await page.reload();
  await expect(page.getByTitle("Time")).toHaveText(/10:\d\d/);
  await at(page, 0, 0).click();
  await expect(status(page)).toContainText(/New best time: 10:\d\d!/);
  await expect(figures(page)).toHaveText(["1 of 1", "1", "1", /10:\d\d/]);
  await expectAccessible(page);

  await button(page, "Play again").click();
  await button(page, "Hint").click();
  await page.reload();
  await at(page, 0, 0).click();
  await expect(status(page)).toContainText("No record, since you used a hint.");
  await expect(figures(page)).toHaveText(["2 of 2", "1", "1", /10:\d\d/]);

  await button(page, "Play again").click();
  await expect(status(page)).toContainText("Your turn");
  await flag(page);
  await resign(page);
  await expect(figures(page)).toHaveText(["2 of 3", "0", "1", /10:\d\d/]);

  await page.setViewportSize(PHONE.viewport);
  await page.goto(new URL("/", match.url).href);
  const row = page.getByRole("row", { name: /rows=4, cols=4, mines=15/ });
  await expect(row.getByRole("cell")).toHaveText(["2 of 3", "0", "1", /10:\d\d/]);
  const recent = page.getByRole("region", { name: "Your recent matches" });
  await expect(recent).toContainText(/Ana won in 10:\d\d · .*mines=15/);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("a match with a chosen seed sets no record", async ({ page, play }) => {
  const host = await play("minesweeper", ["remote"], { seed: 7, options: ONE_CLICK });
  await joinMatch(page, host.match);
  await at(page, 0, 0).click();
  await expect(figures(page)).toHaveText(["1 of 1", "0", "0", "–"]);
});

test("a series of rematches shows its score, also after a reload", async ({ page, serve }) => {
  const match = await (await serve()).create("battleship", ["remote", "greedy"]);
  await joinMatch(page, match, "Ana");
  await typeAction(page, "place auto");
  await expect(page.getByRole("list", { name: "Log" })).toContainText("Ana");
  await resign(page);
  await expect(records(page)).toContainText("with Normal (greedy)");
  await expect(records(page)).not.toContainText("Series");
  await button(page, "Play again").click();
  await expect(records(page)).toHaveText("Series: greedy leads 1–0");
  await page.reload();
  await expect(records(page)).toHaveText("Series: greedy leads 1–0");
  await resign(page);
  await expect(status(page)).toContainText("Series: greedy leads 2–0");
});

test("a loss to the computer names its level and its score, and gives it no time", async ({
  page,
  play,
}) => {
  const options = { size: 4, win_check: "immediate", "destroyer.hp": 1, "submarine.hp": 1 };
  const seats = ["remote", "greedy", "greedy"];
  const host = await play("naval-war", seats, { seed: 3, options, args: ["--clock", "1h"] });
  const { received } = await joinMatch(page, host.match, "Ana");
  await expect(players(page).nth(1)).toContainText("greedyNormal");
  await expect(page.getByRole("timer").first()).toBeEmpty();
  await button(page, "Place the rest at random").click();
  await expect(page.locator(".naval-status")).toContainText("Round 1");
  await expect(async () => {
    if (received.some(({ type }) => type === "over")) return;
    await typeAction(page, "end");
    throw new Error("the match goes on");
  }).toPass({ intervals: [100] });

  await expect(status(page)).toContainText(/You lostgreedy\S* wins with \d+ hit points? left\./);
  await expect(records(page)).toContainText("with 2 × Normal (greedy)");
  const result = `import("playhouse/records/store.js").then((it) => it.loadResult("${host.match.id}"))`;
  expect(await page.evaluate(result)).toMatch(/^greedy\S* won · /);
});
