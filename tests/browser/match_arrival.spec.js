import {
  CONNECT_FOUR,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  test,
} from "./support/index.js";
import {
  button,
  drop,
  expectDiscs,
  interceptSockets,
  log,
  openAsCreator,
  players,
  resign,
  startPair,
  status,
} from "./support/match_page.js";

const binary = CONNECT_FOUR;

test("an invitation takes no seat until Join, and leads to the waiting room", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary });
  const match = await host.create("connect-four", ["remote", "remote"]);
  await page.goto(match.url);
  await expect(
    page.getByRole("heading", { name: "You are invited to Connect Four" }),
  ).toBeVisible();
  await expectAccessible(page);
  expect((await host.list())[0].free).toBe(2);

  await joinMatch(page, match, "Ana");
  await expect(status(page)).toContainText("Waiting for 1 more player");
  await expect(page.getByLabel("Link")).toHaveValue(match.url);
  await expect(page.getByText("--lan")).toBeVisible();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy link").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(match.url);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Leave" }).click();
  await expect.poll(async () => (await host.list())[0].free).toBe(2);
});

test("going back to a waiting room that was left shows the invitation", async ({ page, serve }) => {
  const host = await serve({ binary });
  await joinMatch(page, await host.create("connect-four", ["remote", "remote"]));
  // Playwright turns the back/forward cache off, so the page stays and is told that it is restored.
  await page.evaluate(() => addEventListener("click", (event) => event.preventDefault()));
  await page.getByRole("link", { name: "Leave" }).click();
  await page.evaluate(() => {
    setTimeout(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  });
  await expect(button(page, "Join the match")).toBeVisible();
});

test("a pong is not taken for the answer to a request", async ({ page, serve }) => {
  // A tab that becomes visible sends a ping, and the pong may overtake the answer.
  await page.routeWebSocket("**/ws", (client) => {
    client.connectToServer().onMessage((frame) => {
      if (JSON.parse(frame).type === "found") client.send(JSON.stringify({ type: "pong" }));
      client.send(frame);
    });
  });
  const host = await serve({ binary });
  await page.goto((await host.create("connect-four", ["remote", "remote"])).url);
  await expect(button(page, "Join the match")).toBeVisible();
});

test("a creator whose link drops while inviting still gets a seat", async ({
  page,
  newPage,
  serve,
}) => {
  const host = await serve({ binary });
  const match = await host.create("connect-four", ["remote", "remote"]);
  const network = await interceptSockets(page);
  await openAsCreator(page, match, "connect-four", ["Ana"]);
  await expect(status(page)).toContainText("Waiting for 1 more player");
  network.isOffline = true;
  await network.cut();
  await expect(status(page)).toContainText("Connection lost");
  await expect.poll(async () => (await host.list())[0].free).toBe(2);

  const bo = await newPage();
  await joinMatch(bo, match, "Bo");
  network.isOffline = false;
  await drop(bo, 1);
  await drop(page, 2);
  await page.reload();
  await expect(players(page)).toContainText(["Bo", "Anayou"]);
  await expectDiscs(page, 2);
});

test("a full match is watched, and a finished one is replayed", async ({
  page,
  newPage,
  serve,
}) => {
  const [bo, guest] = [await newPage(), await newPage()];
  const match = await startPair(await serve({ binary }), page, bo);
  await guest.goto(match.url);
  await expect(status(guest)).toContainText("You are watching");
  await expect(button(guest, "Resign")).toBeHidden();
  await drop(page, 4);
  await expectDiscs(guest, 1);
  await resign(bo);
  await expect(status(guest)).toContainText(/Ana w/);
  await guest.reload();
  await expect(guest.locator(".replay")).toBeVisible();
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator(".replay")).toBeVisible();
});

test("an unknown match and an expired one say so", async ({ page, serve, errors }) => {
  errors.allow(/404/);
  const host = await serve({ binary, config: '[times]\nunfilled = "3s"' });
  await page.goto(`${host.url}m/nothing`);
  await expect(page.getByRole("heading", { name: "No such match" })).toBeVisible();
  await expectAccessible(page);
  await joinMatch(page, await host.create("connect-four", ["remote", "remote"]));
  await expect(page.getByRole("heading", { name: "No such match" })).toBeVisible();
});

