// The card at a hand's end, and the words that each room is spoken of in.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  CHINESE,
  findHand,
  goToEndOf,
  launchBrowser,
  parseLines,
  playUntil,
  simulate,
  showEndOf,
  sitDown,
  tilesIn,
  visit,
} from "./harness.mjs";

const GREEDY = ["--agent=greedy"];
const browser = await launchBrowser();
after(() => browser.close());

/** Does each payment's arithmetic as it is written, like a doubting player. */
async function assertWorkingsAddUp(page) {
  const lines = await page.$$eval(".payments li", (rows) =>
    rows.map((row) =>
      [...row.querySelectorAll("b, small")].map((node) => node.textContent),
    ),
  );
  for (const [paid, working] of lines) {
    let [total, unit] = [0, undefined];
    for (const [at, step] of working.split(" → ").entries()) {
      if (step.startsWith("liable for")) continue;
      const parts = /(?:(\S+) = )?(\d+) (fan|zui|pts?)$/.exec(step);
      assert.ok(parts, `no unit in "${step}"`);
      const [, operation, result] = parts;
      if (!operation) {
        assert.ok(at === 0 || step.startsWith("Capped"), working);
        total = Number(result);
      } else if (/^2\D+$/.test(operation)) {
        assert.equal(operation.normalize("NFKC"), `2${total}`);
        assert.equal(unit, "fan");
        total = 2 ** total;
      } else if (operation.startsWith("×")) {
        total *= Number(operation.slice(1));
      } else {
        total += operation.split("×").reduce((a, b) => a * Number(b), 1);
      }
      assert.equal(total, Number(result), working);
      unit = parts[3];
    }
    assert.equal(total, Number(paid), working);
    assert.match(unit, /^pt/);
  }
  return lines.length;
}

test("the card shows each payment's working and the jing counted", async (t) => {
  const steps = ({ payments }) =>
    payments.flatMap(({ working }) => working.map(({ step }) => step));
  const record = findHand("xian", (hand) =>
    ["dealer", "main_jing"].every((step) => steps(hand).includes(step)),
  );
  const page = await showEndOf(t, browser, record);
  const text = await page.textContent(".card");
  assert.match(text, /Value \d+ zui → Dealer ×2 = \d+ zui/);
  assert.match(text, /Jing held \d×2 = \d+ pts/);
  await assertWorkingsAddUp(page);
});

test("the card marks the bonus tiles that hit", async (t) => {
  const hits = ({ payments }) =>
    payments.at(-1)?.working.find(({ step }) => step === "hits")?.count;
  const record = findHand("ningdu:bonus_tiles=4", (hand) => hits(hand) === 2);
  const page = await showEndOf(t, browser, record);
  assert.equal(await page.locator(".bonus .tile").count(), 4);
  assert.equal(await page.locator(".bonus .hit").count(), 2);
});

test("the card names each winner, and a robbed kong", async (t) => {
  const record = findHand(
    "sichuan:blood_flow=true",
    ({ actions, wins }) =>
      wins.length > 1 &&
      /kong \w+,win/.test(actions) &&
      wins.some(({ items }) => items.some(({ name }) => name.includes("rob"))),
  );
  const page = await showEndOf(t, browser, record);
  const headings = await page.locator(".win h3").allTextContents();
  assert.deepEqual(
    headings.map((heading) => heading.split(":")[0]),
    record.wins.map(({ seat }) => `Seat ${seat}`),
  );
  assert.ok(headings.some((heading) => heading.includes("robbed the kong")));
});

test("every step of a payment has its operation and its unit", async (t) => {
  const { page } = await visit(t, browser, GREEDY);
  for (const rules of [
    "ningdu:bonus_tiles=4,base_points=5",
    "ningdu:bonus_tiles=3,bonus_effect=double",
    "hongzhong:birds=6,bonus_points=2",
    "xian:lower_jing=true,base_points=3",
    "hefei:bonus_tiles=2,cap=20",
    "sichuan:blood_flow=true,cap=1",
    "shaanxi:stake=2",
  ]) {
    const steps = ({ payments }) =>
      new Set(
        payments.flatMap(({ working }) => working.map(({ step }) => step)),
      ).size;
    const hands = parseLines(simulate(rules, 40, "greedy"));
    const [richest] = hands.sort((a, b) => steps(b) - steps(a));
    await goToEndOf(page, richest);
    assert.equal(await assertWorkingsAddUp(page), richest.payments.length);
  }
});

