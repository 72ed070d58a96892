import { CONNECT_FOUR, expect, expectAccessible, test } from "./support/index.js";
import {
  button,
  expectDiscs,
  log,
  openAsCreator,
  players,
  status,
  typeAction,
} from "./support/match_page.js";

test("with no secrets, the board and the focus follow whoever is to act", async ({
  page,
  serve,
}) => {
  const host = await serve({ binary: CONNECT_FOUR });
  const match = await host.create("connect-four", ["remote", "remote"]);
  await openAsCreator(page, match, "connect-four", ["Ana", "Bo"]);
  await button(page, "1").focus();
  for (let round = 0; round < 3; round++) {
    await expect(status(page)).toContainText("Your turn, Ana");
    await page.keyboard.press("Enter");
    await expect(status(page)).toContainText("Your turn, Bo");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Shift+Tab");
  }
  await expect(status(page)).toContainText("Your turn, Ana");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("Ana wins");
  await expect(log(page)).toHaveCount(7);

  await button(page, "Play again").click();
  await expect(status(page)).toContainText("Your turn, Bo");
  await expect(players(page)).toContainText(["Bo", "Ana"]);
  await expectDiscs(page, 0);
});

test("with secrets, nothing of one player is in the page of the other", async ({ page, serve }) => {
  // Battleship's own log is public, so each seat's gets a line that is not.
  await page.routeWebSocket("**/ws", (client) => {
    let seat;
    client.connectToServer().onMessage((frame) => {
      const message = JSON.parse(frame);
      if (message.type === "seated") seat = message.seat;
      message.log?.push(`secret of seat ${seat}`);
      client.send(JSON.stringify(message));
    });
  });
  const host = await serve();
  const match = await host.create("battleship", ["remote", "remote"]);
  const body = page.locator("body");
  const anasShip = page.getByRole("gridcell", { name: /^A1\b.*carrier/i });
  await openAsCreator(page, match, "battleship", ["Ana", "Bo"]);
  await button(page, "I am Ana").click();
  await typeAction(page, "place carrier A1 A5");
  await expect(page.getByRole("log")).toContainText("secret of seat 0");
  await typeAction(page, "place auto");

  await expect(button(page, "I am Bo")).toBeFocused();
  await expect(page.locator(".board")).toHaveCount(0);
  await expect(body).not.toContainText("secret of");
  await expectAccessible(page);
  await page.reload();
  await button(page, "I am Bo").click();
  await expect(body).toContainText("secret of seat 1");
  await expect(body).not.toContainText("secret of seat 0");
  await typeAction(page, "place carrier H1 H5");
  await typeAction(page, "place auto");

  await button(page, "I am Ana").click();
  await expect(anasShip).toBeVisible();
  await expect(body).not.toContainText("secret of seat 1");
  await typeAction(page, "fire H1");
  await button(page, "I am Bo").click();
  await expect(page.getByRole("log")).toContainText("H1");
  await expect(anasShip).toHaveCount(0);
  await expect(body).not.toContainText("secret of seat 0");
});
