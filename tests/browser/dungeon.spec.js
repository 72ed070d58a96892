import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  PHONE_SIDEWAYS,
  test,
} from "./support/index.js";

const WALK_KEYS = { n: "KeyW", e: "KeyD", s: "KeyS", w: "KeyA" };
const EMPTY = Array(7).fill("0000000");
const roomWith = (symbol) => [[`000${symbol}000`, ...EMPTY.slice(1)]];

/** Each fight has one monster, which stands still to the north of the centre. */
const EASY = {
  maps: { start: [EMPTY], shop: [EMPTY], monsters: roomWith("S"), boss: roomWith("B") },
  spider: { speed: 0, health: 2, touch: 0 },
  boss: { speed: 0, health: 8, touch: 0, shot: 0 },
};

/** A hero who reaches no door within a test. */
const SLOW = { hero: { speed: 4 } };

const until = (read) => expect.poll(read, { intervals: [10] });

/** Takes a seat, and gives what the page has sent and been sent. */
async function join(page, match, name) {
  const { sent, received } = await joinMatch(page, match, name);
  const view = () => received.findLast(({ type }) => type === "update")?.view;
  const actions = () => sent.filter(({ type }) => type === "act").map(({ action }) => action);
  return {
    sent,
    received,
    view,
    actions,
    position: (seat = view().seat) => view().heroes[seat].body.at,
    expectInput: (input) => until(() => actions().at(-1)).toBe(`steer ${input}`),
    expectPaused: (isPaused) =>
      until(() => sent.findLast(({ type }) => /pause|resume/.test(type))?.type).toBe(
        isPaused ? "pause" : "resume",
      ),
    async ticks(count) {
      const end = view().tick + count;
      await until(() => view().tick >= end || view().phase !== "playing").toBe(true);
    },
  };
}

async function playAlone(page, host, options = SLOW) {
  const game = await join(page, await host.create("dungeon", ["remote"], options));
  await expect(page.getByRole("button", { name: "Start" })).toBeVisible();
  await game.expectPaused(true);
  return game;
}

/** Taps keys until the hero is near the room's middle on an axis. */
async function lineUp(page, game, axis) {
  const offset = () => game.position()[axis] - 4500;
  await game.ticks(3);
  while (Math.abs(offset()) > 300) {
    await page.keyboard.press(WALK_KEYS[["ew", "sn"][axis][Number(offset() > 0)]]);
    await game.ticks(4);
  }
}

async function holdUntil(page, key, isDone) {
  await page.keyboard.down(key);
  await until(isDone).toBe(true);
  await page.keyboard.up(key);
}

const picture = (page) =>
  page
    .locator(".dungeon canvas")
    .last()
    .evaluate((canvas) => canvas.toDataURL());

test("a run is won by keys, and its replay draws any moment", async ({ page, serve }) => {
  const game = await playAlone(page, await serve(), EASY);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start" }).click();
  while (game.view().phase === "playing") {
    const { room, depth } = game.view();
    if (room.is_clear) {
      await lineUp(page, game, "ns".includes(room.exit) ? 0 : 1);
      await holdUntil(page, WALK_KEYS[room.exit], () => game.view().depth !== depth);
      continue;
    }
    if (room.kind === "boss")
      await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "8");
    await lineUp(page, game, 0);
    const isBelow = game.position()[1] > room.monsters[0].body.at[1];
    await holdUntil(page, isBelow ? "ArrowUp" : "ArrowDown", () => game.view().room.is_clear);
  }
  await expect(page.getByText("Victory!")).toBeVisible();
  await expect(page.locator(".dungeon")).toContainText("Room 7 of 7");
  await expect(page.getByRole("img", { name: /^Coins/ })).toHaveText(
    String(game.view().heroes[0].coins),
  );
  await expectAccessible(page);

  await page.goto(`${page.url()}?replay#move=${game.view().tick * 2}`);
  await expect(page.getByText("Victory!")).toBeVisible();
  await page.keyboard.press("Home");
  await expect(page.getByRole("img", { name: /^The first room/ })).toBeVisible();
  await expect(page.getByText("Victory!")).toBeHidden();
  const first = await picture(page);
  await page.keyboard.press("Space");
  await expect(page.locator(".dungeon")).toContainText("Room 2 of 7");
  expect(await picture(page)).not.toBe(first);
});

