import { defineConfig } from "@playwright/test";
import { DESKTOP, launchOptions } from "./tests/browser/support/browser.js";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/playwright",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    ...DESKTOP,
    launchOptions: launchOptions(),
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
