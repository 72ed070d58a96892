import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  CONNECT_FOUR,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  PHONE_SIDEWAYS,
  test,
} from "./support/index.js";
import {
  button,
  drop,
  expectDiscs,
  players,
  resign,
  startPair,
  status,
  typeAction,
} from "./support/match_page.js";

const binary = CONNECT_FOUR;

test("typed actions are played, and the host's refusal is shown", async ({
  page,
  newPage,
  serve,
}) => {
  await startPair(await serve({ binary }), page, await newPage());
  await typeAction(page, "9");
  await expect(page.getByRole("alert")).toContainText("choose a column from 1 to 7");
  await expect(page.getByLabel("Type an action")).toHaveValue("9");
  await typeAction(page, "3");
  await expectDiscs(page, 1);
  await typeAction(page, "3");
  await expect(page.getByRole("alert")).toContainText("not your turn");
});

test("resigning can be cancelled, and the rules and theme are at hand", async ({ page, serve }) => {
  const host = await serve({ binary });
  await joinMatch(page, await host.create("connect-four", ["remote", "blocker"]));
  await button(page, "Resign").click();
  await button(page, "Cancel").click();
  await drop(page, 4);
  await expectDiscs(page, 2);
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("Controls");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /light and dark/ }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("clocks run for the seat to act, until it loses on time", async ({ page, newPage, serve }) => {
  const bo = await newPage();
  await startPair(await serve({ binary, args: ["--clock", "6s"] }), page, bo);
  await expect(bo.getByRole("timer")).toHaveText([/0:0[1-4]/, "0:06"]);
  await expect(status(bo)).toContainText("You won!Ana ran out of time.", { timeout: 10_000 });
});

test("under play, an absent player's seat is claimed, and the host's exit is no error", async ({
  page,
  newPage,
  play,
}) => {
  const host = await play("connect-four", ["remote", "remote"], { binary });
  const bo = await newPage();
  await joinMatch(page, host.match, "Ana");
  await joinMatch(bo, host.match, "Bo");
  await drop(page, 1);
  await bo.close();
  await expect(players(page).nth(1)).toContainText("offline");
  await button(page, "Claim the win").click();
  await button(page.getByRole("dialog"), "Claim the win").click();
  await expect(status(page)).toContainText("The host has finished");
  await expect(status(page)).toContainText("You won!");
  await expect(page.getByRole("link", { name: "Replay" })).toBeHidden();
});

test("a browser plays against the terminal client", async ({ page, serve }) => {
  const host = await serve({ binary });
  await joinMatch(page, await host.create("connect-four", ["remote", "remote"]));
  const args = ["join", host.address, "--console", "--name", "Terry", "--log-dir", host.folder];
  const terminal = spawn(binary, args, { timeout: 30_000 });
  const closed = once(terminal, "close");
  let output = "";
  terminal.stdout.on("data", (text) => {
    output += text;
  });
  try {
    for (let round = 1; round <= 3; round++) {
      await drop(page, 1);
      await expect(status(page)).toContainText("Terry’s turn");
      terminal.stdin.write("2\n");
      await expectDiscs(page, 2 * round);
    }
    await drop(page, 1);
    await expect(status(page)).toContainText("You won!");
    await expect.poll(() => output).toMatch(/Ana wins/);
  } finally {
    terminal.kill();
    await closed;
  }
});

for (const [name, device] of Object.entries({ upright: PHONE, sideways: PHONE_SIDEWAYS })) {
  test(`a phone held ${name} shows the turn, the result and the board without scrolling`, async ({
    newPage,
    serve,
  }) => {
    const host = await serve({ binary });
    const page = await newPage(device);
    await joinMatch(page, await host.create("connect-four", ["remote", "blocker"]));
    await expect(status(page)).toContainText("Your turn");
    await expect(status(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
    await expectNoSidewaysScroll(page);
    await resign(page);
    await expect(status(page)).toContainText("You lost");
    await expect(status(page)).toBeInViewport({ ratio: 1 });
    const [result, board] = [
      await status(page).boundingBox(),
      await page.locator(".board").boundingBox(),
    ];
    expect(result.y + result.height <= board.y || result.x >= board.x + board.width).toBe(true);
  });
}
