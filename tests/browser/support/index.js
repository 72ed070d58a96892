// The fixtures of the browser tests. Specs import everything from here.

import { test as base, expect } from "@playwright/test";
import { DESKTOP } from "./browser.js";
import { Host } from "./host.js";
import { useLiveAssets } from "./live_assets.js";

export { DESKTOP, PHONE, PHONE_SIDEWAYS } from "./browser.js";
export { CONNECT_FOUR, PLAYHOUSE } from "./host.js";
export * from "./pages.js";
export { expect };

/** What Chromium itself logs while a host is down. */
const HOST_IS_DOWN = /WebSocket connection to .* failed|net::ERR_CONNECTION_/;

export const test = base.extend({
  /** Console errors, policy violations and exceptions fail a test, unless `allow` names them. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  errors: async ({}, use) => {
    const seen = [];
    const allowed = [];
    await use({
      allow: (pattern) => allowed.push(pattern),
      watch(context) {
        context.on("weberror", (error) => seen.push(error.error().stack ?? `${error.error()}`));
        context.on("console", (message) => {
          if (message.type() === "error") seen.push(`${message.text()} ${message.location().url}`);
        });
      },
    });
    const unexpected = seen.filter((text) => !allowed.some((pattern) => pattern.test(text)));
    expect(unexpected, "errors in the browser").toEqual([]);
  },

  context: async ({ context, errors }, use) => {
    errors.watch(context);
    await useLiveAssets(context);
    await use(context);
  },

  /** `newPage(PHONE)` opens a page on another device, which has its own storage. */
  newPage: async ({ browser, errors }, use) => {
    const contexts = [];
    await use(async (options = DESKTOP) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      errors.watch(context);
      await useLiveAssets(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },

  /** `startHost(command, {args, binary, password, config})` runs a host until the test ends. */
  startHost: async ({ errors }, use, testInfo) => {
    const hosts = [];
    await use((command, settings) => {
      hosts.push(new Host(command, settings));
      return hosts.at(-1).start();
    });
    for (const host of hosts) {
      if (testInfo.status !== "passed") await testInfo.attach("host", { body: host.output });
      await host.dispose();
      errors.allow(HOST_IS_DOWN);
    }
  },

  /** `serve(settings)` starts a server. */
  serve: ({ startHost }, use) => use((settings) => startHost(["serve"], settings)),

  /** `play(game, seats, {seed, options, ...settings})` starts a host of one match, its `match`. */
  play: ({ startHost }, use) =>
    use(async (game, seats, { seed = 1, options = {}, ...settings } = {}) => {
      const command = ["play", game, "--seed", String(seed)];
      for (const seat of seats) command.push("--seat", seat);
      for (const [key, value] of Object.entries(options)) command.push("--set", `${key}=${value}`);
      const host = await startHost(command, settings);
      [host.match] = await host.list();
      return host;
    }),
});
