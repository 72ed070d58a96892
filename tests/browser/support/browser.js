// Finding Chromium, and the devices that it stands in for.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const DESKTOP = { viewport: { width: 1280, height: 800 }, hasTouch: false, isMobile: false };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Options for the installed Chromium, so that Playwright downloads no browser of its own. */
export function launchOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or name it in CHROMIUM");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
