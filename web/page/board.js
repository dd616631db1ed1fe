// Draws one frame: the wall, the discards, the other hands and the scores.

/** @import { Frame, Side, Words } from "./api.js" */

import { classes, fill, html, part } from "./dom.js";
import { say, shortSigned, signed } from "./language.js";
import {
  die,
  meldRow,
  tile,
  tileBack,
  tileName,
  tileRow,
  voidName,
} from "./tiles.js";

/**
 * @typedef {object} Seating
 * @property {number} viewpoint The seat at the bottom.
 * @property {(seat: number) => string} nameOf
 * @property {number[]} [totals] From earlier hands.
 * @property {Words} words
 */

const PLACES = ["bottom", "right", "top", "left"];

// For each number of players: the places taken, and the tiles in a river's row.
/** @type {Record<number, {places: number[], columns: number}>} */
const LAYOUTS = {
  2: { places: [0, 2], columns: 19 },
  3: { places: [0, 1, 3], columns: 10 },
  4: { places: [0, 1, 2, 3], columns: 7 },
};
const RIVER_ROWS = 3;

/**
 * @param {Frame} frame
 * @param {number} seat
 */
function river(frame, seat) {
  const { discards, face_down: hidden } = frame.seats[seat];
  const { columns } = LAYOUTS[frame.seats.length];
  const offered = frame.offer?.seat === seat && !frame.offer.robbing;
  const tiles = discards.map((name, at) =>
    tile(name, frame, { latest: offered && at === discards.length - 1 }),
  );
  // A ready call's face-down discard leads, as its place in order is not kept.
  if (hidden !== undefined) {
    const node =
      hidden === null ? tileBack() : tile(hidden, frame, { covered: true });
    node.title = say("faceDown");
    tiles.unshift(node);
  }
  tiles.forEach((node, at) => {
    // The last row runs on, as there is no room for another.
    const row = Math.min(Math.floor(at / columns), RIVER_ROWS - 1);
    node.style.gridArea = `${row + 1} / ${at - row * columns + 1}`;
  });
  return html("div", { class: "river" }, ...tiles);
}

/**
 * @param {Frame} frame
 * @param {Side} side
 */
function otherHand(frame, side) {
  const tiles = Array.from({ length: side.concealed }, (_, at) => {
    const marks = { drawn: side.drew && at === side.concealed - 1 };
    return side.hand ? tile(side.hand[at], frame, marks) : tileBack(marks);
  });
  return html(
    "div",
    { class: "hand" },
    html(
      "span",
      { class: classes({ tiles: true, waiting: !side.drew }) },
      ...tiles,
    ),
    ...side.melds.map((meld) => meldRow(meld, frame)),
  );
}

/**
 * @param {Frame} frame
 * @param {number} side
 */
function wall(frame, side) {
  const { jing } = frame;
  const stacks = frame.wall[side].map((height, stack) =>
    jing?.at?.side === side && jing.at.stack === stack
      ? tile(jing.indicator, frame)
      : tileBack({ gone: height === 0, stacked: height === 2 }),
  );
  return html("div", { class: "wall", "aria-hidden": "true" }, ...stacks);
}

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function windOf(frame, seat) {
  const players = frame.seats.length;
  const dealer = seat === frame.dealer;
  return html(
    "span",
    { class: classes({ wind: true, dealer }), title: dealer && say("dealer") },
    say(`wind.${(seat - frame.dealer + players) % players}`),
  );
}

/**
 * Its void suit, whether it has declared or won, and what it has left.
 * @param {Side} side
 */
function badges(side) {
  return [
    side.void && html("small", { class: "void" }, voidName(side.void)),
    side.state && html("small", { class: "won" }, say(`state.${side.state}`)),
    side.declared && html("small", { class: "won declared" }, say("declared")),
    side.purse !== undefined &&
      side.state !== "broke" &&
      html("small", { class: "purse" }, say("purse", side.purse)),
    side.wall_left !== undefined &&
      html("small", {}, say("wallLeft", side.wall_left)),
  ];
}

/**
 * @param {Frame} frame
 * @param {Seating} seating
 */
