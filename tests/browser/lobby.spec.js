// The lobby's cards and lists.

import {
  CONNECT_FOUR,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  recordMessages,
  seatsTaken,
  test,
} from "./support/index.js";

const HOSTILE = `<img src=x onerror=alert(1)>"'&amp;${"W".repeat(28)}`;

const region = (page, name) => page.getByRole("region", { name, exact: true });
const rows = (page, list) => region(page, list).getByRole("link");
const button = (page, game, name) => region(page, game).getByRole("button", { name });
const sentOfType = ({ sent }, type) => sent.filter((message) => message.type === type);

/** A match of Battleship with a script in its first seat. */
async function withScript(host, name, other = "remote", fields = {}) {
  const match = await host.create("battleship", ["remote", other], {}, fields);
  const client = await host.connect({ name });
  await client.request({ type: "join", match: match.id }, "seated");
  return { ...match, client };
}

/** A headless tab is always visible, so this stands in for switching tabs. */
function setHidden(page, isHidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

for (const [game, seats, preset] of [
  ["Naval War", ["remote", "greedy", "greedy"], "fair"],
  ["Battleship", ["remote", "greedy"]],
  ["Minesweeper", ["remote"], "beginner"],
  ["Dungeon", ["remote"], "normal"],
]) {
  test(`one click starts ${game}, with no name asked`, async ({ page, serve }) => {
    const messages = recordMessages(page);
    await page.goto((await serve()).url);
    await button(page, game, /^Play/).click();
    await expect.poll(() => messages.received.some(({ prompt }) => prompt)).toBe(true);
    expect(sentOfType(messages, "create")).toMatchObject([{ seats, private: false }]);
    expect(sentOfType(messages, "create")[0].preset).toBe(preset);
    expect(seatsTaken(messages)).toEqual([0]);
  });
}

test("a game with no module has a cover, and a double click makes one match", async ({
  page,
  serve,
}) => {
  const messages = recordMessages(page);
  await page.goto((await serve({ binary: CONNECT_FOUR })).url);
  await expect(region(page, "Connect Four").locator("svg.cover")).toBeVisible();
  await button(page, "Connect Four", /^Play/).dblclick();
  await expect.poll(() => seatsTaken(messages)).toEqual([0]);
  expect(sentOfType(messages, "create")).toMatchObject([{ seats: ["remote", "blocker"] }]);
});

test("a friend's seat is reached only by its link", async ({ page, newPage, serve }) => {
  const host = await serve();
  const phone = await newPage(PHONE);
  const messages = recordMessages(phone);
  await phone.goto(host.url);
  await expect(button(phone, "Minesweeper", "With a friend")).toHaveCount(0);
  await button(phone, "Battleship", "With a friend").tap();
  await phone.getByRole("dialog").getByRole("textbox").fill("Ana");
  await phone.getByRole("button", { name: "Save" }).tap();
  await expect.poll(() => seatsTaken(messages)).toEqual([0]);
  expect(await host.list()).toEqual([]);
  const url = await phone.getByRole("textbox", { name: "Link" }).inputValue();
  expect(seatsTaken(await joinMatch(page, { url }, "Bo"))).toEqual([1]);
  await expect(page.locator(".players")).toContainText("Ana");
});

test("a card shows why the host refused", async ({ page, serve }) => {
  const host = await serve({ config: "[limits]\nmatches = 1" });
  const { client } = await withScript(host, "Bo", "greedy");
  await page.goto(host.url);
  await button(page, "Minesweeper", /^Play/).click();
  await expect(region(page, "Minesweeper").getByRole("alert")).toContainText(/match/);
  await client.request({ type: "resign" }, "over");
  await expect(rows(page, "Being played")).toHaveCount(0);
  await button(page, "Minesweeper", /^Play/).click();
  await expect(page).toHaveURL(/\/m\//);
});

test("the lists follow the host, keep the focus, and show names as text", async ({
  page,
  serve,
}) => {
  const host = await serve();
  const first = await withScript(host, "Cy");
  await withScript(host, HOSTILE);
  await withScript(host, "Hidden", "remote", { private: true });
  await page.setViewportSize(PHONE.viewport);
  await page.goto(host.url);
  await expect(rows(page, "Open matches")).toContainText(["1 free seat · Cy", HOSTILE]);
  await expect(page.getByText("Hidden")).toHaveCount(0);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await expectNoSidewaysScroll(page);

  await rows(page, "Open matches").last().focus();
  await (await host.connect({ name: "Di" })).request({ type: "join", match: first.id }, "seated");
  await expect(rows(page, "Being played")).toContainText(["Cy · Di"]);
  await expect(rows(page, "Open matches")).toBeFocused();

  await rows(page, "Being played").focus();
  first.client.send({ type: "resign" });
  await expect(page.getByRole("heading", { name: "Being played" })).toBeFocused();
});

test("Join leads to a seat, and Watch to none", async ({ page, serve }) => {
  const host = await serve();
  await withScript(host, "Cy");
  await withScript(host, "Di", "greedy");
  const messages = recordMessages(page);
  await page.goto(host.url);
  await rows(page, "Being played").click();
  await expect.poll(() => messages.received.some(({ view }) => view)).toBe(true);
  expect(seatsTaken(messages)).toEqual([]);
  await page.goBack();
  await rows(page, "Open matches").click();
  await page.getByRole("button", { name: /^Join/ }).click();
  await expect.poll(() => seatsTaken(messages)).toEqual([1]);
});

test("of thousands of matches it shows a few, and finds any", async ({ page, serve }) => {
  const host = await serve({ args: ["--no-log"] });
  const client = await host.connect();
  for (let count = 0; count < 2000; count++) {
    client.send({ type: "create", game: "minesweeper", seats: ["remote"] });
  }
  for (let count = 0; count < 2000; count++) await client.next("created");
  await withScript(host, "Zelda");
  await page.goto(host.url);
  await expect(rows(page, "Open matches")).toHaveCount(6);
  await page.getByRole("button", { name: "Show more (1,995)" }).click();
  await expect(rows(page, "Open matches")).toHaveCount(12);
  await expect(rows(page, "Open matches").nth(6)).toBeFocused();
  await page.getByRole("searchbox", { name: "Search open matches" }).fill("zel");
  await expect(rows(page, "Open matches")).toHaveText([/Zelda/]);
});

test("a hidden tab stops asking, and asks at once when it is shown", async ({ page, serve }) => {
  const host = await serve();
  await withScript(host, "Cy");
  const messages = recordMessages(page);
  await page.clock.install();
  await page.goto(host.url);
  await expect(rows(page, "Open matches")).toHaveCount(1);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await setHidden(page, true);
  await withScript(host, "Di");
  const asked = sentOfType(messages, "list").length;
  await page.clock.runFor(2500);
  await withScript(host, "Ed");
  expect(sentOfType(messages, "list")).toHaveLength(asked);
  await setHidden(page, false);
  await expect(rows(page, "Open matches")).toHaveCount(3);
});

test("this device's match is one to return to, and later one to replay", async ({
  page,
  serve,
}) => {
  const host = await serve({ config: '[times]\nfinished = "1s"' });
  const match = await withScript(host, "Bo", "remote", { private: true });
  const messages = await joinMatch(page, match, "Ana");
  await page.goto(host.url);
  await expect(rows(page, "Your matches")).toContainText(["Bo · Ana"]);
  await rows(page, "Your matches").click();
  await expect.poll(() => seatsTaken(messages)).toEqual([1, 1]);

  await page.goBack();
  await match.client.request({ type: "resign" }, "over");
  await expect(rows(page, "Your recent matches")).toContainText(["Bo · Ana"]);
  await expect(region(page, "Your matches")).toBeHidden();
  // The link still works once the host knows the match only from its journal.
  const find = () => match.client.request({ type: "find", match: match.id }, "found");
  await expect.poll(() => find().then(JSON.stringify, String)).toContain("no_such_match");
  await page.reload();
  await rows(page, "Your recent matches").click();
  await expect(page.getByRole("slider")).toBeVisible();
});

test("it says when the host is down, and recovers", async ({ page, serve }) => {
  const host = await serve();
  await withScript(host, "Cy", "greedy");
  await page.goto(host.url);
  await expect(rows(page, "Being played")).toHaveCount(1);
  await host.kill();
  await expect(page.getByRole("status")).toContainText("The host does not answer");
  await button(page, "Battleship", /^Play/).click();
  await expect(region(page, "Battleship").getByRole("alert")).toContainText("does not answer");
  await button(page, "Dungeon", "Customise").click();
  await expect(region(page, "Dungeon").getByRole("alert")).toContainText("did not load");

  await host.start();
  await withScript(host, "Di");
  await expect(rows(page, "Open matches")).toContainText(["Di"]);
  await expect(page.getByRole("status")).toBeEmpty();
  await button(page, "Dungeon", "Customise").click();
  await expect(page.getByRole("dialog", { name: "Dungeon" })).toBeVisible();
});

test("the password is asked for until it is right, and then remembered", async ({
  page,
  serve,
}) => {
  const host = await serve({ password: "sésame 1" });
  await withScript(host, "Cy");
  await page.goto(host.url);
  await page.getByRole("textbox", { name: /needs a password/ }).fill("wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: /password is wrong/ })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(rows(page, "Open matches")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Enter password" }).click();
  await page.keyboard.type("sésame 1\n");
  await expect(rows(page, "Open matches")).toHaveCount(1);
  await page.reload();
  await expect(rows(page, "Open matches")).toHaveCount(1);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("Play asks for a password that was not given", async ({ page, serve }) => {
  const messages = recordMessages(page);
  await page.goto((await serve({ password: "sesame" })).url);
  await page.getByRole("button", { name: "Close" }).click();
  await button(page, "Minesweeper", /^Play/).click();
  await page.getByRole("textbox", { name: /needs a password/ }).fill("sesame");
  await page.keyboard.press("Enter");
  await expect.poll(() => seatsTaken(messages)).toEqual([0]);
});

test("the name is remembered, and played under", async ({ page, serve }) => {
  const host = await serve();
  await page.goto(host.url);
  await page.getByRole("button", { name: "Your name" }).click();
  await page.keyboard.type("<b>Zoë</b>\n");
  await expect(page.getByRole("button", { name: "<b>Zoë</b>" })).toBeFocused();
  await page.reload();
  await button(page, "Battleship", /^Play/).click();
  await expect.poll(async () => (await host.list())[0]?.players[0]).toBe("<b>Zoë</b>");
});

test("a host that others can reach shows its address, and a QR code", async ({ page, serve }) => {
  const host = await serve();
  // Tests listen on loopback alone, so the page is told what `--lan` would tell it.
  await page.route(host.url, async (route) => {
    const response = await route.fetch();
    const body = (await response.text())
      .replace('"share_origin":null', '"share_origin":"http://playhouse.invalid"')
      .replace('"is_local_only":true', '"is_local_only":false');
    await route.fulfill({ response, body });
  });
  await page.goto(host.url);
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(
    "http://playhouse.invalid/",
  );
  const code = page.getByRole("img", { name: /QR code/ });
  await expect(code).toHaveAttribute("src", /playhouse\.invalid/);
  await expect(code).not.toHaveJSProperty("naturalWidth", 0);
});

test("it says when the host has no room for its link, and waits for room", async ({
  page,
  serve,
}) => {
  const host = await serve({ config: "[limits]\nlinks = 1" });
  const other = await host.connect();
  await page.goto(host.url);
  await expect(page.getByRole("status")).toContainText("The host is full");
  other.close();
  await expect(page.getByText("No match is running")).toBeVisible();
  await expect(page.getByRole("status")).toBeEmpty();
});

test("a host of one match leads straight to it", async ({ page, play }) => {
  const host = await play("battleship", ["remote", "greedy"]);
  await page.goto(host.url);
  await expect(page).toHaveURL(host.match.url);
  expect(await host.list()).toMatchObject([{ free: 1 }]);
});

test("between two matches of such a host, it waits for the next", async ({ page, play }) => {
  const host = await play("minesweeper", ["remote"]);
  const client = await host.connect();
  await client.request({ type: "join" }, "update");
  await client.request({ type: "resign" }, "over");
  await page.goto(host.url);
  await expect(page.getByRole("heading", { name: "Waiting for a match" })).toBeVisible();
  const { match } = await client.request({ type: "rematch" }, "seated");
  await expect(page).toHaveURL(new RegExp(`/m/${match}`));
});

test("it is accessible on a desktop in light, and on a phone in dark", async ({
  page: desktop,
  newPage,
  serve,
}) => {
  const host = await serve();
  await withScript(host, "Cy");
  await withScript(host, "Di", "greedy");
  for (const page of [desktop, await newPage({ ...PHONE, colorScheme: "dark" })]) {
    await page.goto(host.url);
    await expect(rows(page, "Being played")).toHaveCount(1);
    await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(host.url);
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
  }
});
