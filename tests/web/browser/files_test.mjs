// Files of records and logs: packed, damaged, or lacking tiles.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync, zstdCompressSync } from "node:zlib";

import {
  CHINESE,
  findHand,
  goToEndOf,
  launchBrowser,
  openFile,
  parseLines,
  saved,
  shownScores,
  simulate,
  tilesIn,
  visit,
  zimo,
} from "./harness.mjs";

const GREEDY = ["--agent=greedy"];
const browser = await launchBrowser();
after(() => browser.close());

const PNG = Buffer.from(
  "89504e470d0a1a0a0000000d494844520000000100000001080600",
  "hex",
);

/** Logs whose ids say which each is. */
function numberedLogs(count) {
  return parseLines(simulate("hefei", count, "greedy", "log")).map(
    (log, at) => ({ ...log, id: `id-${at + 1}` }),
  );
}

function asLines(hands) {
  return hands.map((hand) => `${JSON.stringify(hand)}\n`).join("");
}

async function visitToReview(t, args = [], device) {
  const visited = await visit(t, browser, [...GREEDY, ...args], device);
  await visited.page.click("#setup-cancel");
  return visited;
}

/** Opens a file that has something wrong, and returns what is said of it. */
async function complaintAbout(page, name, content) {
  await openFile(page, name, Buffer.from(content));
  await page.waitForSelector(`#error-text >> text=${name}`);
  return page.textContent("#error-text");
}

async function goToHand(page, number) {
  await page.fill("#record-number", `${number}`);
  await page.press("#record-number", "Enter");
}

test("a packed file goes to the program as it is, and opens whole", async (t) => {
  const { page } = await visitToReview(t);
  const logs = numberedLogs(6);
  const members = [logs.slice(0, 2), logs.slice(2)].map(asLines);
  for (const [name, bytes] of Object.entries({
    "two-members.jsonl.gz": Buffer.concat(
      members.map((text) => gzipSync(text)),
    ),
    "gzip-by-another-name.log": gzipSync(asLines(logs)),
    "not-packed.gz": Buffer.from(asLines(logs)),
    "hands.zst": zstdCompressSync(asLines(logs)),
  })) {
    const [request] = await Promise.all([
      page.waitForRequest(/api\/upload/),
      openFile(page, name, bytes),
    ]);
    assert.equal(
      await request.headerValue("content-length"),
      `${bytes.length}`,
    );
    await page.waitForSelector(`#caption >> text=${name}`);
    assert.equal(await page.getAttribute("#record-number", "max"), "6");
    assert.equal(await page.isVisible("#error"), false);
    await goToHand(page, 6);
    await page.waitForSelector("#caption >> text=id-6");
  }
});

test("each player is rated over the whole file, with names as text", async (t) => {
  const { page } = await visit(t, browser, []);
  await page.click("#setup-cancel");
  const logs = parseLines(simulate("hongzhong", 12, "random", "log")).map(
    (log, at) => ({
      ...log,
      players: ["<b>东</b>", "b", "c", `guest ${at % 2}`],
    }),
  );
  await openFile(page, "night.jsonl", Buffer.from(asLines(logs)));
  await page.waitForSelector("#ratings >> text=The whole file");
  const rows = await page.$$eval("#ratings tr", (all) =>
    all
      .slice(1)
      .map((row) => [...row.children].map((cell) => cell.textContent)),
  );
  assert.deepEqual(
    rows.map(([name, hands]) => `${name} ${hands}`),
    ["<b>东</b> 12", "b 12", "c 12", "guest 0 6", "guest 1 6"],
  );
  assert.ok(rows.every((cells) => cells.at(-1).startsWith("−")));
  assert.equal(await page.locator("#ratings .in-view").count(), 4);
});

test("a cut file opens the hands that audit reads, and names the cut", async (t) => {
  const { page } = await visitToReview(t);
  const whole = gzipSync(asLines(numberedLogs(60)));
  const cut = whole.subarray(0, whole.length / 2);
  let verdicts;
  assert.throws(
    () => zimo(["audit", "--json", "-"], cut),
    ({ stdout }) => Boolean((verdicts = parseLines(stdout))),
  );
  const sound = verdicts.filter(({ ok }) => ok).length;
  assert.ok(sound > 20);
  assert.match(
    await complaintAbout(page, "cut.jsonl.gz", cut),
    new RegExp(`cut short.*Hands opened: ${sound}\\.`),
  );
  await goToHand(page, sound);
  await page.waitForSelector(`#caption >> text=id-${sound}`);
});