test("keys count by their place, and only changes are sent", async ({ page, serve }) => {
  const game = await playAlone(page, await serve());
  const { keyboard } = page;
  await keyboard.down("KeyW");
  await keyboard.down("KeyD");
  await keyboard.down("ArrowDown");
  await game.expectInput("ne s");
  const count = game.actions().length;
  await keyboard.down("ArrowDown");
  await game.ticks(40);
  // A busy machine can make the host look as if it were waiting for an answer.
  expect(game.actions().length - count).toBeLessThan(5);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await keyboard.down("KeyA");
  await game.expectInput("nw s");
  await keyboard.up("KeyA");
  await game.expectInput("ne s");
  for (const key of ["KeyW", "KeyD", "ArrowDown"]) await keyboard.up(key);
  await until(() => game.view().heroes[0].body.moved).toEqual([0, 0]);

  // A French keyboard's Q, pressed and released within one task.
  const [x] = game.position();
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) {
      dispatchEvent(new KeyboardEvent(type, { code: "KeyA", key: "q" }));
    }
  });
  await until(() => game.position()[0]).toBeLessThan(x);
  await game.expectInput("- -");
});

test("a lone player pauses by key, button, losing focus and reloading", async ({ page, serve }) => {
  const game = await playAlone(page, await serve());
  const resume = page.getByRole("button", { name: "Resume" });
  await page.keyboard.press("KeyD");
  await game.ticks(5);
  await page.keyboard.press("KeyP");
  await game.expectPaused(true);
  await expect(resume).toBeVisible();
  const { tick } = game.view();
  await expectAccessible(page);
  expect(game.view().tick - tick).toBeLessThan(3);
  await resume.click();
  await game.ticks(5);

  await page.getByRole("button", { name: "Pause" }).click();
  await game.expectPaused(true);
  await page.keyboard.down("KeyS");
  await game.expectPaused(false);
  await game.expectInput("s -");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await game.expectPaused(true);
  await game.expectInput("- -");

  await resume.click();
  await game.expectPaused(false);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await game.expectPaused(true);

  await page.keyboard.down("KeyA");
  await game.expectPaused(false);
  await game.expectInput("w -");
  await page.reload();
  await expect(page.getByRole("button", { name: "Start" })).toBeVisible();
  await game.expectPaused(true);
  await game.expectInput("- -");
});

for (const [name, device] of Object.entries({ upright: PHONE, sideways: PHONE_SIDEWAYS })) {
  test(`two touch sticks steer on a phone held ${name}`, async ({ newPage, serve }) => {
    const page = await newPage(device);
    const game = await playAlone(page, await serve());
    for (const part of [".stage", ".walk .base", ".fire .base"]) {
      await expect(page.locator(`.dungeon ${part}`)).toBeInViewport({ ratio: 0.99 });
    }
    const session = await page.context().newCDPSession(page);
    const boxes = await Promise.all(
      (await page.locator(".dungeon .base").all()).map((base) => base.boundingBox()),
    );
    const finger = (id, dx, dy) => {
      const { x, y, width, height } = boxes[id];
      return { id, x: x + width / 2 + dx, y: y + height / 2 + dy };
    };
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });

    await touch("touchStart", finger(0, 0, 0));
    await touch("touchMove", finger(0, 35, 35));
    await game.expectInput("se -");
    await touch("touchStart", finger(0, 35, 35), finger(1, -40, 5));
    await game.expectInput("se w");
    await touch("touchMove", finger(0, 0, -150), finger(1, 10, -150));
    await game.expectInput("n n");
    await until(() => game.view().shots.length).toBeGreaterThan(0);
    await touch("touchEnd");
    await game.expectInput("- -");

    expect(await page.evaluate(() => [scrollY, visualViewport.scale])).toEqual([0, 1]);
    await expectNoSidewaysScroll(page);
    await page.getByRole("button", { name: "Pause" }).tap();
    await game.expectPaused(true);
    await expectAccessible(page);
  });
}

