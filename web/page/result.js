// The card at a hand's end: the winning tiles, the items, and who paid whom.

/** @import { Frame, Payment, Result, Value, Win, Words } from "./api.js" */
/** @import { Seating } from "./board.js" */
/** @import { Child } from "./dom.js" */

import { windOf } from "./board.js";
import { classes, html } from "./dom.js";
import { amount, inChinese, say, signed } from "./language.js";
import { UNKNOWN_TILE, meldRow, tile, tileRow } from "./tiles.js";
import { workingWords } from "./working.js";

/** @param {Win} win */
function lacksBonusTiles(win) {
  return win.bonus_tiles.some((turned) => turned.tile === UNKNOWN_TILE);
}

/**
 * @param {Win} win
 * @param {Words} words
 */
function bonusTiles(win, words) {
  const turned = win.bonus_tiles;
  return html(
    "p",
    { class: "labelled bonus" },
    say(`bonus.${words.bonus}`),
    html(
      "span",
      { class: "tiles" },
      ...turned.map(({ tile: name, hit }) => tile(name, undefined, { hit })),
    ),
    lacksBonusTiles(win)
      ? say("notInLog")
      : words.bonus !== "turned" &&
          say("hits", turned.filter(({ hit }) => hit).length),
  );
}

/**
 * @param {Value} value
 * @param {Seating} seating
 */
function itemList({ items, working }, seating) {
  const rows = items.map(({ name, label, value }) =>
    html(
      "li",
      {},
      !inChinese() &&
        name !== label &&
        html("span", { class: "english" }, name.replaceAll("_", " ")),
      html("span", { lang: "zh" }, label),
      html("b", {}, amount(value, seating.words.item_unit)),
    ),
  );
  return html(
    "ul",
    { class: "items" },
    ...rows,
    html("li", { class: "sum" }, workingWords(working, seating)),
  );
}

/**
 * @param {Payment[]} payments
 * @param {Seating} seating
 */
function paymentList(payments, seating) {
  const { nameOf } = seating;
  const rows = payments.map(({ from, to, points, working }) =>
    html(
      "li",
      {},
      html(
        "span",
        {},
        say("named", `${nameOf(from)} → ${nameOf(to)}`, ""),
        html("b", {}, `${points ?? "?"}`),
      ),
      html("small", {}, workingWords(working, seating)),
    ),
  );
  return html("ul", { class: "payments" }, ...rows);
}

/**
 * @param {Win} win
 * @param {Frame} frame
 * @param {Seating} seating
 * @returns {Child[]}
 */
function winDetails(win, frame, seating) {
  const { words } = seating;
  return [
    html(
      "div",
      { class: "winning-tiles" },
      ...win.melds.map((meld) => meldRow(meld, frame)),
      tileRow(win.hand, frame),
      tile(win.tile, frame, { winning: true }),
    ),
    win.wilds_as !== "" &&
      html(
        "p",
        { class: "labelled" },
        say(`wildsAs.${words.wild}`),
        tileRow(win.wilds_as.split(" ")),
      ),
    itemList(win, seating),
    win.bonus_tiles.length > 0 && bonusTiles(win, words),
  ];
}

/**
 * What is paid besides the wins: a section for each reason, and for each wait
 * that is paid for.
 * @param {Payment[]} payments
 * @param {Frame} frame
 * @param {Seating} seating
 */
function otherPayments(payments, frame, seating) {
  /** @type {Map<string, Payment[]>} */
  const groups = new Map();
  for (const payment of payments) {
    if (payment.win !== undefined) continue;
    const key = payment.wait ? `wait ${payment.to}` : payment.for;
    groups.set(key, [...(groups.get(key) ?? []), payment]);
  }
  return [...groups.values()].map((group) => {
    const { wait, to, for: reason } = group[0];
    return html(
      "section",
      { class: wait ? "wait" : "other" },
      html("h3", {}, say(`paid.${reason}`)),
      wait &&
        html(
          "p",
          { class: "labelled" },
          say("bestWait", seating.nameOf(to)),
          tile(wait.tile, frame),
        ),
      wait && itemList(wait, seating),
      paymentList(group, seating),
    );
  });
}

/**
 * @param {Frame} frame
 * @param {Seating} seating
 */
function scoreTable(frame, { nameOf, totals }) {
  const scores = frame.seats.map(({ score }) => score);
  /** @type {(label: string, values: (number | null)[]) => HTMLElement} */
  const row = (label, values) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...values.map((value) =>
        html(
          "td",
          {
            class: classes({
              gain: Number(value) > 0,
              loss: Number(value) < 0,
            }),
            "--length": signed(value).length,
          },
          signed(value),
        ),
      ),
    );
  return html(
    "table",
    { class: "scores" },
    html(
      "tr",
      {},
      html("td", {}),
      ...scores.map((_, seat) =>
        html("th", { scope: "col" }, windOf(frame, seat), nameOf(seat)),
      ),
    ),
    row(say("thisHand"), scores),
    totals &&
      row(
        say("total"),
        scores.map((score, seat) => totals[seat] + Number(score)),
      ),
  );
}

/**
 * Which tiles a log lacks, and so where the scores come from.
 * @param {Result} result
 * @param {Frame} frame
 * @param {Words} words
 */
function gapNote(result, frame, words) {
  const sentences = [
    result.wins.some(lacksBonusTiles) && say(`lacking.${words.bonus}`),
    frame.jing?.lower === UNKNOWN_TILE && say("lacking.lower_indicator"),
    result.scores_from_log && say("scoresFromLog"),
    frame.seats[0].score === null && say("scoresUnknown"),
  ].filter(Boolean);
  return (
    sentences.length > 0 &&
    html("p", { class: "note" }, sentences.join(say("space")))
  );
}

/**
 * It folds up, to show the table under it.
 * @param {Result} result
 * @param {Frame} frame The last one.
 * @param {Seating} seating
 * @param {Node} [footer]
 */
export function resultCard(result, frame, seating, footer) {
  const { nameOf } = seating;
  const { wins, payments } = result;
  const headlines = wins.map(({ seat, from, robbed }) => {
    const claim = robbed ? "robbedKong" : "fedWin";
    return say(seat === from ? "selfDraw" : claim, nameOf(seat), nameOf(from));
  });
  const several = headlines.length > 1;
  const winners = new Set(wins.map(({ seat }) => nameOf(seat)));
  const title = several
    ? say("winners", [...winners].join(say("comma")))
    : headlines[0];
  return html(
    "div",
    { class: "card" },
    html(
      "details",
      { open: true },
      html("summary", {}, title ?? say("drawn")),
      scoreTable(frame, seating),
      gapNote(result, frame, seating.words),
      ...wins.map((win, at) =>
        html(
          "section",
          { class: "win" },
          several && html("h3", {}, headlines[at]),
          ...winDetails(win, frame, seating),
          paymentList(
            payments.filter((payment) => payment.win === at),
            seating,
          ),
        ),
      ),
      ...otherPayments(payments, frame, seating),
    ),
    footer,
  );
}
