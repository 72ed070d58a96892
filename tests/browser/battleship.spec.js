import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  test,
} from "./support/index.js";

const sea = (page, name) => page.getByRole("grid", { name });
const cell = (grid, name) => grid.locator(`[aria-label^="${name},"]`);
const ship = (page, name) => page.getByRole("button", { name: new RegExp(`^${name} is on`) });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const actions = ({ sent }) => sent.filter(({ type }) => type === "act").map(({ action }) => action);
const labels = (locator) => locator.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const draft = (page) => labels(page.getByRole("button", { name: / is on / }));

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Waits until ships have glided to their cells. */
const settle = (page) =>
  page.waitForFunction(
    () => !document.querySelector(".sea").getAnimations({ subtree: true }).length,
  );

/** Moves a ship to the left end of a row, lying along it, by the keyboard alone. */
async function steer(page, name, row) {
  const [, from, to] = /on (\w)\d+ to (\w)/.exec(await ship(page, name).getAttribute("aria-label"));
  await ship(page, name).focus();
  if (from === to) await page.keyboard.press("r");
  const [, letter, number] = /on (\w)(\d+)/.exec(await ship(page, name).getAttribute("aria-label"));
  for (let left = letter.charCodeAt(0) - 65; left > 0; left--)
    await page.keyboard.press("ArrowLeft");
  for (let rows = Math.abs(row - number); rows > 0; rows--) {
    await page.keyboard.press(row > number ? "ArrowDown" : "ArrowUp");
  }
  await settle(page);
}

/** Seats a scripted player, and gives a function that answers his next prompt. */
async function seatBo(host, match) {
  const bo = await host.connect({ name: "Bo" });
  await bo.request({ type: "join", match: match.id }, "seated");
  return async (action) => {
    const { prompt } = await bo.next((message) => message.prompt);
    bo.send({ type: "act", id: prompt.id, action });
  };
}

test("a fleet is arranged by mouse and keys, kept through a reload, and sent on Ready", async ({
  page,
  serve,
}) => {
  const host = await serve();
  const match = await host.create("battleship", ["remote", "greedy"], { fleet: [4, 3] });
  const messages = await joinMatch(page, match);
  const grid = sea(page, /^Your fleet/);
  await steer(page, "cruiser", 1);
  await steer(page, "frigate", 3);
  expect(await draft(page)).toEqual(["cruiser is on A1 to D1", "frigate is on A3 to C3"]);

  const drag = async (from, to) => {
    await page.mouse.move(...(await centreOf(cell(grid, from))));
    await page.mouse.down();
    await page.mouse.move(...(await centreOf(cell(grid, to))), { steps: 3 });
    await page.mouse.up();
    await settle(page);
  };
  await drag("B3", "D1");
  await expect(page.getByText("The frigate is on C1 to E1 and overlaps the cruiser")).toBeVisible();
  await expect(button(page, "Ready")).toBeDisabled();
  await button(page, "Ready").press("Enter");
  await expectAccessible(page);

  await drag("C1", "H5");
  await expect(ship(page, "frigate")).toHaveAccessibleName("frigate is on F5 to H5");
  await page.mouse.click(...(await centreOf(cell(grid, "H5"))));
  await expect(ship(page, "frigate")).toHaveAccessibleName("frigate is on H3 to H5");
  await button(page, "Rotate").click();
  await cell(grid, "B7").click();
  const arranged = ["cruiser is on A1 to D1", "frigate is on B7 to D7"];
  expect(await draft(page)).toEqual(arranged);

  await page.reload();
  await expect.poll(() => draft(page)).toEqual(arranged);
  expect(actions(messages)).toEqual([]);
  await button(page, "Ready").press("Enter");
  await expect(page.getByText("Your shot.")).toBeVisible();
  expect(actions(messages)).toEqual(["place cruiser A1 D1", "place frigate B7 D7"]);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(cell(sea(page, /greedy/), "B2")).toHaveAccessibleName(/(miss|hit), last shot/);
});

