import { DESKTOP, expect, test } from "./support/index.js";

test("a match is joined over HTTPS, and its link to share is the public one", async ({
  newPage,
  serve,
}) => {
  const host = await serve({ args: ["--tls", "--public-url", "https://games.example.org"] });
  const page = await newPage({ ...DESKTOP, ignoreHTTPSErrors: true });
  const socket = page.waitForEvent("websocket");
  await page.goto(host.url);
  await page.getByRole("button", { name: "With a friend" }).first().click();
  await page.getByRole("dialog").getByRole("textbox").fill("Ana");
  await page.getByRole("button", { name: "Save" }).click();
  expect((await socket).url()).toMatch(/^wss:/);
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(
    /^https:\/\/games\.example\.org\/m\//,
  );
});
