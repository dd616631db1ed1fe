import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { after, test } from "node:test";

import {
  PHONE,
  handIsOver,
  launchBrowser,
  openFile,
  playUntil,
  saved,
  sent,
  serve,
  shownScores,
  simulate,
  sitDown,
  tilesIn,
  visit,
  zimo,
} from "./harness.mjs";

const GREEDY = ["--agent=greedy"];
const browser = await launchBrowser();
after(() => browser.close());

async function fitsItsWidth(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width);
}

for (const preset of [
  "ningdu",
  "xian",
  "hefei",
  "sichuan",
  "hongzhong",
  "shaanxi",
  "xueliu",
  "guizhou",
  "shanxi",
  "nanchang",
]) {
  test(`a hand of ${preset} is played by clicking, saved and reviewed`, async (t) => {
    const { page } = await visit(t, browser, []);
    let answer;
    page.on("response", (response) => {
      if (response.url().includes("/api/")) answer = response;
    });
    await sitDown(page, preset);
    await page.check("#show-advice");
    await page.check("#show-waits");
    assert.equal(
      await page.locator("#hud .wild").count(),
      ["xian", "nanchang"].includes(preset) ? 2 : 0,
    );
    assert.equal(
      (await page.locator(".die").count()) > 0,
      ["xian", "hefei", "shanxi", "nanchang"].includes(preset),
    );

    // The first discard with a wide choice is the one with the fewest points,
    // which is a real loss. All else follows the advice.
    const clicked = [];
    let strayed = false;
    while (!(await handIsOver(page))) {
      assert.deepEqual(await tilesIn(page, ".hand .tiles:first-child"), []);
      let target = ".claim.best, .slot:has(.best)";
      const { choices } = await answer.json();
      const discards = choices.filter(({ kind }) => kind === "discard");
      if (!strayed && discards.length >= 7) {
        const [worst] = discards.sort((a, b) => a.points - b.points);
        target = `.slot:enabled:has([data-tile="${worst.tiles[0]}"])`;
        strayed = true;
      }
      clicked.push((await sent(page, () => page.click(target))).action);
    }

    const text = await saved(page, "#save-hand");
    const replay = JSON.parse(zimo(["replay", "--json", "-"], text));
    const { actions, rules } = JSON.parse(text);
    assert.equal(rules, preset);
    assert.deepEqual(
      actions.filter((_, at) => replay.steps[at].seat === 0),
      clicked,
    );
    assert.deepEqual(await shownScores(page), replay.scores);
    assert.equal(
      await page.locator(".payments li").count(),
      replay.payments.length,
    );
    assert.deepEqual(
      await page.locator(".win .items [lang=zh]").allTextContents(),
      replay.wins.flatMap((win) => win.items.map((item) => item.label)),
    );

    await page.click("#review-hand");
    await page.waitForSelector("#review");
    assert.equal(await page.locator(".mark").count(), 1);
    await page.click(".mark");
    assert.equal(await page.locator("#opinion .mistake").count(), 1);
    await page.click("#leave-review");

    await sent(page, () => page.click("#next-hand"));
    await page.waitForSelector("#caption >> text=Hand 2 of 16");
    const place = ["bottom", "right", "top", "left"][replay.next_dealer];
    assert.ok(await page.isVisible(`.score.${place} .dealer`));
  });
}

test("the exchange and the void suit are chosen by clicking", async (t) => {
  const { page } = await visit(t, browser, [
    ...GREEDY,
    "--rules=sichuan:exchange=true",
  ]);
  await sitDown(page);
  const given = [];
  for (let turn = 0; turn < 3; ++turn) {
    await handIsOver(page);
    assert.match(await page.textContent("#prompt"), /^Give Bot \d three/);
    const { action } = await sent(page, () => page.click(".slot:enabled"));
    given.push(action.replace("give ", ""));
  }
  await handIsOver(page);
  assert.deepEqual((await tilesIn(page, ".asides")).slice(0, 3), given);
  assert.equal(await page.locator(".score i").count(), 0);
  const { action } = await sent(page, () => page.click("text=No dots"));
  assert.equal(action, "void p");
  await handIsOver(page);
  assert.equal(await page.locator(".score i").count(), 4);
  assert.equal(await page.textContent(".score.bottom i"), "筒");
});

