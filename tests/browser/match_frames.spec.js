// What the page gives a board, seen by a board whose animations end only when the test says so.

import { CONNECT_FOUR, expect, joinMatch, test } from "./support/index.js";
import { log, status } from "./support/match_page.js";

const PROBE = `
  export const wantsLegal = true;
  export const controls = [];
  export function mount(root, context) {
    const probe = (window.probe = { context, shown: [], refusals: 0 });
    return {
      show({ actions, canAct, legal }, isAnimated) {
        probe.shown.push({ actions, isAnimated, canAct, legal: legal.length });
        return new Promise((resolve) => (probe.finish = resolve));
      },
      onRejected: () => probe.refusals++,
      destroy() {},
    };
  }`;

async function useProbe(page) {
  await page.route(/text_board\.js|\/games\/.*\/main\.js/, (route) =>
    route.fulfill({ contentType: "text/javascript", body: PROBE }),
  );
}

/** Seats the page, with the probe for its board, and then a script, in a new match. */
async function start(page, host, game, seats = ["remote", "remote"]) {
  await useProbe(page);
  const match = await host.create(game, seats);
  const { sent, received } = await joinMatch(page, match);
  const other = await host.connect({ name: "Bo" });
  other.send({ type: seats.length > 1 ? "join" : "list", match: match.id });
  await page.waitForFunction(() => window.probe?.shown.length);
  return {
    other,
    sent: (wanted) => sent.filter(({ type }) => type === wanted),
    act: (...actions) => page.evaluate((all) => all.map(probe.context.act), actions),
    finish: () => page.evaluate(() => probe.finish()),
    shown: () => page.evaluate(() => probe.shown),
    hasReceived: (count) =>
      expect.poll(() => received.some(({ actions }) => actions === count)).toBe(true),
  };
}

test("frames wait for the animation, and so do the log and the result", async ({ page, serve }) => {
  const { other, sent, act, finish, shown, hasReceived } = await start(
    page,
    await serve({ binary: CONNECT_FOUR }),
    "connect-four",
  );
  await act("1", "7");
  await other.next(({ prompt }) => prompt);
  other.send({ type: "act", id: 0, action: "2" });
  await hasReceived(2);
  expect((await shown()).at(-1)).toEqual({ actions: 1, isAnimated: true, canAct: false, legal: 0 });
  await expect(log(page)).toHaveCount(0);

  // Neither the action queued last turn nor one made on the old frame is played.
  await act("7");
  expect(await page.evaluate(() => probe.refusals)).toBe(1);
  await finish();
  await expect(log(page)).toHaveCount(1);
  expect((await shown()).at(-1)).toEqual({ actions: 2, isAnimated: true, canAct: true, legal: 7 });

  // The answer to an action cuts the animation short.
  await act("3");
  await expect
    .poll(async () => (await shown()).slice(-2))
    .toMatchObject([
      { actions: 2, isAnimated: false },
      { actions: 3, isAnimated: true },
    ]);
  expect(sent("act").map(({ action }) => action)).toEqual(["1", "3"]);

  await other.request({ type: "resign" }, "over");
  await finish();
  await expect(log(page)).toHaveCount(3);
  await expect(status(page)).not.toContainText("You won");
  await finish();
  await expect(status(page)).toContainText("You won");
});

test("a prompt outlives another seat's action, and a hidden tab catches up", async ({
  page,
  serve,
}) => {
  const { other, sent, act, shown, hasReceived } = await start(page, await serve(), "battleship");
  await other.next(({ prompt }) => prompt);
  other.send({ type: "act", id: 0, action: "place auto" });
  await hasReceived(1);
  const [first, second] = await shown();
  expect(first.legal).toBeGreaterThan(0);
  expect(second).toEqual({ actions: 1, isAnimated: true, canAct: true, legal: first.legal });

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await act("place carrier A1 A5", "place nothing", "place auto");
  await expect(page.getByRole("alert")).not.toBeEmpty();
  expect((await shown()).slice(2)).toMatchObject([
    { actions: 1, isAnimated: false },
    { actions: 2, isAnimated: false, canAct: true },
  ]);
  expect(sent("act")).toHaveLength(2);
});

test("in real time no frame waits, and the input and pause outlive a restart", async ({
  page,
  serve,
}) => {
  const host = await serve();
  const { sent, act, shown } = await start(page, host, "dungeon", ["remote"]);
  await expect.poll(async () => (await shown()).length).toBeGreaterThan(30);
  expect((await shown()).slice(1).every(({ isAnimated, canAct }) => isAnimated && canAct)).toBe(
    true,
  );
  await act("steer - -");
  await page.evaluate(() => probe.context.setPaused(true));
  await host.restart();
  await expect.poll(() => [sent("act").length, sent("pause").length]).toEqual([2, 2]);
});

test("a board's restart resigns, and goes on in a new match", async ({ page, serve }) => {
  const { sent } = await start(page, await serve(), "minesweeper", ["remote"]);
  const first = page.url();
  expect(await page.evaluate(() => probe.context.hint())).toHaveProperty("risks");
  await page.evaluate(() => {
    probe.context.save("note", 1);
    probe.context.restart();
    probe.context.restart();
  });
  await expect(page).not.toHaveURL(first);
  await expect(status(page)).toContainText("Your turn");
  expect(await page.evaluate(() => probe.context.load("note"))).toBeNull();
  expect([sent("resign").length, sent("rematch").length]).toEqual([1, 1]);
});

test("a board that is far behind skips to the latest frame, and the log loses nothing", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary: CONNECT_FOUR });
  const match = await host.create("connect-four", ["remote", "remote"]);
  const seats = [await host.connect(), await host.connect()];
  for (const seat of seats) await seat.request({ type: "join", match: match.id }, "seated");
  await useProbe(page);
  await page.goto(match.url);
  await expect(status(page)).toContainText("You are watching");
  for (const [move, action] of [..."111111222222333333"].entries()) {
    const { prompt } = await seats[move % 2].next(({ prompt }) => prompt);
    seats[move % 2].send({ type: "act", id: prompt.id, action });
  }
  await expect(log(page)).toHaveCount(18);
  expect(await page.evaluate(() => probe.shown)).toMatchObject([
    { actions: 0, isAnimated: false },
    { actions: 1, isAnimated: true },
    { actions: 18, isAnimated: false },
  ]);
});
