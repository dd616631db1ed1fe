// Starts `zimo play` and a browser on it. Run by `./zimo test-browser`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

export const requireTool = createRequire(
  new URL("../../../web/", import.meta.url),
);
const { chromium } = requireTool("playwright-core");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};
export const LANDSCAPE = { ...PHONE, viewport: { width: 844, height: 390 } };
export const CHINESE = { ...DESKTOP, locale: "zh-CN" };

export function zimo(args, input) {
  return execFileSync(process.env.ZIMO_PROGRAM, args, {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.ZIMO_CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Serves until the test `t` ends, and returns the address. */
export async function serve(t, args) {
  const server = spawn(
    process.env.ZIMO_PROGRAM,
    ["play", "--port=0", "--seed=1", "--json", ...args],
    {
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exit = once(server, "exit");
  t.after(async () => {
    server.kill();
    await exit;
  });
  for await (const line of createInterface(server.stdout))
    return JSON.parse(line).url;
  throw new Error("zimo play did not start");
}

/**
 * Opens the page. The test fails on any console error, or any request to
 * another address, that is left in `problems`.
 */
export async function visit(t, browser, args, device = DESKTOP) {
  const context = await browser.newContext({
    locale: "en",
    reducedMotion: "reduce",
    ...device,
  });
  const page = await context.newPage();
  // Only a hang should fail, however busy the machine is.
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(message.text());
  });
  // Hooks run in this order. A page that outlived its program would complain.
  t.after(async () => {
    const folder = process.env.ZIMO_SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${t.name}.png` });
    await context.close();
  });
  const url = await serve(t, args);
  t.after(() => assert.deepEqual(problems, []));
  page.on("request", (request) => {
    if (!request.url().startsWith(url)) problems.push(request.url());
  });
  await page.addInitScript(() =>
    localStorage.setItem(
      "zimo.pace",
      localStorage.getItem("zimo.pace") ?? "instant",
    ),
  );
  await page.goto(url);
  await page.waitForSelector("#setup[open]");
  return { page, problems };
}

/** Waits until the page wants something, and says whether the hand is over. */
export async function handIsOver(page) {
  await page.waitForFunction(
    () => document.querySelector(".slot:enabled, .claim, #next-hand") !== null,
  );
  return page.isVisible("#next-hand");
}

export async function sitDown(page, preset) {
  if (preset) await page.check(`#presets [value=${preset}]`);
  await page.click("#sit-down");
  await page.waitForSelector("#setup", { state: "hidden" });
  await handIsOver(page);
}

/** Does `act`, and returns the request that it causes, once that is answered. */
export async function sent(page, act) {
  const [response] = await Promise.all([
    page.waitForResponse(/api\/(play|next)/),
    act(),
  ]);
  assert.equal(response.status(), 200);
  return response.request().postDataJSON();
}

export function tilesIn(page, selector) {
  return page.$$eval(`${selector} [data-tile]`, (tiles) =>
    tiles.map((tile) => tile.dataset.tile),
  );
}

export function openFile(page, name, buffer) {
  return page.setInputFiles("#record-file", {
    name,
    mimeType: "text/plain",
    buffer,
  });
}

export function simulate(rules, hands, agent = "random", format = "record") {
  return zimo([
    "simulate",
    `--rules=${rules}`,
    `--agent=${agent}`,
    `--hands=${hands}`,
    `--format=${format}`,
    "--out=-",
  ]);
}

export function parseLines(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function findHand(rules, wanted, agent = "greedy", format = "record") {
  const hand = parseLines(simulate(rules, 300, agent, format)).find(wanted);
  assert.ok(hand, `no such hand of ${rules} came up`);
  return hand;
}

let filesOpened = 0;

/** Opens a record or a log for review, and goes to its last step. */
export async function goToEndOf(page, hand) {
  if (await page.isVisible("#setup")) await page.click("#setup-cancel");
  const name = `hand-${++filesOpened}.json`;
  await openFile(page, name, Buffer.from(JSON.stringify(hand)));
  await page.waitForSelector(`#caption >> text=${name}`);
  await page.keyboard.press("End");
}

/** Gives a new page that shows the card at a hand's end. */
export async function showEndOf(t, browser, hand, device) {
  const { page } = await visit(t, browser, ["--agent=greedy"], device);
  await goToEndOf(page, hand);
  await page.waitForSelector(".card");
  return page;
}

export async function shownScores(page) {
  const cells = page.locator(".scores tr:nth-child(2) td");
  return (await cells.allTextContents()).map((score) =>
    Number(score.replace("−", "-")),
  );
}

/** The text of the file that a button saves. */
export async function saved(page, selector) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(selector),
  ]);
  return readFile(await download.path(), "utf8");
}

/**
 * Follows the bot's advice until a state is `wanted`. Making the page's calls
 * is much quicker than clicking.
 */
export async function playUntil(page, wanted) {
  const table = await page.evaluate(() => sessionStorage.getItem("zimo.table"));
  const ask = async (call, data) =>
    (await page.request.post(`${page.url()}api/${call}`, { data })).json();
  let state = await ask("table", { table });
  for (let turn = 0; !wanted(state); ++turn) {
    assert.ok(turn < 2000, "no such position came up");
    const { move, choices } = state;
    const action = choices?.[0].action;
    state = await ask(choices ? "play" : "next", { table, move, action });
  }
  await page.reload();
  await handIsOver(page);
}