function drawHud(frame, { viewpoint, nameOf, words }) {
  const { jing, dice, streak, dealer_followed: followed, seats } = frame;
  const { given, received } = seats[viewpoint];
  const unplayed = seats[viewpoint].discards.length === 0;
  /** @type {(label: string, ...nodes: Node[]) => HTMLElement} */
  const figure = (label, ...nodes) =>
    html(
      "figure",
      {},
      html("div", {}, ...nodes),
      html("figcaption", {}, label),
    );

  const asides = [
    unplayed && given && figure(say("given"), tileRow(given.split(" "))),
    unplayed &&
      received &&
      figure(say("received"), tileRow(received.split(" "))),
    ...seats.map(
      (side, seat) =>
        side.state &&
        (side.state !== "broke" || Boolean(side.won_on?.length)) &&
        figure(say("hasWon", nameOf(seat)), tileRow([...new Set(side.won_on)])),
    ),
  ].filter((node) => node instanceof HTMLElement);
  fill(
    part("hud"),
    jing &&
      html(
        "div",
        { class: "jing" },
        figure(say("mainJing"), tile(jing.indicator, frame)),
        figure(say("secondJing"), tile(jing.second, frame)),
        jing.lower && figure(say("lowerJing"), tile(jing.lower)),
      ),
    dice.length > 0 &&
      html(
        "div",
        { class: "dice" },
        ...dice.map((roll) =>
          figure(say(`dice.${roll.for}`), ...roll.pips.map(die)),
        ),
      ),
    asides.length > 0 && html("div", { class: "asides" }, ...asides),
    frame.round_wind &&
      html("p", {}, say("roundWind", tileName(frame.round_wind))),
    streak > 1 && html("p", {}, say("streak", streak)),
    followed && html("p", {}, say(`followed.${words.follow}`)),
  );
}

/**
 * @param {Frame} frame
 * @param {Seating} seating
 * @param {{seat: number, kind: string}} [call] Just made, to announce.
 */
export function drawBoard(frame, seating, call) {
  const { viewpoint, nameOf, totals } = seating;
  const players = frame.seats.length;
  const walls = PLACES.map((place, at) =>
    html(
      "div",
      { class: `side ${place}` },
      wall(frame, (viewpoint + at) % PLACES.length),
    ),
  );
  const centre = html(
    "div",
    { class: "centre" },
    html(
      "div",
      { class: "left-count" },
      html("b", {}, `${frame.tiles_left}`),
      say("tilesLeft"),
    ),
  );
  const seats = LAYOUTS[players].places.flatMap((at, steps) => {
    const seat = (viewpoint + steps) % players;
    const side = frame.seats[seat];
    const place = classes({ [PLACES[at]]: true, turn: frame.turn === seat });
    const score =
      side.score === null ? null : (totals?.[seat] ?? 0) + side.score;
    centre.append(
      html(
        "div",
        { class: `score ${place}`, title: `${nameOf(seat)} ${signed(score)}` },
        windOf(frame, seat),
        html("small", {}, nameOf(seat)),
        html("b", {}, shortSigned(score)),
        side.void && html("i", {}, say(`suitMark.${side.void}`)),
      ),
    );
    return [
      html(
        "div",
        { class: `side ${PLACES[at]}` },
        river(frame, seat),
        steps > 0 && otherHand(frame, side),
      ),
      html(
        "div",
        { class: `plate ${place}` },
        windOf(frame, seat),
        html("span", {}, nameOf(seat)),
        seat === frame.dealer &&
          html("small", { class: "deals" }, say("dealer")),
        ...badges(side),
      ),
      call?.seat === seat &&
        html("div", { class: `call ${place}` }, say(`action.${call.kind}`)),
    ];
  });
  fill(
    part("board"),
    html(
      "div",
      { class: "arena", "data-players": players },
      ...walls,
      centre,
      ...seats,
    ),
  );
  drawHud(frame, seating);
}

export function clearTable() {
  for (const id of ["board", "hud", "claims", "rack", "result", "caption"])
    fill(part(id));
}
