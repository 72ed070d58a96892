import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  CONNECT_FOUR,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  PLAYHOUSE,
  test,
} from "./support/index.js";

const HOSTILE = "</script><img src=x><!--";
const TALKATIVE = `exec:python3 '${join(import.meta.dirname, "../agents/talkative.py")}'`;
const REPLAY_TAG = /(<script id="replay"[^>]*>)(.*?)(<\/script>)/s;

const run = (binary, args) => execFileSync(binary, args, { stdio: "pipe" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const slider = (page) => page.getByRole("slider", { name: "Position" });
const stepOf = async (page) => Number(await slider(page).inputValue());
const expectStep = (page, step) => expect(slider(page)).toHaveValue(String(step));
const logOf = (page) => page.getByRole("list", { name: "Log" }).getByRole("listitem");
const cellsOf = (page) =>
  page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));

/** Has a client with a hostile name take the first seat, and resign after so many actions. */
async function finishMatch(host, game, agents, actions) {
  const match = await host.create(game, ["remote", ...agents]);
  const client = await host.connect({ name: HOSTILE });
  await client.request({ type: "join", match: match.id }, "seated");
  for (let count = 0; ; count++) {
    const { prompt } = await client.next((it) => it.prompt || it.type === "over");
    if (!prompt) break;
    const action = prompt.legal.at(count % prompt.legal.length);
    client.send(count < actions ? { type: "act", id: prompt.id, action } : { type: "resign" });
  }
  return { ...match, replay: await (await fetch(`${match.url}/replay.json`)).json() };
}

/** Saves a match of agents, which its seed decides, and gives the file and its replay. */
function saveMatch(testInfo, game, seats) {
  const [logs, path] = [testInfo.outputPath("logs"), testInfo.outputPath("replay.html")];
  const agents = seats.flatMap((seat) => ["--seat", seat]);
  run(PLAYHOUSE, ["play", game, ...agents, "--seed", "3", "--log-dir", logs, "--json"]);
  run(PLAYHOUSE, ["replay", journalIn(logs), "--html", path]);
  const replay = JSON.parse(REPLAY_TAG.exec(readFileSync(path, "utf8"))[2]);
  return { path, url: pathToFileURL(path).href, replay };
}

function journalIn(folder) {
  const names = readdirSync(folder, { recursive: true });
  return join(
    folder,
    names.find((name) => name.endsWith(".jsonl")),
  );
}

const GAMES = [
  ["naval-war", ["greedy", "greedy"], 6, ".naval-token"],
  ["battleship", ["greedy"], 9, "[role=grid]"],
  ["minesweeper", [], 1, "[role=grid]"],
  ["dungeon", [], 40, "canvas"],
  ["connect-four", ["random"], 2, "pre"],
];

for (const [game, agents, actions, picture] of GAMES) {
  test(`${game} replays at its link, and from a file with no host`, async ({ page, serve }) => {
    const binary = game === "connect-four" ? CONNECT_FOUR : PLAYHOUSE;
    const host = await serve({ binary, args: ["--lockstep"] });
    const { url, replay } = await finishMatch(host, game, agents, actions);
    const { steps } = replay.tracks[0];
    const lines = steps.flatMap((step) => step.log ?? []);

    async function expectReplay(address) {
      await page.goto(address);
      await expectStep(page, 0);
      await button(page, "Step forward").click();
      await expectStep(page, 1);
      await page.keyboard.press("End");
      await expectStep(page, steps.length - 1);
      await expect(page.locator(`.board ${picture}`).first()).toBeVisible();
      await expect(logOf(page)).toHaveText(lines.toReversed());
      await expect(page.getByRole("heading", { name: replay.summary[0] })).toBeVisible();
      await expect(page.getByRole("list", { name: "Players" })).toContainText(HOSTILE);
      await slider(page).fill(String(steps.findIndex((step) => step.forfeit)));
      await expect(page.locator(".replay-caption")).toContainText(`${HOSTILE} resigned`);
      await expect(page.locator("img[src=x]")).toHaveCount(0);
    }

    await expectReplay(`${url}?replay`);
    await host.stop();
    const path = join(host.folder, "saved.html");
    run(binary, ["replay", journalIn(host.logDir), "--html", path]);
    const fetched = [];
    // The browser may still be fetching the icon of the page before.
    const isFetch = (address) => /^(http|ws)/.test(address) && !address.endsWith("/icon.svg");
    page.on("request", (request) => isFetch(request.url()) && fetched.push(request.url()));
    await expectReplay(pathToFileURL(path).href);
    expect(fetched).toEqual([]);
    await expectAccessible(page);
  });
}

