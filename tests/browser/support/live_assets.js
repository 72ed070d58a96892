// With LIVE_ASSETS=1, pages get their files from the checkout, so an edit needs no rebuild.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./host.js";

export async function useLiveAssets(context) {
  if (process.env.LIVE_ASSETS !== "1") return;
  await context.route(/^http:\/\/[^/]+\/assets\//, (route) => {
    const [, , , scope, ...rest] = new URL(route.request().url()).pathname.split("/");
    const path =
      scope === "games"
        ? join(ROOT, "src/games", rest[0].replaceAll("-", "_"), "web", ...rest.slice(1))
        : join(ROOT, "src/web/assets", ...rest);
    return existsSync(path) ? route.fulfill({ path }) : route.fallback();
  });
}