test("a record from simulate is reviewed with all hands open", async (t) => {
  const { page } = await visit(t, browser, []);
  const lines = simulate("xian", 2);
  const { actions } = JSON.parse(lines.split("\n")[1]);
  await page.click("#setup-cancel");
  await openFile(page, "hands.jsonl", Buffer.from(`\ufeff${lines}`, "utf16le"));
  await page.fill("#record-number", "2");
  await Promise.all([
    page.waitForResponse(/review/),
    page.press("#record-number", "Tab"),
  ]);
  await page.waitForSelector(`#step-count >> text="1 / ${actions.length + 1}"`);
  assert.equal((await tilesIn(page, ":is(.hand, #rack)")).length, 53);

  for (const action of actions.slice(0, 12)) {
    const [kind, tile] = action.split(" ");
    assert.match(
      await page.textContent("#opinion .played"),
      new RegExp(`^${kind}`, "i"),
    );
    assert.equal((await tilesIn(page, "#opinion .played"))[0], tile);
    const shares = await page.$$eval("#opinion .bar", (bars) =>
      bars.map((bar) => Number(bar.style.getPropertyValue("--share"))),
    );
    assert.ok(Math.abs(shares.reduce((a, b) => a + b) - 1) < 1e-4);
    await page.click("#next-step");
  }
  await page.keyboard.press("ArrowDown");
  assert.ok(await page.isVisible("#opinion .mistake"));
  const step = await page.textContent("#step-count");
  await page.reload();
  await page.waitForSelector(`#step-count >> text="${step}"`);
  await page.keyboard.press("End");
  assert.ok(await page.isVisible(".card .scores"));
});

test("records open as people save them", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await page.click("#setup-cancel");
  const lines = simulate("hefei", 3).trim().split("\n");
  const files = {
    "array.json": JSON.stringify(
      lines.map((line) => JSON.parse(line)),
      null,
      2,
    ),
    "cr.jsonl": ["# 牌谱", ...lines].join("\r"),
  };
  for (const [name, text] of Object.entries(files)) {
    await openFile(page, name, Buffer.from(text));
    await page.waitForSelector(`#caption >> text=${name}`);
    assert.equal(await page.getAttribute("#record-number", "max"), "3");
  }
});

test("a room that is no preset is offered as Custom", async (t) => {
  const room = { preset: "ningdu", players: 2, chow: true };
  const { page } = await visit(t, browser, [`--rules=${JSON.stringify(room)}`]);
  assert.match(await page.textContent("#presets :has(:checked)"), /^Custom/);
  assert.equal(await page.locator("#options label").count(), 0);
  await sitDown(page);
  assert.equal(await page.locator(".score").count(), 2);
  // The general bot covers the room.
  assert.ok(!(await page.isVisible("#caption .warning")));
  assert.equal(await page.textContent("#caption b"), "Custom");
});

test("the page warns of a bot that was not trained for the room", async (t) => {
  const { page } = await visit(t, browser, [
    `--rules=${JSON.stringify({ preset: "ningdu", chow: true })}`,
    `--agent=${import.meta.dirname}/../../../models/ningdu.zimo`,
  ]);
  await sitDown(page);
  assert.ok(await page.isVisible("#caption .warning"));
});

