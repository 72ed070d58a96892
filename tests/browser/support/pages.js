// What many tests do on a page.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** The messages on the page's sockets from now on, as two lists that grow. Call before `goto`. */
export function recordMessages(page) {
  const messages = { sent: [], received: [] };
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => messages.sent.push(JSON.parse(payload)));
    socket.on("framereceived", ({ payload }) => messages.received.push(JSON.parse(payload)));
  });
  return messages;
}

/** The seats that the host has given a page, in order, from its recorded messages. */
export function seatsTaken({ received }) {
  return received.filter(({ type, token }) => type === "seated" && token).map(({ seat }) => seat);
}

/** Takes a seat through the match's invitation page, and gives the page's messages. */
export async function joinMatch(page, match, name = "Ana") {
  const messages = recordMessages(page);
  await page.goto(match.url);
  await page.getByRole("textbox", { name: /name/i }).fill(name);
  await page.getByRole("button", { name: /^Join/ }).first().click();
  await expect.poll(() => seatsTaken(messages), "the page takes a seat").not.toEqual([]);
  return messages;
}

/** Fails on any violation that axe-core finds. */
export async function expectAccessible(page) {
  // Axe would fetch the styles again, which a page from a file may not do.
  const preload = !page.url().startsWith("file:");
  const { violations } = await new AxeBuilder({ page }).options({ preload }).analyze();
  const lines = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  expect(lines).toEqual([]);
}

/** Fails if the page is wider than its window. */
export async function expectNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}