test("a link names a move and a seat's view, also after a restart", async ({
  page,
  serve,
  errors,
}) => {
  errors.allow(/404/);
  const host = await serve();
  const { url } = await finishMatch(host, "battleship", ["greedy"], 9);
  await host.restart();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${url}#move=12`);
  await expectStep(page, 12);
  await expect(button(page, "Spectator")).toHaveAttribute("aria-pressed", "true");
  const spectated = await cellsOf(page);

  await button(page, "greedy").click();
  await expect(page).toHaveURL(/#move=12&seat=1$/);
  const seen = await cellsOf(page);
  expect(seen).not.toEqual(spectated);
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied a link")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${url}?replay#move=12&seat=1`);
  await page.keyboard.press("v");
  expect(await cellsOf(page)).toEqual(spectated);

  await page.goto(link);
  await expect.poll(() => cellsOf(page)).toEqual(seen);
  await page.goto(`${url}?replay#move=99999&seat=7`);
  await expect(button(page, "Last")).toBeDisabled();
  await expect(button(page, "Spectator")).toHaveAttribute("aria-pressed", "true");
  await page.goto(`${url}?replay#move=-x`);
  await expectStep(page, 0);
});

test("keys step, play, and jump between the marks", async ({ page }, testInfo) => {
  const { url, replay } = saveMatch(testInfo, "naval-war", ["greedy", "greedy", "greedy"]);
  const { steps } = replay.tracks[0];
  const marked = [...steps.keys()].filter((at) =>
    steps[at].events?.some((event) => event.hp === 0 || event.catch),
  );
  const press = async (key, step) => {
    await page.keyboard.press(key);
    await expectStep(page, step);
  };
  await page.goto(url);
  await expectStep(page, 0);
  await press("n", marked[0]);
  await expect(page.locator(".replay-caption")).toContainText(/sunk|captured/);
  await press("n", marked[1]);
  await press("p", marked[0]);
  const jumped = await cellsOf(page);

  // A click on the board leaves the arrows to the replay.
  await page.getByRole("gridcell").first().click();
  await press("ArrowLeft", marked[0] - 1);
  expect(await cellsOf(page)).not.toEqual(jumped);
  await press("ArrowRight", marked[0]);
  await expect.poll(() => cellsOf(page)).toEqual(jumped);
  await press("Home", 0);
  await press("Shift+ArrowRight", 10);

  await page.keyboard.press("Space");
  await expect.poll(() => stepOf(page)).toBeGreaterThan(11);
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  for (const key of "++++k") await page.keyboard.press(key);
  await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("16");
  await expectStep(page, steps.length - 1);
  await expect(button(page, "Play")).toBeVisible();
  await expect(logOf(page)).toHaveText(steps.flatMap((step) => step.log ?? []).toReversed());

  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
  await press("Home", steps.length - 1);
});

test("a finger scrubs and taps marks on a phone", async ({ newPage }, testInfo) => {
  const { url, replay } = saveMatch(testInfo, "naval-war", ["greedy", "greedy", "greedy"]);
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  await page.goto(url);
  await expect(button(page, "Play")).toBeInViewport({ ratio: 1 });
  await slider(page).tap();
  const middle = (replay.tracks[0].steps.length - 1) / 2;
  expect(Math.abs((await stepOf(page)) - middle)).toBeLessThanOrEqual(1);

  const mark = page.getByRole("group", { name: "Marks" }).getByRole("button").last();
  await mark.tap();
  await expectStep(page, /^Move (\d+)/.exec(await mark.getAttribute("title"))[1]);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("an hour of dungeon plays at its tick rate, and scrubs", async ({ page }, testInfo) => {
  const { path, url, replay } = saveMatch(testInfo, "dungeon", ["greedy"]);
  // A first step holds a whole position, so a match can follow itself.
  const { steps } = replay.tracks[0];
  replay.tracks[0].steps = Array.from({ length: 144_001 }, (_, at) => steps[at % steps.length]);
  const json = JSON.stringify(replay).replaceAll("<", "\\u003c");
  const html = readFileSync(path, "utf8");
  writeFileSync(
    path,
    html.replace(REPLAY_TAG, (_, open, _old, close) => open + json + close),
  );

  await page.clock.install();
  await page.goto(url);
  await expect(slider(page)).toHaveAttribute("aria-valuetext", "0:00 of 60:00");
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.press("k");
  await page.clock.runFor(1000);
  await page.keyboard.press("k");
  expect(Math.abs((await stepOf(page)) - 40)).toBeLessThanOrEqual(2);
  await page.clock.resume();

  const places = [143_999, 256, 70_001, 70_002, 255, 70_000];
  for (const step of places) {
    await slider(page).fill(String(step));
    const { log } = replay.tracks[0].steps.findLast((it, at) => at <= step && it.log);
    await expect(logOf(page).first()).toHaveText(log.at(-1));
  }
  await expect(logOf(page)).toHaveCount(200);
  const ticks = await page.evaluate(
    async ([steps, places]) => {
      const { Track } = await import("playhouse/replay/track.js");
      const once = JSON.parse(steps);
      const track = new Track(Array.from({ length: 144_001 }, (_, at) => once[at % once.length]));
      // All are read at the end, since a later frame must not alter an earlier one.
      return places.map((step) => track.frame(step)).map(({ view }) => view.tick);
    },
    [JSON.stringify(steps), places],
  );
  expect(ticks).toEqual(places.map((step) => step % steps.length));
  const marks = await page.getByRole("group", { name: "Marks" }).getByRole("button").count();
  expect(marks).toBeGreaterThan(10);
  expect(marks).toBeLessThan(60);
});

test("an agent's output is shown as text beside its move", async ({ page }, testInfo) => {
  const { url, replay } = saveMatch(testInfo, "battleship", [`Ana=${TALKATIVE}`, "random"]);
  const output = page.getByRole("region", { name: "Agent output" });
  // A shot, so that the next move is the other seat's.
  const { step } = replay.details[8];
  await page.goto(url);
  await expect(output).toContainText("Nothing so far.");
  await slider(page).fill(String(step));
  const current = output.locator("[aria-current]");
  await expect(current).toContainText(new RegExp(`Anamove ${step}, \\d+ ms<b>idea 8</b>`));
  await expect(current).toContainText("log 1.8");
  await expect(output.locator("b")).toHaveCount(0);
  await expectAccessible(page);
  await slider(page).fill(String(step + 1));
  await expect(current).toHaveCount(0);
  await button(page, "random").click();
  await expect(output).not.toContainText("idea");
});

for (const [level, shown] of [
  ["none", []],
  ["notes", ["idea 0"]],
  ["all", ["idea 0", "log 1.0"]],
]) {
  test(`a host with replay_output ${level} shows that of its own agent, once it is over`, async ({
    page,
    startHost,
  }) => {
    const config = `agents = [${JSON.stringify(TALKATIVE)}]`;
    const host = await startHost(
      ["serve"],
      level === "notes"
        ? { config: `${config}\nreplay_output = "notes"` }
        : { config, args: level === "all" ? ["--replay-output", "all"] : [] },
    );
    const match = await host.create("battleship", ["remote", "talkative"]);
    const client = await host.connect({ name: "Ana" });
    await client.request({ type: "join", match: match.id }, "seated");
    await client.next((it) => it.actions === 1);
    client.send({ type: "act", id: 0, action: "place auto", note: "my plan" });
    await client.next((it) => it.accepted === 1);
    expect((await fetch(`${match.url}/replay.json`)).status).toBe(404);
    client.send({ type: "resign" });
    await client.next((it) => it.type === "over");

    const replay = await (await fetch(`${match.url}/replay.json`)).text();
    expect(["my plan", "idea 0", "log 1.0"].filter((it) => replay.includes(it))).toEqual(shown);
    await page.goto(`${match.url}#move=1`);
    const current = page.getByRole("region", { name: "Agent output" }).locator("[aria-current]");
    await expect(current).toContainText(/move 1, \d+ ms/);
    for (const text of shown) await expect(current).toContainText(text);
  });
}