test("a gamepad walks, fires and pauses", async ({ page, serve }) => {
  const game = await playAlone(page, await serve());
  const set = (axes, ...down) =>
    page.evaluate(
      ([axes, down]) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: down.includes(at) }));
        navigator.getGamepads = () => [null, { axes, buttons }];
        dispatchEvent(new Event("gamepadconnected"));
      },
      [axes, down],
    );
  await set([-0.7, 0.7, 0.9, 0.2]);
  await game.expectInput("sw e");
  await game.expectPaused(false);
  await set([0.1, -0.2, 0.1, 0]);
  await game.expectInput("- -");
  await set([0, 0, 0, 0], 12, 2);
  await game.expectInput("n w");
  await set([0, 0, 0, 0], 9);
  await game.expectPaused(true);
  await set([0, 0, 0, 0]);
  await set([0, 0, 0, 0], 9);
  await game.expectPaused(false);
});

test("two browsers share a run, which a third watches", async ({ page, newPage, serve }) => {
  const host = await serve();
  const match = await host.create("dungeon", ["remote", "remote"], SLOW);
  // Without a GPU, several large canvases take all of a small machine.
  const viewport = { width: 640, height: 480 };
  await page.setViewportSize(viewport);
  const other = await newPage({ viewport });
  const ana = await join(page, match, "Ana");
  const bo = await join(other, match, "Bo");
  await expect(page.locator(".dungeon [aria-current]")).toContainText("YouAna");
  await expect(other.locator(".dungeon [aria-current]")).toContainText("YouBo");
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(0);

  await holdUntil(page, "KeyA", () => bo.position(0)[0] < 4250);
  await holdUntil(other, "KeyS", () => ana.position(1)[1] > 4750);
  expect([ana.position(0)[1], ana.position(1)[0]]).toEqual([4300, 4700]);
  await expectAccessible(other);

  const spectator = await newPage(PHONE);
  await spectator.goto(`${match.url}?watch`);
  await expect(spectator.getByRole("list", { name: "Heroes" })).toContainText(/1Ana.*2Bo/);
  await expect(spectator.locator(".dungeon .stick")).toHaveCount(0);
});

test("a host in lockstep is answered at the game's own speed", async ({ page, serve }) => {
  const game = await playAlone(page, await serve({ args: ["--lockstep"] }));
  await page.keyboard.press("KeyD");
  await game.ticks(10);
  const [start, { tick }, [, y]] = [performance.now(), game.view(), game.position()];
  await page.keyboard.press("KeyS");
  await game.ticks(80);
  const msPerTick = (performance.now() - start) / (game.view().tick - tick);
  expect(msPerTick).toBeGreaterThan(20);
  expect(msPerTick).toBeLessThan(90);
  expect(game.position()[1]).toBeGreaterThan(y);
});

test("frames that come unevenly are played evenly, at any rate", async ({ page, serve }) => {
  await playAlone(page, await serve());
  for (const period of [25, 100, 6]) {
    const { speeds, lags } = await page.evaluate(async (period) => {
      const { Timeline } = await import("games/dungeon/timeline.js");
      const timeline = new Timeline();
      const arrival = (tick) => tick * period + ((tick * 17) % 41);
      const result = { speeds: [], lags: [] };
      for (let now = 0, next = 1; now < 5000; now++) {
        while (arrival(next) <= now) timeline.push({ view: { tick: next++ } }, now);
        if (now % 16 > 0) continue;
        const before = timeline.tick;
        timeline.advance(now);
        if (now < 1500) continue;
        result.speeds.push(((timeline.tick - before) * period) / 16);
        result.lags.push(now - timeline.tick * period);
      }
      return result;
    }, period);
    expect(Math.min(...speeds)).toBeGreaterThan(0.6);
    expect(Math.max(...speeds)).toBeLessThan(1.4);
    expect(Math.max(...lags)).toBeLessThan(period + 70);
  }
});
