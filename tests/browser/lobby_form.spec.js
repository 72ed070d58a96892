// The lobby's form for seats and options.

import {
  expect,
  expectAccessible,
  PHONE,
  recordMessages,
  seatsTaken,
  test,
} from "./support/index.js";

const card = (page, game) => page.getByRole("region", { name: game, exact: true });
const seat = (page, number) => page.getByRole("combobox", { name: `Seat ${number}` });
const start = (page) => page.getByRole("button", { name: "Start" }).click();
const lastCreate = ({ sent }) => sent.findLast(({ type }) => type === "create");
const seated = ({ received }) => received.findLast(({ type }) => type === "seated");

const radio = (page, name) => page.getByRole("radio", { name, exact: true });

async function openForm(page, host, game) {
  const messages = recordMessages(page);
  await page.goto(host.url);
  await card(page, game).getByRole("button", { name: "Customise" }).click();
  await expect(page.getByRole("dialog", { name: game })).toBeVisible();
  return messages;
}

async function openAdvanced(page, host, game) {
  const messages = await openForm(page, host, game);
  if (await seat(page, 1).isHidden()) await page.getByText("Advanced", { exact: true }).click();
  return messages;
}

async function tabTo(page, target) {
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("the preset and the opponent come first, and the rest is folded", async ({ page, serve }) => {
  const host = await serve();
  const messages = await openForm(page, host, "Naval War");
  await expect(radio(page, "Fair")).toBeChecked();
  await expect(radio(page, "Normal")).toBeChecked();
  await expect(radio(page, "Hard")).toHaveAccessibleDescription(/^Plans its whole turn/);
  await expect(seat(page, 1)).toBeHidden();
  await expectAccessible(page);
  await radio(page, "Open sea").check();
  await radio(page, "Easy").check();
  await page.getByLabel("People").selectOption("2 of us on this device");
  await start(page);
  await expect.poll(() => seatsTaken(messages).toSorted()).toEqual([0, 1]);
  const seats = ["remote", "remote", "random"];
  expect(lastCreate(messages)).toMatchObject({ preset: "open-sea", seats });
  expect(lastCreate(messages).options).toEqual({});
  await page.goto(host.url);
  await expect(page.getByRole("button", { name: "Again: Open sea, Player 2, Easy" })).toBeVisible();
});

test("a preset's values are the defaults, and the game's own can be put back", async ({
  page,
  serve,
}) => {
  const messages = await openAdvanced(page, await serve(), "Naval War");
  const slows = page.getByRole("switch", { name: "Damage slows ships" });
  await radio(page, "Classic").check();
  await expect(slows).not.toBeChecked();
  await page.getByLabel("Round limit").fill("7");
  await radio(page, "Fair").check();
  await expect(slows).toBeChecked();
  await slows.uncheck();
  await start(page);
  const options = { damaged_slows: false, win_check: "immediate" };
  await expect.poll(() => seated(messages)).toMatchObject({ options });
  expect(lastCreate(messages).options).toEqual({ damaged_slows: false });
});

test("the opponent leaves for a second person, and comes back", async ({ page, serve }) => {
  await openAdvanced(page, await serve(), "Battleship");
  await radio(page, "Hard").check();
  await page.getByLabel("People").selectOption("Me, and a friend by link");
  await expect(radio(page, "None")).toBeChecked();
  await expect(radio(page, "Hard")).toBeDisabled();
  await page.getByLabel("People").selectOption("Only me");
  await expect(seat(page, 2)).toHaveValue("Hard (expert)");
  await radio(page, "None").check();
  await expect(seat(page, 2)).toHaveCount(0);
});

test("in the dungeon an agent is a companion", async ({ page, serve }) => {
  const messages = await openForm(page, await serve(), "Dungeon");
  await expect(page.getByRole("group", { name: "Companion" }).getByLabel("None")).toBeChecked();
  await radio(page, "Expert").check();
  await start(page);
  await expect.poll(() => lastCreate(messages)?.seats).toEqual(["remote", "expert"]);
});

test("only the levels that the host serves are offered", async ({ page, serve }) => {
  await openForm(page, await serve({ config: 'agents = ["random", "expert"]' }), "Naval War");
  await expect(page.getByRole("group", { name: "Opponent" }).getByRole("radio")).toHaveCount(2);
  await expect(radio(page, "Hard")).toBeChecked();
});

test("only the changed options are sent, and the match has them", async ({ page, serve }) => {
  const messages = await openAdvanced(page, await serve(), "Naval War");
  await radio(page, "Classic").check();
  const size = page.getByRole("spinbutton", { name: "Size" });
  await expect(size).toHaveAccessibleDescription(/rows and columns/);
  await size.fill("7");
  await page.getByLabel("Round limit").clear();
  await page.getByRole("switch", { name: "Damage slows ships" }).check();
  await page.getByRole("combobox", { name: "When a team wins" }).selectOption("Immediate");
  await page.getByText("Submarine", { exact: true }).click();
  await page.getByRole("spinbutton", { name: "Hit points" }).fill("90");
  await start(page);
  const options = { size: 7, damaged_slows: true, win_check: "immediate", submarine: { hp: 90 } };
  await expect.poll(() => seated(messages)).toMatchObject({ options });
  expect(lastCreate(messages).options).toEqual(options);
});

test("a list is taken as text or as JSON", async ({ page, serve }) => {
  const host = await serve();
  for (const [text, fleet] of [
    ["4,3", "4,3"],
    ["[4, 2]", [4, 2]],
  ]) {
    const messages = await openAdvanced(page, host, "Battleship");
    await page.getByLabel("Fleet").fill(text);
    await start(page);
    await expect.poll(() => seatsTaken(messages)).toEqual([0]);
    expect(lastCreate(messages).options).toEqual({ fleet });
  }
});

test("a refusal is shown at its field, and nothing is lost", async ({ page, serve }) => {
  const messages = await openAdvanced(page, await serve(), "Minesweeper");
  const mines = page.getByLabel("Mines", { exact: true });
  await page.getByLabel("Rows", { exact: true }).fill("4");
  await page.getByLabel("Columns").fill("4");
  await mines.fill("40");
  await start(page);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("from 1 to 7");
  await expect(mines).toBeFocused();
  await expect(mines).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await card(page, "Minesweeper").getByRole("button", { name: "Customise" }).click();
  await mines.fill("3");
  await mines.press("Enter");
  await expect.poll(() => seated(messages)?.options).toMatchObject({ rows: 4, cols: 4, mines: 3 });
});

test("a wrong value in a folded group unfolds it", async ({ page, serve }) => {
  await openAdvanced(page, await serve(), "Naval War");
  const group = page.getByText("Trawler", { exact: true });
  const speed = page.getByRole("spinbutton", { name: "Speed" });
  for (const value of ["1.5", "99"]) {
    if (!(await speed.isVisible())) await group.click();
    await speed.fill(value);
    await group.click();
    await expect(speed).toBeHidden();
    await start(page);
    await expect(speed).toBeFocused();
  }
});

test("the choices are remembered until they are reset", async ({ page, serve }) => {
  const host = await serve();
  const messages = await openAdvanced(page, host, "Battleship");
  await seat(page, 2).selectOption("Hard (expert)");
  await expect(radio(page, "Hard")).toBeChecked();
  await page.getByLabel("Size").fill("10");
  await page.getByRole("switch", { name: "Private" }).check();
  await start(page);
  await expect.poll(() => seatsTaken(messages)).toEqual([0]);
  expect(await host.list()).toEqual([]);
  const first = lastCreate(messages);

  await page.goto(host.url);
  await page.getByRole("button", { name: "Again: Hard, 1 option changed, private" }).click();
  await expect.poll(() => seatsTaken(messages)).toEqual([0, 0]);
  expect(lastCreate(messages)).toEqual(first);

  await openAdvanced(page, host, "Battleship");
  await expect(page.getByLabel("Size")).toHaveValue("10");
  await expect(seat(page, 2)).toHaveValue("Hard (expert)");
  await page.getByRole("button", { name: "Reset to defaults" }).click();
  await start(page);
  await expect.poll(() => seatsTaken(messages)).toEqual([0, 0, 0]);
  expect(lastCreate(messages)).toEqual({
    ...first,
    seats: ["remote", "greedy"],
    options: {},
    private: false,
  });
  await page.goto(host.url);
  await expect(card(page, "Battleship").getByRole("button")).toHaveCount(3);
});

test("two people on this device take the seats that they chose", async ({ page, serve }) => {
  const host = await serve();
  await openAdvanced(page, host, "Naval War");
  await seat(page, 3).selectOption("Me");
  await expect(seat(page, 1)).toHaveValue("Normal (greedy)");
  await page.getByRole("textbox", { name: "Your name" }).fill("Ana");
  await seat(page, 2).selectOption("Someone on this device");
  await page.getByLabel("Name in seat 2").fill("<i>Bo</i>");
  await start(page);
  const players = async () => (await host.list())[0]?.players;
  await expect.poll(players).toEqual([expect.stringMatching(/^greedy/), "<i>Bo</i>", "Ana"]);
});

test("a game in real time has more seats, but none on this device", async ({ page, serve }) => {
  const host = await serve();
  await openAdvanced(page, host, "Dungeon");
  await page.getByLabel("Number of players").selectOption("3");
  await expect(seat(page, 2)).not.toContainText("this device");
  await seat(page, 2).selectOption("A friend, by link");
  await start(page);
  await page.getByRole("dialog", { name: "Your name" }).getByRole("textbox").fill("Ana");
  await page.getByRole("button", { name: "Save" }).click();
  const players = async () => (await host.list())[0]?.players;
  await expect.poll(players).toEqual([expect.any(String), null, expect.stringMatching(/^greedy/)]);
});

test("a match of agents alone can be watched", async ({ page, serve }) => {
  const host = await serve();
  await openAdvanced(page, host, "Battleship");
  await seat(page, 1).selectOption("Easy (random)");
  await start(page);
  await expect(page).toHaveURL(/\/m\//);
  await expect(page.getByRole("grid").first()).toBeVisible();
  await page.goto(host.url);
  await expect(card(page, "Your recent matches").getByRole("link")).toContainText(["random"]);
});

test("the keyboard alone sets up a match", async ({ page, serve }) => {
  const messages = recordMessages(page);
  await page.goto((await serve()).url);
  const customise = card(page, "Minesweeper").getByRole("button", { name: "Customise" });
  await tabTo(page, customise);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(customise).toBeFocused();
  await page.keyboard.press("Space");
  await tabTo(page, radio(page, "Beginner"));
  await page.keyboard.press("ArrowDown");
  await tabTo(page, page.getByRole("switch", { name: "Private" }));
  await page.keyboard.press("Space");
  await tabTo(page, page.getByRole("button", { name: "Start" }));
  await page.keyboard.press("Enter");
  await expect.poll(() => seatsTaken(messages)).toEqual([0]);
  expect(lastCreate(messages)).toMatchObject({ preset: "intermediate", private: true });
});

test("the longest form fits a phone, and is accessible in dark", async ({ newPage, serve }) => {
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  await openAdvanced(page, await serve(), "Dungeon");
  await page.getByLabel("Number of players").selectOption("4");
  await expect(page.getByRole("button", { name: "Start" })).toBeInViewport({ ratio: 1 });
  await page.getByText("Hero", { exact: true }).tap();
  const overflow = await page.getByRole("dialog").evaluate((it) => it.scrollWidth - it.clientWidth);
  expect(overflow).toBe(0);
  await expectAccessible(page);
});
