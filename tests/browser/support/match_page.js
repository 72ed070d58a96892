// The parts of the match page, and a connection that a test can break.

import { expect } from "@playwright/test";
import { joinMatch } from "./pages.js";

export const status = (page) => page.locator(".status");
export const players = (page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
export const log = (page) => page.getByRole("list", { name: "Log" }).getByRole("listitem");
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Plays a column of Connect Four, once it is this page's turn. */
export async function drop(page, column) {
  await expect(status(page)).toContainText("Your turn");
  await button(page, String(column)).click();
}

export async function expectDiscs(page, count) {
  const discs = async () => {
    const text = await page.getByRole("group", { name: "Position" }).textContent();
    const rows = text.split("\n").filter((line) => /([.XO].*){7}/.test(line));
    return rows.join("").replace(/[^XO]/g, "").length;
  };
  await expect.poll(discs, "discs on the board").toBe(count);
}

export async function typeAction(page, action) {
  await page.getByLabel("Type an action").fill(action);
  await page.keyboard.press("Enter");
}

export async function resign(page) {
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
}

/** Seats Ana and then Bo in a new match of Connect Four. */
export async function startPair(host, ana, bo) {
  const match = await host.create("connect-four", ["remote", "remote"]);
  await joinMatch(ana, match, "Ana");
  await joinMatch(bo, match, "Bo");
  await expect(status(ana)).toContainText("Your turn");
  return match;
}

/** Opens a match as the lobby does after creating it, with these names in its first seats. */
export async function openAsCreator(page, match, game, names) {
  await page.goto(new URL("/", match.url).href);
  const stored = { game, seats: names.map((name, seat) => ({ seat, name })) };
  const store = `import("playhouse/storage.js").then(({ saveMatch }) =>
    saveMatch(${JSON.stringify(match.id)}, ${JSON.stringify(stored)}))`;
  await page.evaluate(store);
  await page.goto(match.url);
}

/** Stands between a page and its host. Call before `goto`. */
export async function interceptSockets(page) {
  const sockets = [];
  const network = {
    sent: [],
    isOffline: false,
    /** Silently drops what the open sockets carry in these directions. */
    lose(...directions) {
      for (const socket of sockets) socket.lost = directions;
    },
    async cut() {
      for (const { client, server } of sockets.splice(0)) {
        await server.close();
        await client.close();
      }
    },
  };
  await page.routeWebSocket("**/ws", (client) => {
    if (network.isOffline) return client.close();
    const socket = { client, server: client.connectToServer(), lost: [] };
    sockets.push(socket);
    client.onMessage((frame) => {
      network.sent.push(JSON.parse(frame));
      if (!socket.lost.includes("up")) socket.server.send(frame);
    });
    socket.server.onMessage((frame) => socket.lost.includes("down") || client.send(frame));
  });
  return network;
}