for (const chinese of [false, true]) {
  test(`what is wrong with a file is said in ${chinese ? "Chinese" : "English"}`, async (t) => {
    const { page, problems } = await visitToReview(
      t,
      [],
      chinese ? CHINESE : undefined,
    );
    const lines = simulate("hefei", 3);
    const hands = parseLines(lines);
    const packed = gzipSync(lines);
    const short = { ...hands[0], actions: hands[0].actions.slice(0, 5) };
    const gbk = Buffer.from(
      lines
        .replaceAll('{"format', '{"id":"\xd5\xc5","format')
        .replace(/[\u0100-\uffff]/g, ""),
      "latin1",
    );
    for (const [name, content, ...words] of [
      [
        "cut.jsonl",
        lines.slice(0, -50),
        /opened: 2\..*line 3/,
        /已打开 2 局.*第 3 行/,
      ],
      [
        "cut.json",
        JSON.stringify(hands, null, 2).slice(0, -50),
        /opened: 2\./,
        /已打开 2 局/,
      ],
      [
        "cut.jsonl.gz",
        packed.subarray(0, -60),
        /cut short.*opened: 2\./,
        /被截断.*已打开 2 局/,
      ],
      [
        "crc.jsonl.gz",
        Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)]),
        /damaged/,
        /已损坏/,
      ],
      ["photo.png", PNG, /not (a )?text/, /不是文本/],
      ["empty.jsonl", "", /empty/, /是空的/],
      [
        "blank.gz",
        gzipSync(Buffer.alloc(1 << 26, "\n")),
        /times its size/,
        /解压后/,
      ],
      ["gbk.jsonl", gbk, /--encoding/, /--encoding/],
      ["package.json", '{"name": "game"}', /is missing/, /缺少字段/],
      ["short.json", JSON.stringify(short), /too few/, /本局结束前就中断了/],
    ]) {
      assert.match(
        await complaintAbout(page, name, content),
        words[Number(chinese)],
      );
    }
    for (const problem of problems.splice(0)) assert.match(problem, /400/);
  });
}

test("--encoding and --tile-codes apply to the files that are opened", async (t) => {
  const codes = Array.from({ length: 34 }, (_, at) => 100 + at);
  const { page } = await visitToReview(t, [
    "--encoding=GBK",
    `--tile-codes=${codes}`,
  ]);
  const [log] = numberedLogs(1);
  const [rank, suit] = log.events[0].draw;
  log.events[0].draw = codes[9 * "mps".indexOf(suit) + (rank - 1)];
  const text = JSON.stringify({ ...log, id: "\xd5\xc5\xc8\xfd" });
  await openFile(page, "gbk.jsonl", Buffer.from(text, "latin1"));
  await page.waitForSelector("#caption >> text=张三");
});

test("a bad hand spoils only itself, and shows no other in its place", async (t) => {
  const { page } = await visitToReview(t);
  const logs = numberedLogs(5);
  logs[0].events[1].action = "pung E";
  logs[2].scores = [9999, 0, 0, 0];
  assert.match(
    await complaintAbout(page, "day.jsonl", asLines(logs)),
    /opened: 3\. Left out: 2\. Hand 1, at line 1.*pung E/,
  );
  assert.match(await page.textContent("#caption"), /id-2/);
  assert.equal(await page.inputValue("#record-number"), "2");

  await goToHand(page, 3);
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await page.waitForSelector("#fault");
    assert.match(await page.textContent("#fault"), /^Hand 3, at line 3.*9999/);
    assert.equal(await page.inputValue("#record-number"), "3");
    assert.deepEqual(await tilesIn(page, "main"), []);
    assert.equal(await page.isVisible("#save-reviewed"), false);
  }
  await page.press("#record-number", "ArrowUp");
  await page.waitForSelector("#caption >> text=id-4");
  assert.equal(await page.isVisible("#fault"), false);
});

test("a hand that cannot be fetched leaves the last one's number", async (t) => {
  const { page, problems } = await visitToReview(t);
  await openFile(page, "day.jsonl", Buffer.from(asLines(numberedLogs(3))));
  await page.waitForSelector("#caption >> text=id-1");
  await page.route("**/api/review", (route) => route.abort());
  await goToHand(page, 3);
  await page.waitForSelector("#error");
  assert.match(problems.pop(), /ERR_FAILED/);
  assert.equal(await page.inputValue("#record-number"), "1");
});

for (const [rules, field, place, count] of [
  ["ningdu:bonus_tiles=4", "bonus_tiles", ".bonus", 4],
  ["hongzhong", "bonus_tiles", ".bonus", 2],
  ["xian:lower_jing=true", "lower_indicator", ".jing", 1],
]) {
  test(`a log of ${rules.split(":")[0]} without ${field} keeps its scores, and gains no tiles`, async (t) => {
    const { page } = await visitToReview(t);
    const whole = findHand(
      rules,
      ({ events }) => events.at(-1).action === "win",
      "greedy",
      "log",
    );
    await goToEndOf(page, whole);
    assert.equal(await page.locator(".unknown, .card .note").count(), 0);
    assert.deepEqual(await shownScores(page), whole.scores);
    assert.deepEqual(JSON.parse(await saved(page, "#save-reviewed")), whole);

    const log = { ...whole };
    delete log[field];
    await goToEndOf(page, log);
    assert.equal(await page.locator(`${place} .unknown`).count(), count);
    assert.deepEqual(await shownScores(page), log.scores);
    assert.match(await page.textContent(".card .note"), /the log's own/);
    assert.doesNotMatch(await page.textContent(".card"), /\(\d\)|Lower jing/);
    assert.deepEqual(JSON.parse(await saved(page, "#save-reviewed")), log);

    delete log.scores;
    await goToEndOf(page, log);
    assert.deepEqual(
      await page
        .locator(".scores tr:nth-child(2) td, .score b")
        .allTextContents(),
      Array(8).fill("?"),
    );
  });
}

test("a log that stops early shows no tile that it did not draw", async (t) => {
  const { page } = await visitToReview(t);
  const [log] = numberedLogs(1);
  await goToEndOf(page, {
    ...log,
    events: log.events.slice(0, 2),
    scores: undefined,
  });
  assert.equal((await tilesIn(page, ":is(.hand, #rack)")).length, 52);
  assert.match(await page.textContent("#opinion"), /stops here/);
});
