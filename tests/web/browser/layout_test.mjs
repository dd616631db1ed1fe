// What must be in view, and what must not overlap, on screens of each shape.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  LANDSCAPE,
  PHONE,
  findHand,
  launchBrowser,
  playUntil,
  showEndOf,
  sitDown,
  visit,
} from "./harness.mjs";

const GREEDY = ["--agent=greedy"];
const browser = await launchBrowser();
after(() => browser.close());

/** Whether anything that one selector finds lies over anything of the other's. */
function overlap(page, first, second) {
  return page.evaluate(
    (selectors) => {
      const [ones, others] = selectors.map((selector) => [
        ...document.querySelectorAll(selector),
      ]);
      if (ones.length * others.length === 0) throw new Error("nothing found");
      return ones.some((one) =>
        others.some((other) => {
          const [a, b] = [one, other].map((n) => n.getBoundingClientRect());
          const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          return one !== other && width > 1 && height > 1;
        }),
      );
    },
    [first, second],
  );
}

async function assertInView(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const boxes = await page.$$eval(selector, (nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON()),
    );
    assert.ok(boxes.length > 0, `no ${selector}`);
    for (const box of boxes) {
      assert.ok(
        box.width > 0 &&
          box.left >= 0 &&
          box.top >= 0 &&
          box.right <= width + 1 &&
          box.bottom <= height + 1,
        `${selector} is at ${JSON.stringify(box)}`,
      );
    }
  }
}

test("a phone labels the seats and fits large scores", async (t) => {
  const record = findHand(
    "xian:base_points=1000",
    ({ scores }) => Math.min(...scores) < -100_000,
  );
  const page = await showEndOf(t, browser, record, PHONE);
  const cut = await page.$$eval(".scores td", (cells) =>
    cells.filter((cell) => cell.scrollWidth > cell.clientWidth),
  );
  assert.deepEqual(cut, []);
  await page.tap(".card summary");
  assert.ok(await page.isVisible(".score.left >> text=Seat 3"));
  const figures = ".centre :is(b, small)";
  assert.equal(await overlap(page, figures, figures), false);
  assert.equal(await overlap(page, ".card", ".centre, #rack"), false);
});

test("with two players the discards keep off the wall", async (t) => {
  const record = findHand(
    "ningdu:players=2",
    ({ wins }) => !wins.length,
    "random",
  );
  const page = await showEndOf(t, browser, record);
  await page.click(".card summary");
  assert.equal(await overlap(page, ".river .tile", ".wall .tile"), false);
  assert.equal(await overlap(page, ".card", ".centre"), false);
});

// The rooms with the most to show beside the table, each at a crowded moment.
const CROWDED = {
  "xian:lower_jing=true,dice=twice": ({ choices, frames }) =>
    frames.at(-1).streak > 1 &&
    choices?.filter(({ kind }) => kind === "chow").length > 1,
  "sichuan:exchange=true,blood_flow=true": ({ choices, frames }) =>
    choices?.some(({ kind }) => kind === "win") &&
    frames.at(-1).seats.filter(({ state }) => state).length > 2,
};

for (const [width, height, locale] of [
  [844, 390, "en"],
  [844, 390, "zh-CN"],
  [932, 430, "en"],
  [667, 375, "en"],
]) {
  for (const [rules, crowded] of Object.entries(CROWDED)) {
    test(`all of ${rules.split(":")[0]} is in view at ${width} x ${height}, in ${locale}`, async (t) => {
      const device = { ...LANDSCAPE, viewport: { width, height }, locale };
      const { page } = await visit(
        t,
        browser,
        [...GREEDY, `--rules=${rules}`],
        device,
      );
      await assertInView(page, "#sit-down");
      await sitDown(page);
      await playUntil(page, crowded);
      await assertInView(
        page,
        "#prompt",
        "nav button",
        "#help label",
        ".slot",
        ".claim",
        ".plate",
        "#hud figure",
      );
      const beside = ".plate, .claim, #hud > *";
      assert.equal(await overlap(page, beside, beside), false);
      assert.equal(await overlap(page, beside, ".side .tile, .slot"), false);

      await page.tap("#show-advice");
      await page.tap("#show-waits");
      await assertInView(page, "#prompt");
      await playUntil(page, ({ record }) => record);
      await assertInView(page, ".scores", ".card button");
      await page.tap("#review-hand");
      await page.waitForSelector("#review");
      await assertInView(page, "#stepper", "#opinion", ".slot");
    });
  }
}

test("in a window of any size, each seat is named and no plate is cut", async (t) => {
  const rules = "sichuan:exchange=true,blood_flow=true";
  const { page } = await visit(t, browser, [...GREEDY, `--rules=${rules}`]);
  await sitDown(page);
  await playUntil(page, CROWDED[rules]);
  for (const width of [830, 1024, 1180, 1366]) {
    for (const height of [560, 640, 768]) {
      await page.setViewportSize({ width, height });
      const size = `${width} x ${height}`;
      assert.equal(
        await page.locator("#board :text-is('Bot 1'):visible").count(),
        1,
        size,
      );
      assert.equal(await overlap(page, ".plate", ".plate"), false, size);
      const felt = await page.locator("#board").boundingBox();
      for (const plate of await page.locator(".plate:visible").all())
        assert.ok((await plate.boundingBox()).x >= felt.x, size);
    }
  }
});