test("a match is played to its end, and a spectator sees ships only as they sink", async ({
  page,
  newPage,
  serve,
}) => {
  const host = await serve();
  const match = await host.create("battleship", ["remote", "remote"], { size: 5, fleet: [3, 2] });
  const messages = await joinMatch(page, match);
  const boPlays = await seatBo(host, match);
  await boPlays("place frigate A1 A3");
  await boPlays("place escort B1 B2");
  // These touch end to end, so the view alone does not say which is which.
  await steer(page, "frigate", 5);
  await steer(page, "escort", 5);
  await ship(page, "frigate").press("ArrowRight");
  await ship(page, "frigate").press("ArrowRight");
  await button(page, "Ready").click();
  const watcher = await newPage(PHONE);
  await watcher.goto(`${match.url}?watch`);
  const [target, own] = [sea(page, "Bo’s fleet"), sea(page, "Your fleet")];

  await cell(target, "B1").dblclick();
  await expect(cell(target, "B1")).toHaveAccessibleName("B1, hit, last shot");
  await cell(target, "B2").click();
  await expect(page.getByText("You fire at B2 next.").first()).toBeVisible();
  await boPlays("fire A5");
  await expect(cell(target, "B1")).toHaveAccessibleName("B1, sunk, escort");
  await expect(page.locator(".is-sinking")).toHaveCount(1);
  await expect(page.getByRole("listitem", { name: "escort, length 2, sunk" })).toBeVisible();
  await expect(cell(sea(watcher, "Bo’s fleet"), "B1")).toHaveAccessibleName("B1, sunk, escort");
  await expect(cell(sea(watcher, "Ana’s fleet"), "B5")).toHaveAccessibleName("B5, not shot");
  await expect(watcher.locator(".ship")).toHaveCount(1);

  await page.reload();
  await expect(cell(own, "A5")).toHaveAccessibleName("A5, hit, escort, last shot");
  await expect(cell(own, "C5")).toHaveAccessibleName("C5, frigate");
  await expectAccessible(page);
  for (const [reply, shot] of Object.entries({ E1: "A1", E2: "A2", E3: "A3" })) {
    await boPlays(`fire ${reply}`);
    await expect(cell(own, reply)).toHaveAccessibleName(`${reply}, miss, last shot`);
    await cell(target, "B2").click();
    await cell(target, shot).click();
  }
  await expect(page.getByText(/You won/).first()).toBeVisible();
  expect(actions(messages).slice(2).join()).toBe("fire B1,fire B2,fire A1,fire A2,fire A3");
  await expect(watcher.locator(".ship")).toHaveCount(4);
  await expectNoSidewaysScroll(watcher);
  await expectAccessible(watcher);
});

