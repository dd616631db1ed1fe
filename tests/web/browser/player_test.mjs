// What a player notices: stray input, other tabs and reloads.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  handIsOver,
  launchBrowser,
  openFile,
  sent,
  simulate,
  sitDown,
  tilesIn,
  visit,
} from "./harness.mjs";

const GREEDY = ["--agent=greedy"];
const browser = await launchBrowser();
after(() => browser.close());

test("a double click discards one tile", async (t) => {
  const { page } = await visit(t, browser, [...GREEDY, "--rules=hefei"]);
  await sitDown(page);
  await page.hover(".slot");
  await sent(page, () => page.mouse.down().then(() => page.mouse.up()));
  await handIsOver(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await handIsOver(page);
  assert.equal((await tilesIn(page, ".side.bottom .river")).length, 1);
});

test("a new table is the player's own, and closes no other", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await page.selectOption("#level", "2");
  await sitDown(page, "hefei");
  await page.check("#take-over");
  await page.waitForSelector("#next-hand");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await handIsOver(second);
  await second.click("#new-table");
  assert.equal(await second.inputValue("#presets :checked"), "hefei");
  assert.equal(await second.inputValue("#level"), "2");
  await second.keyboard.press("Enter");
  await second.waitForSelector(".slot:focus, .claim:focus");
  assert.equal(await second.isChecked("#take-over"), false);
  await sent(second, () => second.keyboard.press("Enter"));
  assert.equal(await second.isVisible("#setup"), false);

  await page.reload();
  await sent(page, () => page.click("#next-hand"));
  await page.waitForSelector("#caption >> text=Hand 2 of");
});

test("a review keeps its file and seat, and its arrow keys", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await page.click("#setup-cancel");
  await openFile(page, "hands.jsonl", Buffer.from(simulate("hefei", 3)));
  await page.focus("#viewpoint");
  await page.selectOption("#viewpoint", "2");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#step-count"), /^2 /);
  await page.fill("#record-number", "3");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#step-count >> text=/^1 /");
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await page.waitForSelector("#step-count >> text=/^2 /");
  assert.equal(await page.inputValue("#viewpoint"), "2");
  assert.equal(await page.inputValue("#record-number"), "3");
  assert.equal(await page.getAttribute("#record-number", "max"), "3");
});

/** Lists the calls that `page` makes from now on. */
function callsOf(page) {
  const calls = [];
  page.on("request", (request) => {
    const [, call] = request.url().split("/api/");
    if (call) calls.push(call);
  });
  return calls;
}

/** Reloads a table at which the person is to move, and checks that it waits. */
async function assertStillTheirs(page) {
  const calls = callsOf(page);
  await page.reload();
  await page.waitForSelector("#rack .slot");
  assert.equal(await page.isChecked("#take-over"), false);
  assert.equal(await handIsOver(page), false);
  assert.deepEqual(calls, ["setup", "table"]);
}

test("the bot takes over one table, and no other tab's", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await sitDown(page, "hefei");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await handIsOver(second);
  await second.click("#new-table");
  await sitDown(second);
  const hand = await tilesIn(second, "#rack");

  await page.check("#take-over");
  await page.waitForSelector("#next-hand");
  await assertStillTheirs(second);
  assert.deepEqual(await tilesIn(second, "#rack"), hand);

  // Nor does a new table elsewhere turn the first one's switch off.
  await second.click("#new-table");
  await sitDown(second);
  await page.reload();
  await page.waitForSelector("#next-hand");
  assert.equal(await page.isChecked("#take-over"), true);

  await page.click("#new-table");
  await sitDown(page);
  await assertStillTheirs(page);
});

test("a failed request ends the takeover, for a reload too", async (t) => {
  const { page, problems } = await visit(t, browser, GREEDY);
  await sitDown(page);
  await page.route("**/api/play", (route) => route.abort(), { times: 1 });
  await page.click("#take-over");
  await page.waitForSelector("#error");
  assert.match(problems.pop(), /ERR_FAILED/);
  assert.equal(await page.isChecked("#take-over"), false);
  await assertStillTheirs(page);
});

test("Enter stops at the result, and N deals the next hand", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await sitDown(page, "hefei");
  await page.keyboard.press("ArrowLeft");
  while (!(await handIsOver(page)))
    await sent(page, () => page.keyboard.press("Enter"));
  const calls = callsOf(page);
  for (const key of ["Enter", "Enter", "Space"]) await page.keyboard.press(key);
  assert.ok(await page.isVisible(".card .scores"));
  assert.deepEqual(calls, []);
  await sent(page, () => page.keyboard.press("n"));
  await page.waitForSelector("#caption >> text=Hand 2 of");
});

test("a double click on Sit down opens one table", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  const calls = callsOf(page);
  // The answer is held back until every press has been made.
  const { promise: pressed, resolve } = Promise.withResolvers();
  await page.route("**/api/open", (route) =>
    pressed.then(() => route.continue()),
  );
  await page.dblclick("#sit-down");
  await page.keyboard.press("Enter");
  resolve();
  await handIsOver(page);
  assert.deepEqual(calls, ["open"]);
});

test("a double click's second half presses nothing new", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await sitDown(page);
  const calls = callsOf(page);
  // Whatever lay under Sit down, once the dialog has gone.
  for (const selector of ["#take-over", ".slot:enabled", "#new-table"]) {
    await page.hover(selector);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  assert.equal(await page.isChecked("#take-over"), false);
  assert.equal(await page.isVisible("#setup"), false);
  assert.deepEqual(calls, []);
});