test("fan add up to a total in fan, which then gives the value", async (t) => {
  const record = findHand(
    "hongzhong",
    ({ wins }) =>
      `${wins[0]?.items.map(({ value }) => value).sort()}` === "1,1",
  );
  const page = await showEndOf(t, browser, record);
  assert.deepEqual(await page.locator(".items b").allTextContents(), [
    "1 fan",
    "1 fan",
  ]);
  assert.equal(
    await page.textContent(".sum"),
    "Total 2 fan → Value 2² = 4 pts",
  );
});

test("each payment stands under the win or the wait that it is for", async (t) => {
  const record = findHand(
    "sichuan:blood_flow=true",
    ({ wins, payments }) =>
      new Set(wins.map(({ seat }) => seat)).size < wins.length &&
      new Set(wins.map(({ value }) => value)).size > 1 &&
      payments.some((payment) => payment.for === "ready_check"),
  );
  const page = await showEndOf(t, browser, record);
  const sections = (selector) =>
    page.$$eval(selector, (all) =>
      all.map((section) => ({
        sum: section.querySelector(".sum").textContent,
        lines: [...section.querySelectorAll(".payments li")].map(
          (line) => line.textContent,
        ),
      })),
    );
  const [wins, waits] = [await sections(".win"), await sections(".wait")];
  for (const { sum, lines } of [...wins, ...waits]) {
    assert.ok(lines.length > 0);
    for (const line of lines) assert.ok(line.includes(sum), line);
  }
  for (const [at, { seat, from, value }] of record.wins.entries()) {
    assert.match(wins[at].sum, new RegExp(` = ${value} pts?$`));
    const payer = from === seat ? "\\d" : from;
    for (const line of wins[at].lines)
      assert.match(line, new RegExp(`^Seat ${payer} → Seat ${seat}:`));
  }
  const { to } = record.payments.find((paid) => paid.for === "ready_check");
  assert.match(
    await page.textContent(".wait"),
    new RegExp(`Seat ${to}: best wait`),
  );
  assert.equal((await tilesIn(page, ".wait")).length, waits.length);
});

/** All the text on show, with the tooltips and the labels that are read out. */
function allWords(page) {
  return page.evaluate(() => {
    const hints = [
      ...document.querySelectorAll("[title], [aria-label]"),
    ].flatMap((node) => [node.title, node.ariaLabel]);
    const marks = [...document.querySelectorAll(".wild")].map(
      (node) => getComputedStyle(node, "::after").content,
    );
    return [document.body.innerText, ...hints, ...marks].join("\n");
  });
}

for (const [preset, own, foreign] of [
  [
    "hongzhong",
    [/"癞"/, /红中（癞子）/, /癞子当作/, /扎鸟/, /中 \d 鸟/],
    /精|码/,
  ],
  ["xian", [/"精"/, /精当作/, /\d 嘴/], /癞|鸟|番/],
]) {
  test(`${preset} is played in its own Chinese words`, async (t) => {
    const { page } = await visit(t, browser, GREEDY, CHINESE);
    await sitDown(page, preset);
    await playUntil(page, ({ record }) => record?.wins[0]?.wilds_as);
    const words = await allWords(page);
    for (const word of own) assert.match(words, word);
    assert.doesNotMatch(words, foreign);
    assert.deepEqual(
      [...new Set(words.match(/[a-z]{3,}/gi))],
      ["Zimo", "English"],
    );
  });
}

test("every option has a tooltip in the page's language", async (t) => {
  const { page } = await visit(t, browser, GREEDY, CHINESE);
  for (const language of [/^[^a-z]+。$/i, /^[A-Z].*\.$/]) {
    for (const preset of await page.locator("#presets input").all()) {
      await preset.check();
      const tips = await page.$$eval("#options label", (labels) =>
        labels.map(({ title }) => title),
      );
      assert.ok(tips.length > 0);
      for (const tip of tips) assert.match(tip, language);
    }
    await page.click("#setup-language");
  }
});