test("on a phone, a finger drags and turns ships, and the target is the large sea", async ({
  newPage,
  serve,
}) => {
  const host = await serve();
  const match = await host.create("battleship", ["remote", "greedy"], { fleet: [4] });
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  await joinMatch(page, match);
  const grid = sea(page, /^Your fleet/);
  await steer(page, "cruiser", 1);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  await touch("touchStart", await centreOf(cell(grid, "A1")));
  for (const name of ["B2", "C4"]) await touch("touchMove", await centreOf(cell(grid, name)));
  await touch("touchEnd");
  await expect(ship(page, "cruiser")).toHaveAccessibleName("cruiser is on C4 to F4");
  await settle(page);
  await page.touchscreen.tap(...(await centreOf(cell(grid, "D4"))));
  await expect(ship(page, "cruiser")).toHaveAccessibleName("cruiser is on D3 to D6");
  await button(page, "Ready").tap();

  const target = sea(page, /greedy/);
  await cell(target, "C3").tap();
  await expect(cell(target, "C3")).toHaveAccessibleName(/miss|hit/);
  const [large, small] = [await target.boundingBox(), await grid.boundingBox()];
  expect(large.width).toBeGreaterThan(Math.max(280, 2 * small.width));
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("on a fine grid the first tap only aims", async ({ newPage, serve }) => {
  const host = await serve();
  const page = await newPage(PHONE);
  const messages = await joinMatch(page, await host.create("battleship", ["remote"], { size: 26 }));
  const target = sea(page, "Hidden fleet");
  await cell(target, "M13").tap();
  await cell(target, "Z26").tap();
  await expect(page.getByText("Tap Z26 again to fire.").first()).toBeVisible();
  await cell(target, "Z26").tap();
  await expect(cell(target, "Z26")).toHaveAccessibleName(/miss|hit/);
  expect(actions(messages)).toEqual(["fire Z26"]);
  await expectNoSidewaysScroll(page);
});

test("the most crowded fleet shuffles, and keeps a ship that was typed", async ({
  page,
  serve,
}) => {
  const host = await serve();
  await joinMatch(page, await host.create("battleship", ["remote", "greedy"], { size: 5 }));
  const field = page.getByRole("textbox", { name: /action/i });
  await field.fill("place carrier A1 A5");
  await field.press("Enter");
  await expect(ship(page, "carrier")).toBeDisabled();
  const drafts = new Set();
  for (let round = 0; round < 5; round++) {
    await button(page, "Shuffle").click();
    drafts.add((await draft(page)).join());
  }
  expect(drafts.size).toBeGreaterThan(1);
  for (const ships of drafts) expect(ships).toMatch(/^carrier is on A1 to A5(?!.*overlaps)/);
  await button(page, "Ready").click();
  await expect(page.getByText("Your shot.")).toBeVisible();
  await expect(page.locator(".ship")).toHaveCount(6);
});

test("repeated shots, sinkings by name, and an opening for whoever fires first", async ({
  page,
  serve,
}) => {
  const host = await serve();
  const rules = { repeat_shots: true, sunk_reveals: "name", opening: "first-to-fire" };
  const options = { size: 4, fleet: [2, 1], ...rules };
  const match = await host.create("battleship", ["remote", "remote"], options);
  const boPlays = await seatBo(host, match);
  await joinMatch(page, match);
  await boPlays("place escort A1 B1");
  await boPlays("place ship1 D4 D4");
  await button(page, "Ready").click();
  await expect(page.getByText("Whoever fires first opens the battle.")).toBeVisible();

  const target = sea(page, "Bo’s fleet");
  await cell(target, "A1").click();
  await expect(page.getByText("You hit a ship at A1.")).toBeVisible();
  await boPlays("fire C3");
  await expect(page.getByText("Your shot. Rounds until a draw: 31.")).toBeVisible();
  await cell(target, "A1").click();
  await expect(page.getByText("You fired again at A1.")).toBeVisible();
  await boPlays("fire C3");
  await cell(target, "B1").click();
  await expect(cell(target, "B1")).toHaveAccessibleName("B1, sunk, escort, last shot");
  await expect(cell(target, "A1")).toHaveAccessibleName("A1, hit");
  await expect(page.locator(".side").filter({ hasText: "Bo’s" }).locator(".ship")).toHaveCount(0);
});

test("target practice on the smallest grid ends with the ship shown", async ({ page, play }) => {
  const host = await play("battleship", ["remote"], { seed: 1, options: { size: 2, fleet: 1 } });
  await joinMatch(page, host.match);
  const target = sea(page, "Hidden fleet");
  for (const name of ["A1", "B1", "A2", "B2"]) {
    await cell(target, name).click();
    await expect(cell(target, name)).toHaveAccessibleName(/last shot/);
    if (await page.locator(".ship").count()) break;
  }
  await expect(page.getByText(/You sank the ship1/)).toBeVisible();
  await expect(page.getByRole("grid")).toHaveCount(1);
});
