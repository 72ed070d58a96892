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
  const host = await serve();
  const match = await host.create("battleship", ["remote", "remote"]);
  await openAsCreator(page, match, "battleship", ["Ana", "Bo"]);
  await button(page, "I am Ana").click();
  await typeAction(page, "place carrier A1 A5");
  await expect(log(page)).toHaveCount(1);
  const secret = await log(page).textContent();
  expect(secret).toMatch(/a1/i);
  await typeAction(page, "place auto");

  await expect(button(page, "I am Bo")).toBeFocused();
  await expect(page.locator(".board")).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText(secret);
  await expectAccessible(page);
  await page.reload();
  await button(page, "I am Bo").click();
  await expect(page.locator(".board")).toBeVisible();
  await expect(page.locator("body")).not.toContainText(secret);
  await typeAction(page, "place auto");

  await button(page, "I am Ana").click();
  await expect(log(page).last()).toHaveText(secret);
  await typeAction(page, "fire j10");
  await button(page, "I am Bo").click();
  await expect(log(page).first()).toContainText(/j10/i);
  await expect(page.locator("body")).not.toContainText(secret);
});