test("the password is asked for until it is right, and then remembered", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary, password: "öpen sesame" });
  const match = await host.create("connect-four", ["remote", "blocker"]);
  await page.goto(match.url);
  await page.getByLabel("This host needs a password").fill("wrong");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.getByLabel("That password is wrong").fill("öpen sesame");
  await page.keyboard.press("Enter");
  await button(page, "Join the match").click();
  await drop(page, 4);
  await page.reload();
  await expectDiscs(page, 2);
  await resign(page);
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator(".replay")).toBeVisible();
});

test("two tabs play each other, and a third can take a seat over", async ({
  page,
  context,
  serve,
}) => {
  const bo = await context.newPage();
  const match = await startPair(await serve({ binary }), page, bo);
  await drop(page, 1);
  await bo.reload();
  await drop(bo, 2);

  const third = await context.newPage();
  await third.goto(match.url);
  await button(third, "Continue as Ana").click();
  await expect(status(page)).toContainText("Open in another tab");
  await drop(third, 3);
  await expectDiscs(bo, 3);
  await button(page, "Play here").click();
  await expect(status(third)).toContainText("Open in another tab");
  await drop(bo, 4);
  await drop(page, 5);
  await expectDiscs(bo, 5);
});

test("hostile names stay text, and do not widen a phone's page", async ({ newPage, serve }) => {
  const host = await serve({ binary });
  const match = await host.create("connect-four", ["remote", "remote"]);
  const name = "<img/src=x/onerror=alert(1)>";
  const other = await host.connect({ name });
  const seated = await other.request({ type: "join", match: match.id }, "seated");
  const page = await newPage(PHONE);
  await joinMatch(page, match, "W".repeat(32));
  await expect(status(page)).toContainText(seated.players[0]);
  await expectNoSidewaysScroll(page);
  other.send({ type: "resign" });
  await expect(log(page).first()).toContainText(seated.players[0]);
  await expect(status(page)).toContainText("You won!");
  expect(seated.players[0]).toContain("<img");
  await expect(page.locator("main img")).toHaveCount(0);
  await expectNoSidewaysScroll(page);
});

for (const [problem, script] of Object.entries({
  missing: () => Object.defineProperty(window, "localStorage", { get: () => undefined }),
  full: () => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (this === localStorage) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  },
})) {
  test(`a reload keeps the seat when localStorage is ${problem}`, async ({ page, serve }) => {
    const host = await serve({ binary });
    await page.addInitScript(script);
    await joinMatch(page, await host.create("connect-four", ["remote", "blocker"]));
    await drop(page, 4);
    await page.reload();
    await drop(page, 4);
    await expectDiscs(page, 4);
  });
}

test("old matches are forgotten, with all that was stored for them", async ({ page, serve }) => {
  await page.goto((await serve({ binary })).url);
  const keys = await page.evaluate(`import("playhouse/storage.js").then((storage) => {
    for (let id = 0; id < 100; id++) {
      storage.saveMatch(String(id), { game: "connect-four" });
      storage.save(storage.matchKey(String(id), "log"), []);
    }
    return Object.keys(localStorage).filter((key) => key.endsWith("/log"));
  })`);
  expect(keys).toHaveLength(24);
  expect(keys).toContain("playhouse:match/99/log");
});

test("a host that others can reach shares that address, also as a QR code", async ({
  newPage,
  serve,
}) => {
  const host = await serve({ binary });
  const page = await newPage(PHONE);
  const body = `export const site = {
    ...JSON.parse(document.getElementById("site").textContent),
    is_local_only: false,
    share_origin: "http://games.example:7879",
  };`;
  await page.route("**/site.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body }),
  );
  const match = await host.create("connect-four", ["remote", "remote"]);
  await joinMatch(page, match);
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(
    `http://games.example:7879/m/${match.id}`,
  );
  const code = page.getByRole("img", { name: "QR code" });
  await expect.poll(() => code.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(code).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("--lan")).toHaveCount(0);
});
