import { CONNECT_FOUR, expect, joinMatch, test } from "./support/index.js";
import {
  drop,
  expectDiscs,
  interceptSockets,
  log,
  players,
  startPair,
  status,
} from "./support/match_page.js";

const binary = CONNECT_FOUR;

test("a reload keeps the seat and the log, and notes what was missed", async ({
  page,
  newPage,
  serve,
}) => {
  const bo = await newPage();
  const match = await startPair(await serve({ binary }), page, bo);
  await drop(page, 1);
  await expect(log(page)).toHaveCount(1);
  const line = await log(page).textContent();
  await page.goto("about:blank");
  await expect(players(bo).first()).toContainText("offline");
  await drop(bo, 2);
  await expectDiscs(bo, 2);
  await page.goto(match.url);
  await expect(log(page)).toHaveText(["(1 action while away)", line]);
  await expect(players(bo).first()).not.toContainText("offline");
  await drop(page, 3);
  await expectDiscs(bo, 3);
});

for (const [lost, direction] of [
  ["an action", "up"],
  ["its confirmation", "down"],
]) {
  test(`a move counts once when ${lost} is lost before a reload`, async ({ page, serve }) => {
    const host = await serve({ binary });
    const network = await interceptSockets(page);
    await page.goto((await host.create("connect-four", ["remote", "blocker"])).url);
    await page.getByRole("button", { name: /^Join/ }).click();
    await expect(status(page)).toContainText("Your turn");
    network.lose(direction);
    await drop(page, 4);
    await expectDiscs(page, 0);
    await page.reload();
    await expectDiscs(page, 2);
    await drop(page, 1);
    await expectDiscs(page, 4);
    const ids = network.sent.filter(({ type }) => type === "act").map(({ id }) => id);
    expect(ids).toEqual(direction === "up" ? [0, 0, 1] : [0, 1]);
  });
}

test("a phone that wakes with a dead socket makes a new one, and sends its move", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary });
  const network = await interceptSockets(page);
  await page.clock.install();
  await page.goto((await host.create("connect-four", ["remote", "blocker"])).url);
  await page.getByRole("button", { name: /^Join/ }).click();
  await expect(status(page)).toContainText("Your turn");
  network.lose("up", "down");
  await drop(page, 4);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.clock.fastForward(4000);
  await expectDiscs(page, 2);

  // With no such event, silence alone gives it away.
  await expect(status(page)).toContainText("Your turn");
  network.lose("up", "down");
  await drop(page, 4);
  await page.clock.fastForward(7000);
  await page.clock.fastForward(4000);
  await expectDiscs(page, 4);
});

for (const [how, text] of [
  ["stop", "The host has stopped"],
  ["kill", "Connection lost"],
]) {
  test(`a move made after the host's ${how} is played when it is back`, async ({
    page,
    newPage,
    serve,
  }) => {
    const host = await serve({ binary });
    const bo = await newPage();
    await startPair(host, page, bo);
    await drop(page, 1);
    await expect(status(bo)).toContainText("Your turn");
    await host[how]();
    await expect(status(bo)).toContainText(text);
    await bo.getByRole("button", { name: "2" }).click();
    await host.start();
    await drop(page, 3);
    await expectDiscs(bo, 3);
    await expect(status(bo)).toContainText("Your turn");
  });
}

test("the waiting room outlives a restart of the host", async ({ page, newPage, serve }) => {
  const host = await serve({ binary });
  const match = await host.create("connect-four", ["remote", "remote"]);
  await joinMatch(page, match);
  await host.stop();
  await expect(status(page)).toContainText("The host has stopped");
  await host.start();
  await expect(status(page)).toContainText("Waiting for 1 more player");
  await joinMatch(await newPage(), match, "Bo");
  await expect(status(page)).toContainText("Your turn");
});
