import { CONNECT_FOUR, expect, expectAccessible, joinMatch, PHONE, test } from "./support/index.js";
import {
  button,
  drop,
  expectDiscs,
  log,
  players,
  resign,
  startPair,
  status,
} from "./support/match_page.js";

const binary = CONNECT_FOUR;

test("two browsers play Connect Four to its end, and agree on a rematch", async ({
  page,
  newPage,
  serve,
}) => {
  const bo = await newPage({ ...PHONE, colorScheme: "dark" });
  const match = await startPair(await serve({ binary }), page, bo);
  await expect(page).toHaveTitle(/Your turn/);
  await expect(bo).toHaveTitle(/Ana’s turn/);
  for (let round = 0; round < 3; round++) {
    await drop(page, 1);
    await drop(bo, 2);
  }
  await expectAccessible(bo);
  await expect(log(page)).toHaveCount(6);
  await expect(page.getByRole("log")).toContainText(await log(page).first().textContent());
  await drop(page, 1);
  await expect(status(page)).toContainText("You won!");
  await expect(status(bo)).toContainText("You lost");
  await expectDiscs(bo, 7);
  await expectAccessible(page);
  await expectAccessible(bo);

  await button(page, "Rematch").click();
  await expect(status(page)).toContainText("Rematch offered to Bo");
  await expect(status(bo)).toContainText("Ana wants a rematch");
  await button(bo, "Accept").tap();
  await drop(bo, 4);
  await expectDiscs(page, 1);
  expect(page.url()).not.toBe(match.url);
  expect(page.url()).toBe(bo.url());
  await page.reload();
  await expect(status(page)).toContainText("Your turn");
  await expect(log(page)).toHaveCount(1);

  await resign(page);
  await expect(status(bo)).toContainText("You won!");
  await button(page, "Rematch").click();
  await bo.close();
  await expect(status(page)).toContainText("No rematch: Bo has left");
});

test("Play again works against an agent, also once the offer has expired", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary, config: '[times]\nfinished = "2s"' });
  const match = await host.create("connect-four", ["remote", "blocker"]);
  await joinMatch(page, match);
  await resign(page);
  await button(page, "Play again").click();
  await expect(players(page)).toContainText(["blocker", "Ana"]);

  const second = page.url();
  await resign(page);
  const probe = await host.connect();
  const find = { type: "find", match: second.split("/").at(-1) };
  const answer = async () => (await probe.request(find, ({ type }) => type !== "ping")).code;
  await expect.poll(answer).toBe("no_such_match");
  await button(page, "Play again").click();
  await expect(status(page)).toContainText("Your turn");
  await expect(players(page)).toContainText(["blocker", "Ana"]);
  expect([match.url, second]).not.toContain(page.url());
});

test("every game can be played again after the host has restarted", async ({ page, serve }) => {
  const host = await serve();
  const games = {
    "naval-war": ["remote", "greedy", "greedy"],
    battleship: ["remote", "random"],
    minesweeper: ["remote"],
    dungeon: ["remote"],
  };
  for (const [game, seats] of Object.entries(games)) {
    const match = await host.create(game, seats);
    const { received } = await joinMatch(page, match);
    await resign(page);
    // The last moves of the agents that play on are animated first.
    await expect(button(page, "Play again")).toBeVisible({ timeout: 50_000 });
    await host.restart();
    await button(page, "Play again").click();
    await expect(button(page, "Resign")).toBeVisible();
    const seated = received.filter(({ type }) => type === "seated");
    expect(seated.at(-1).match).not.toBe(match.id);
    expect(seated.at(-1).options).toEqual(seated[0].options);
    // A page that is back in time gets a true rematch, which moves everyone on by a seat.
    expect(seated.at(-1).players.toSorted()).toEqual(seated[0].players.toSorted());
  }
});

test("an offer goes when the player who made it leaves", async ({ page, serve }) => {
  const host = await serve({ binary });
  const match = await host.create("connect-four", ["remote", "remote"]);
  await joinMatch(page, match);
  const bo = await host.connect({ name: "Bo" });
  await bo.request({ type: "join", match: match.id }, "update");
  await bo.request({ type: "resign" }, "over");
  bo.send({ type: "rematch" });
  await expect(status(page)).toContainText("Bo wants a rematch");
  bo.close();
  await expect(status(page)).not.toContainText("Bo wants a rematch");
});