test("a record's text stays text, and a bad record loses nothing", async (t) => {
  const { page, problems } = await visit(t, browser, GREEDY);
  await sitDown(page);
  const hand = await tilesIn(page, "#rack");
  const markup = "<i>hi</i>";
  const record = JSON.parse(simulate("ningdu:players=2", 1));

  await openFile(
    page,
    "bad.json",
    Buffer.from(JSON.stringify({ ...record, actions: [markup] })),
  );
  await page.waitForSelector("#error");
  assert.match(await page.textContent("#error"), /bad.json.*action 1.*<i>hi/);
  assert.match(problems.pop(), /400/);
  assert.equal(await page.locator("i").count(), 0);
  assert.deepEqual(await tilesIn(page, "#rack"), hand);

  await openFile(
    page,
    "<i>.json",
    Buffer.from(JSON.stringify({ ...record, id: markup }, null, 2)),
  );
  await page.waitForSelector("#review");
  assert.match(await page.textContent("#caption"), /<i>.json<i>hi<\/i>/);
  assert.equal(await page.locator("i").count(), 0);
});

test("the keyboard plays, and a reload returns to the same hand", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  await page.keyboard.press("Enter");
  await handIsOver(page);
  const hand = await tilesIn(page, "#rack");
  await page.waitForSelector("#setup", { state: "hidden" });
  await page.keyboard.press("ArrowLeft");
  const [focused] = await tilesIn(page, ".slot:focus");
  await page.keyboard.press("ArrowLeft");
  const [before] = await tilesIn(page, ".slot:focus");
  assert.equal(before, hand[hand.lastIndexOf(focused) - 1]);
  const { action } = await sent(page, () => page.keyboard.press("Enter"));
  assert.equal(action, `discard ${before}`);

  await handIsOver(page);
  const table = await tilesIn(page, "#felt");
  await page.reload();
  await handIsOver(page);
  assert.deepEqual(await tilesIn(page, "#felt"), table);
});

test("each possible chow has its button, and the chosen one is made", async (t) => {
  const { page } = await visit(t, browser, [...GREEDY, "--rules=xian"]);
  await sitDown(page);
  await playUntil(
    page,
    ({ choices }) => choices?.filter(({ kind }) => kind === "chow").length > 1,
  );
  await page.keyboard.press("c");
  await page.keyboard.press("c");
  const run = await tilesIn(page, ".claim.chow:focus");
  assert.deepEqual(run, (await tilesIn(page, ".claim.chow")).slice(3, 6));
  const { action } = await sent(page, () => page.click(".claim.chow:focus"));
  assert.equal(action, `chow ${run[0]}`);
  await handIsOver(page);
  assert.deepEqual(await tilesIn(page, "#rack .meld:last-child"), run);
});

test("a phone plays in Chinese by touch, and the bot can take over", async (t) => {
  const { page } = await visit(t, browser, GREEDY, {
    ...PHONE,
    locale: "zh-CN",
  });
  assert.equal(await page.textContent("#sit-down"), "入座");
  await page.selectOption("[name=players]", "3");
  await page.selectOption("#level", "2");
  await sitDown(page);
  assert.equal(await page.locator(".score").count(), 3);
  assert.match(await page.textContent("#caption"), /宁都麻将.*等级 2/);
  await fitsItsWidth(page);

  await page.tap("#show-waits");
  assert.match(await page.textContent("#waits"), /\d 向听/);
  const [first] = await tilesIn(page, "#rack");
  await page.tap(".slot");
  assert.deepEqual(await tilesIn(page, ".raised"), [first]);
  assert.equal(
    (await sent(page, () => page.tap(".raised"))).action,
    `discard ${first}`,
  );

  await page.tap("#take-over");
  await page.waitForSelector("#next-hand");
  await fitsItsWidth(page);
  await page.tap("#language");
  assert.equal(await page.textContent("#next-hand"), "Next hand");
  await page.tap("#review-hand");
  await page.waitForSelector("#review");
  await fitsItsWidth(page);
});

test("the server refuses another site's Host or Origin", async (t) => {
  const url = await serve(t, GREEDY);
  const statusWith = async (headers) => {
    const [response] = await once(get(url, { headers }), "response");
    return response.resume().statusCode;
  };
  assert.equal(await statusWith({}), 200);
  assert.equal(await statusWith({ host: "other.test" }), 403);
  assert.equal(await statusWith({ origin: "http://other.test" }), 403);
});
