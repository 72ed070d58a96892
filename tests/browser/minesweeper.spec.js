import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  PLAYHOUSE,
  test,
} from "./support/index.js";

const at = (page, [row, column]) => page.locator(`[data-row="${row}"][data-column="${column}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const actions = ({ sent }) => sent.filter(({ type }) => type === "act").map(({ action }) => action);
const widthOf = async (locator) => (await locator.boundingBox()).width;
const expectTile = (page, cell, label) =>
  expect(at(page, cell)).toHaveAttribute("aria-label", new RegExp(`^${label}, row`));

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Starts a game whose mines the test knows, from resigning another with the same seed. */
async function playKnown(play, page, options = {}) {
  const settings = { seed: 7, options: { first_click: "unprotected", ...options } };
  const scout = await (await play("minesweeper", ["remote"], settings)).connect();
  await scout.request({ type: "join" }, "update");
  const { grid } = (await scout.request({ type: "resign" }, "update")).view;
  const cells = grid.flatMap((line, row) => [...line].map((_, column) => [row, column]));
  const isMine = ([row, column]) => grid[row][column] === "*";
  const around = ([row, column]) =>
    cells.filter(([r, c]) => Math.max(Math.abs(r - row), Math.abs(c - column)) === 1);
  const count = (cell) => around(cell).filter(isMine).length;
  const [mines, safe] = [cells.filter(isMine), cells.filter((cell) => !isMine(cell))];

  const host = await play("minesweeper", ["remote"], settings);
  const messages = await joinMatch(page, host.match);
  await expectTile(page, [0, 0], "hidden");
  return { host, messages, mines, safe, isMine, around, count };
}

test("a game is won by mouse, with its timer kept through a reload", async ({ page, play }) => {
  const { mines, safe, count } = await playKnown(play, page);
  const [timer, minesLeft] = [page.getByTitle("Time"), page.getByTitle("Mines left")];
  await at(page, mines[0]).click({ button: "right" });
  await expect(minesLeft).toHaveText("Mines left: 9");
  await expect(timer).toHaveText("Time: 0:00");
  for (const label of ["question mark", "hidden"]) {
    await at(page, mines[0]).click({ button: "right" });
    await expectTile(page, mines[0], label);
  }

  await at(
    page,
    safe.find((cell) => count(cell) === 0),
  ).click();
  await expect(timer).not.toHaveText(/0:0[01]/);
  await page.reload();
  await expect(timer).toHaveText(/\d:\d\d/);
  expect(await timer.textContent()).not.toMatch(/0:0[01]/);
  await expectAccessible(page);

  for (const cell of safe) {
    if ((await at(page, cell).getAttribute("data-tile")) === "hidden") await at(page, cell).click();
  }
  await expect(page.locator(".celebration")).toBeAttached();
  await expect(page.getByText(/^Cleared in /)).toBeVisible();
  await expect(minesLeft).toHaveText("Mines left: 0");
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".celebration")).toHaveCount(0);
  await expectAccessible(page);
});

test("a number chords by a click, the middle button or both buttons", async ({ page, play }) => {
  const { messages, safe, isMine, around, count } = await playKnown(play, page, { mines: 30 });
  const both = async () => {
    await page.mouse.down({ button: "right" });
    await page.mouse.down();
    await page.mouse.up({ button: "right" });
    await page.mouse.up();
  };
  const middle = async () => {
    await page.mouse.down({ button: "middle" });
    await page.mouse.up({ button: "middle" });
  };
  const click = async () => {
    await page.mouse.down();
    await page.mouse.up();
  };
  for (const [index, chord] of [click, middle, both].entries()) {
    const isLevel = ([row, column]) => row === 3 * index + 1 && column > 0;
    const cell = safe.find((cell) => isLevel(cell) && count(cell) > 1 && count(cell) < 5);
    await at(page, cell).click();
    await expectTile(page, cell, count(cell));
    await page.mouse.down();
    await expect(page.locator(".is-pressed").nth(2)).toBeVisible();
    await page.mouse.up();
    await expect(page.locator(".is-pressed")).toHaveCount(0);

    for (const mine of around(cell).filter(isMine)) await at(page, mine).click({ button: "right" });
    await at(page, cell).hover();
    await chord();
    for (const other of around(cell))
      await expectTile(page, other, isMine(other) ? "flag" : "(\\d|empty)");
    expect(actions(messages).filter((action) => action.startsWith("chord"))).toHaveLength(
      index + 1,
    );
  }
  expect(messages.received.filter(({ type }) => type === "rejected")).toEqual([]);
});

test("clicks show at once, and none is lost while an answer is on its way", async ({
  page,
  play,
}) => {
  let gate = Promise.resolve();
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((message) => gate.then(() => socket.send(message)));
  });
  const { mines, safe, around, count } = await playKnown(play, page);
  let openGate;
  gate = new Promise((resolve) => {
    openGate = resolve;
  });
  const empty = safe.find((cell) => count(cell) === 0);
  const lone = safe.findLast((cell) => [cell, ...around(cell)].every((it) => count(it) > 0));
  // The first click opens the cell of the second, which the host would refuse.
  for (const cell of [empty, around(empty)[0], lone]) await at(page, cell).click();
  await at(page, mines[0]).click({ button: "right" });
  await expect(page.locator(".is-pressed")).toHaveCount(3);
  await expectTile(page, mines[0], "flag");

  openGate();
  await expectTile(page, lone, count(lone));
  await expect(page.locator(".log")).toContainText(mines[0].join(","));
  await page.reload();
  await expectTile(page, mines[0], "flag");
});

test("keys flag, hint and dig, and a loss shows mines and wrong flags", async ({ page, play }) => {
  const { mines, safe, around, count } = await playKnown(play, page);
  let cursor = [0, 0];
  const pressAt = async (cell, key) => {
    for (const [axis, keys] of [
      ["ArrowUp", "ArrowDown"],
      ["ArrowLeft", "ArrowRight"],
    ].entries()) {
      const distance = cell[axis] - cursor[axis];
      for (let step = 0; step < Math.abs(distance); step++) {
        await page.keyboard.press(keys[Number(distance > 0)]);
      }
    }
    cursor = cell;
    await page.keyboard.press(key);
  };
  await at(page, cursor).focus();
  await page.keyboard.press("h");
  await expectTile(page, [4, 4], "hidden, 12% risk");

  const two = safe.find((cell) => count(cell) === 2 && around(cell).length === 8);
  const wrong = around(two).find((cell) => safe.includes(cell));
  await pressAt(two, "Space");
  await expectTile(page, wrong, "hidden, 25% risk");
  await pressAt(wrong, "f");
  await expectTile(page, wrong, "flag, 25% risk");
  await expect(at(page, wrong)).toHaveText("25");
  await expect(at(page, wrong).locator("svg")).toBeVisible();
  await expectAccessible(page);

  await pressAt(mines[0], "Enter");
  await expectTile(page, mines[0], "exploded mine");
  await expectTile(page, wrong, "wrong flag");
  await expect(page.getByRole("gridcell", { name: /^mine/ })).toHaveCount(9);
  await expect(page.locator("[data-heat]")).toHaveCount(0);
  await expectAccessible(page);
});

test("a loss says whether it was bad luck, and shows a cell that was safe", async ({
  page,
  play,
}) => {
  const blind = await playKnown(play, page);
  await at(page, blind.mines[0]).click();
  await expect(page.getByText("Bad luck. No cell was safe, and 12% was the lowest")).toBeVisible();

  const { host, mines, safe, count } = await playKnown(play, page);
  await at(
    page,
    safe.find((cell) => count(cell) === 0),
  ).click();
  await at(page, mines[0]).click();
  const shown = page.getByRole("gridcell", { name: /^proven safe/ });
  await expect(page.getByText(/^Avoidable. The numbers proved/)).toBeVisible();
  const cell = await shown.evaluate(({ dataset }) => [+dataset.row, +dataset.column]);
  expect(safe).toContainEqual(cell);
  await expectAccessible(page);

  const journal = readdirSync(host.logDir).find((name) => name.endsWith(".jsonl"));
  const saved = join(host.folder, "replay.html");
  execFileSync(PLAYHOUSE, ["replay", join(host.logDir, journal), "--html", saved]);
  await page.goto(pathToFileURL(saved).href);
  await expect(page.getByRole("slider")).toBeVisible();
  await page.keyboard.press("End");
  await expectTile(page, cell, "proven safe");
});

test("on a phone, taps, long presses, pans and pinches are told apart", async ({
  newPage,
  play,
}) => {
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  const { messages, safe, count } = await playKnown(play, page, { level: "expert" });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const hold = async (cell, label) => {
    await touch("touchStart", await centreOf(at(page, cell)));
    await expectTile(page, cell, label);
    await touch("touchEnd");
  };
  const [one, two, three, four] = safe.filter((cell) => cell[1] < 8 && count(cell) > 0);
  const width = await widthOf(at(page, one));
  expect(width).toBeGreaterThanOrEqual(32);

  await at(page, one).tap();
  await hold(two, "flag");
  await button(page, "Flag").tap();
  await at(page, three).tap();
  await hold(four, count(four));
  await button(page, "Dig").tap();

  const { y } = await centreOf(at(page, [8, 0]));
  // Sent together, or a busy machine could make a long press of the start.
  await Promise.all([touch("touchStart", { x: 280, y }), touch("touchMove", { x: 240, y })]);
  for (const x of [180, 120]) await touch("touchMove", { x, y });
  await touch("touchEnd");
  await expect(at(page, [8, 0])).not.toBeInViewport();
  await touch("touchStart", { x: 150, y }, { x: 210, y });
  for (const by of [20, 40]) await touch("touchMove", { x: 150 - by, y }, { x: 210 + by, y });
  await touch("touchEnd");
  await expect.poll(() => widthOf(at(page, one))).toBeGreaterThan(1.3 * width);
  await button(page, "Fit the field").tap();
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });

  expect(actions(messages)).toEqual([
    `reveal ${one}`,
    `mark ${two}`,
    `mark ${three}`,
    `reveal ${four}`,
  ]);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("the largest field redraws only what changes, and zooms about the pointer", async ({
  page,
  serve,
}) => {
  const host = await serve();
  await joinMatch(
    page,
    await host.create("minesweeper", ["remote"], { rows: 100, cols: 100, mines: 2000 }),
  );
  await expectTile(page, [99, 99], "hidden");
  const touched = await page.locator("[role=grid]").evaluateHandle((grid) => {
    const targets = new Set();
    const observer = new MutationObserver((records) => {
      for (const { target } of records) targets.add(target);
    });
    observer.observe(grid, {
      subtree: true,
      childList: true,
      attributeFilter: ["aria-label", "data-tile"],
    });
    return targets;
  });
  const cell = at(page, [12, 12]);
  await cell.click({ button: "right" });
  await expect(page.locator(".log")).toContainText("12,12");
  expect(await touched.evaluate(({ size }) => size)).toBe(1);

  const [width, before] = [await widthOf(cell), await centreOf(cell)];
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(() => widthOf(cell)).toBeGreaterThan(width);
  await expect(page.locator(".is-zooming")).toHaveCount(0);
  expect(await widthOf(cell)).toBeGreaterThan(width);
  const after = await centreOf(cell);
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(3);
  await page.keyboard.press("0");
  await expect(page.locator("[role=grid]")).toBeInViewport({ ratio: 1 });
});

test("a spectator cannot dig, and New game gives an untouched field", async ({
  page,
  newPage,
  serve,
}) => {
  const host = await serve();
  const match = await host.create("minesweeper", ["remote"], { mines: 30 });
  await joinMatch(page, match);
  const watcher = await newPage();
  await watcher.goto(`${match.url}?watch`);
  await at(watcher, [0, 0]).click({ button: "right" });
  await at(page, [4, 4]).click();
  await expectTile(watcher, [4, 4], "(\\d|empty)");
  await expect(watcher.getByTitle("Mines left")).toHaveText("Mines left: 30");
  await watcher.reload();
  await expectTile(watcher, [4, 4], "(\\d|empty)");
  await expect(watcher.getByTitle("Time")).toHaveText(/^Time: \d+:\d\d$/);

  await page.locator(".minesweeper").getByRole("button", { name: "New game" }).click();
  await expectTile(page, [4, 4], "hidden");
  await expect(page.getByTitle("Time")).toHaveText("Time: 0:00");
  await expect(at(page, [0, 0])).toBeFocused();
});
