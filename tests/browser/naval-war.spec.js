import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  joinMatch,
  PHONE,
  PHONE_SIDEWAYS,
  test,
} from "./support/index.js";

/** With this seed the second seat has the trawlers. */
const SEED = 3;
/** Trawler 21 is over submarine 32, beside destroyer 11, which is over submarine 12. */
const FLEETS = [
  ["2,2", "2,2", "4,0", "3,2", "4,2"],
  ["1,1", "0,0", "0,1", "0,2", "0,3"],
  ["1,3", "1,1", "0,4", "4,4", "1,4"],
];

const cell = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name}:`) });
const token = (page, id) => page.locator(`.naval-token[data-ship="${id}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const answer = (page, name) => button(page.getByRole("dialog"), name);
const prompt = (page) => page.locator(".naval-status").getByRole("status");
const actionsOf = ({ sent }) => sent.filter(({ type }) => type === "act").map((it) => it.action);

/** Clicks or taps the surface (0) or the deep (1) of a cell. */
async function point(page, how, name, level) {
  const { width, height } = await cell(page, name).boundingBox();
  await cell(page, name)[how]({ position: { x: width / 2, y: height * (0.25 + level / 2) } });
}

/** Seats the page among scripted teams, which place `FLEETS` and then only end their turns. */
async function joinScripted(play, page, seat, options = {}) {
  const host = await play("naval-war", ["remote", "remote", "remote"], { seed: SEED, options });
  const others = [];
  for (const other of [0, 1, 2].filter((it) => it !== seat)) {
    const client = await host.connect({ name: ["Al", "Bo", "Cy"][other] });
    await client.request({ type: "join", match: host.match.id, seat: other }, "seated");
    const actions = FLEETS[other].map((name) => `place ${name}`);
    // It rejects when the test ends before the match does.
    client.playOut(() => actions.shift() ?? "end").catch(() => {});
    others.push(client);
  }
  return { ...(await joinMatch(page, host.match)), others };
}

async function placeFleet(page, how, seat) {
  for (const [index, name] of FLEETS[seat].entries()) {
    await expect(prompt(page)).toContainText(`${seat + 1}${index + 1} on a dot`);
    await cell(page, name)[how]();
  }
  await expect(prompt(page)).toContainText("or repair");
}

/** The words and numbers that rise from the ships from now on. */
async function recordEffects(page) {
  const texts = await page.locator(".naval-effects").evaluateHandle((layer) => {
    const texts = [];
    new MutationObserver((records) => {
      texts.push(...records.flatMap((it) => [...it.addedNodes].map((node) => node.textContent)));
    }).observe(layer, { childList: true });
    return texts;
  });
  return async () => (await texts.jsonValue()).filter(Boolean);
}

test("a match against the computer is played to its end by clicks", async ({ page, play }) => {
  const options = { size: 4, max_rounds: 4, "destroyer.hp": 50, "submarine.hp": 50 };
  const host = await play("naval-war", ["remote", "greedy", "greedy"], { seed: SEED, options });
  const messages = await joinMatch(page, host.match);
  await expect(prompt(page)).toHaveText("Place destroyer 11 on a dot.");
  await button(page, "Place the rest at random").click();

  const isOver = () => messages.received.some(({ type }) => type === "over");
  const isAsked = async () => isOver() || /repair/.test(await prompt(page).textContent());
  for (;;) {
    await expect.poll(isAsked, { timeout: 30_000 }).toBe(true);
    if (isOver()) break;
    const count = actionsOf(messages).length;
    const target = page.getByRole("gridcell", { name: /Attack/ }).first();
    if ((await target.count()) > 0) {
      const [, name, kind] = /^(\d,\d):.*Attack (\w+)/.exec(
        await target.getAttribute("aria-label"),
      );
      await point(page, "click", name, Number(kind === "submarine"));
    } else {
      await button(page, "End turn").click();
      await answer(page, "End turn").click();
    }
    await expect.poll(() => messages.received.at(-1).accepted > count || isOver()).toBe(true);
  }

  const { view } = messages.received.findLast(({ type }) => type === "update");
  await expect(page.locator(".naval-token")).toHaveCount(view.ships.length, { timeout: 30_000 });
  expect(view.ships.length).toBeLessThan(15);
  expect(actionsOf(messages).filter((it) => it.startsWith("attack"))).not.toEqual([]);
  expect(messages.received.filter(({ type }) => type === "rejected")).toEqual([]);
  await expect(button(page, "End turn")).toBeHidden({ timeout: 30_000 });
});

test("a mouse picks the level that it is over, among the legal actions", async ({ page, play }) => {
  const messages = await joinScripted(play, page, 0);
  await expect(prompt(page)).toContainText("Place destroyer 11");
  await cell(page, "1,1").click();
  await expect(page.getByText("That place is taken").first()).toBeVisible();
  await placeFleet(page, "click", 0);
  const effects = await recordEffects(page);

  const { legal } = messages.received.findLast((it) => it.prompt).prompt;
  const count = (verb) => legal.filter((it) => it.startsWith(`${verb} 11 `)).length;
  await expect(page.locator(".naval-dot")).toHaveCount(count("move"));
  await expect(page.locator(".naval-sign.attack")).toHaveCount(count("attack"));
  await expectAccessible(page);

  await cell(page, "0,4").click();
  await expect(page.getByText("Destroyer 11 cannot reach destroyer 33").first()).toBeVisible();
  await point(page, "click", "1,1", 1);
  await expect(token(page, 32).locator(".naval-hp")).toHaveText("20");
  await expect(token(page, 32).locator(".naval-flame")).toBeVisible();
  await expect(token(page, 11).locator(".acted")).toBeVisible();
  await expect(prompt(page)).toContainText("Submarine 12");
  await point(page, "click", "1,1", 0);
  await expect(token(page, 21)).toHaveCount(0);
  expect(await effects()).toEqual(["−50", "−25"]);

  await page.getByRole("button", { name: /^destroyer 15/ }).click();
  await cell(page, "4,3").click();
  await expect(token(page, 15).locator(".naval-outline")).toBeVisible();
  await expect(cell(page, "4,3")).toHaveAccessibleName(/your destroyer 15, .*has acted/);
  expect(actionsOf(messages).slice(5)).toEqual(["attack 11 32", "attack 12 21", "move 15 4,3"]);

  messages.others[1].send({ type: "resign" });
  await expect(page.locator('.naval-token[data-team="2"]')).toHaveCount(0);
  await page.reload();
  await expect(page.locator(".naval-token.has-acted")).toHaveCount(3);
  await expect(page.locator(".naval-token")).toHaveCount(9);
});

test("a finger is asked which level it means, and captures", async ({ newPage, play }) => {
  const page = await newPage({ ...PHONE, colorScheme: "dark" });
  const messages = await joinScripted(play, page, 1);
  await placeFleet(page, "tap", 1);
  const effects = await recordEffects(page);
  await expectNoSidewaysScroll(page);

  await point(page, "tap", "0,3", 0);
  await expect(prompt(page)).toContainText("Trawler 25");
  await point(page, "tap", "1,1", 0);
  await expect(prompt(page)).toHaveText("Trawler 21: capture, move or repair.");
  await point(page, "tap", "1,1", 1);
  const choices = page.getByRole("dialog").getByRole("button");
  await expect(choices).toHaveText([/Select trawler 21/, /Capture submarine 32/]);
  await expect(choices.last()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await choices.last().tap();
  await expect(token(page, 32)).toHaveAttribute("data-team", "1");

  await expect(prompt(page)).toContainText("Trawler 22");
  await button(page, "Fish").tap();
  await expect(page.getByRole("dialog")).toContainText("No enemy submarine is under trawler 22.");
  await answer(page, "Cancel").tap();
  await button(page, "Fish").tap();
  await answer(page, "Fish").tap();
  await expect.poll(effects).toEqual(["Captured", "No catch"]);
  await button(page, "End turn").tap();
  await answer(page, "End turn").tap();
  await expect(page.getByText("Round 2 of 200")).toBeVisible();
  expect(actionsOf(messages).slice(5)).toEqual(["fish 21", "fish 22", "end"]);
});

test("the keyboard alone plays, with reduced motion", async ({ page, play }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const messages = await joinScripted(play, page, 0);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(prompt(page)).toContainText("Place destroyer 11");
  await expect(async () => {
    await press("Tab");
    await expect(cell(page, "0,0")).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
  await press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
  await expect(prompt(page)).toContainText("Place submarine 12");
  await press("Space");
  await expect(prompt(page)).toContainText("Place destroyer 13");
  await press("a");
  await expect(prompt(page)).toContainText("Destroyer 11:");

  await press("n");
  await expect(prompt(page)).toContainText("Submarine 12:");
  await press("Shift+N", "ArrowUp", "ArrowLeft");
  await expect(cell(page, "1,1")).toHaveAccessibleName(
    "1,1: Bo's trawler 21, 25 of 25 hit points; Cy's submarine 32, 70 of 70 hit points. " +
      "Attack trawler 21. Attack submarine 32",
  );
  await press("Enter", "e", "Escape");
  await expect(cell(page, "1,1")).toBeFocused();
  await press("Enter", "ArrowDown", "Enter");
  await expect(prompt(page)).toContainText("Submarine 12:");
  await expect(cell(page, "2,2")).toBeFocused();
  await press("r", "y");
  await expect(prompt(page)).toContainText("Destroyer 13");
  await press("e", "y");
  await expect(page.getByText("Round 2 of 200")).toBeVisible();
  expect(actionsOf(messages).slice(5)).toEqual(["attack 11 32", "repair 12", "end"]);
});

test("the largest sea zooms on a phone, and follows the selection", async ({ newPage, play }) => {
  const page = await newPage(PHONE);
  const messages = await joinScripted(play, page, 0, { size: 16 });
  await expect(prompt(page)).toContainText("Place destroyer 11");
  await expect(button(page, "Zoom")).toHaveAttribute("aria-pressed", "true");
  expect((await cell(page, "0,0").boundingBox()).width).toBeGreaterThanOrEqual(60);
  await cell(page, "15,15").tap();
  await button(page, "Zoom").tap();
  for (const name of ["0,0", "15,15"]) await expect(cell(page, name)).toBeInViewport();
  await button(page, "Zoom").tap();
  await button(page, "Place the rest at random").tap();
  await expect(prompt(page)).toContainText("Destroyer 11:");
  await expect(cell(page, "15,15")).toBeInViewport();
  expect(actionsOf(messages)[0]).toBe("place 15,15");
  await expectNoSidewaysScroll(page);

  await page.setViewportSize(PHONE_SIDEWAYS.viewport);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("ending early or repairing an unhurt ship asks first", async ({ page, play }) => {
  const messages = await joinScripted(play, page, 0);
  await placeFleet(page, "click", 0);
  const dialog = page.getByRole("dialog");
  await button(page, "End turn").click();
  await expect(dialog).toContainText("5 ships can still act.");
  await expectAccessible(page);
  await answer(page, "Cancel").click();
  await button(page, "Repair").click();
  await expect(dialog).toContainText("Destroyer 11 is not hurt.");
  await page.keyboard.press("n");
  await expect(dialog).toBeHidden();
  await expect(prompt(page)).toContainText("Destroyer 11:");
  await button(page, "Repair").click();
  await answer(page, "Repair").click();
  await expect(prompt(page)).toContainText("Submarine 12:");

  await button(page, "End turn").click();
  await expect(dialog).toContainText("4 ships can still act.");
  for (const other of messages.others) other.send({ type: "resign" });
  await expect(page.getByText("4 ships can still act.")).toBeHidden();
  expect(actionsOf(messages).slice(5)).toEqual(["repair 11"]);
});

test("fishing over a submarine asks nothing", async ({ page, play }) => {
  await joinScripted(play, page, 1);
  await placeFleet(page, "click", 1);
  await button(page, "Fish").click();
  await expect(token(page, 32)).toHaveAttribute("data-team", "1");
});

test("a held submarine and a near stalemate are explained", async ({ page, play }) => {
  await joinScripted(play, page, 2, { nets_hold: true, stalemate_rounds: 2 });
  await placeFleet(page, "click", 2);
  await expect(page.getByText("Round 1 of 200, stalemate in 2 rounds")).toBeVisible();
  await page.getByRole("button", { name: /^submarine 32/ }).click();
  await expect(prompt(page)).toHaveText("Submarine 32, held: attack or repair.");
  await cell(page, "1,0").click();
  await expect(page.getByText("cannot move while trawler 21 is above it").first()).toBeVisible();
});

test("home waters are drawn while the fleets are placed", async ({ page, play }) => {
  const options = { size: 7, home_waters: true };
  const host = await play("naval-war", ["remote", "greedy", "greedy"], { seed: SEED, options });
  await joinMatch(page, host.match);
  await expect(prompt(page)).toHaveText("Place destroyer 11 on a dot.", { timeout: 30_000 });
  await expect(page.locator(".naval-homes rect")).toHaveCount(3);
  await expect(page.locator(".naval-dot")).toHaveCount(9);
  await cell(page, "3,3").click();
  await expect(page.getByText("outside your home waters").first()).toBeVisible();
  await button(page, "Place the rest at random").click();
  await expect(prompt(page)).toContainText("Destroyer 11:");
  await expect(page.locator(".naval-homes rect")).toHaveCount(0);
});
