// Tiles, melds and dice as elements.

/** @import { Choice, Frame, Meld } from "./api.js" */

import { classes, html, svg } from "./dom.js";
import { say } from "./language.js";

// In place of a tile that a log does not show.
export const UNKNOWN_TILE = "?";

/** @param {string} name As the engine writes it: `5m` or `E`. */
export function tileName(name) {
  return name.length === 1
    ? say(`honour.${name}`)
    : say(`suit.${name[1]}`, name[0]);
}

/** @param {string} suit `m`, `p` or `s`. */
export function voidName(suit) {
  return say("voidSuit", say(`suitName.${suit}`));
}

/**
 * A choice's words, for showing beside its tiles.
 * @param {Choice} choice
 */
export function choiceWords(choice) {
  return choice.kind === "void"
    ? choiceName(choice)
    : say(`action.${choice.kind}`);
}

/** @param {Choice} choice */
export function choiceName({ action, kind, tiles }) {
  if (kind === "void") return voidName(action.slice(-1));
  const names = [...new Set(tiles)].map(tileName).join(", ");
  return `${say(`action.${kind}`)} ${names}`.trim();
}

/**
 * @param {string} name
 * @param {Frame} [frame] Says which tiles are wild.
 * @param {Record<string, boolean | undefined>} marks Further classes.
 */
export function tile(name, frame, marks = {}) {
  if (name === UNKNOWN_TILE) {
    const label = say("unknownTile");
    return html(
      "span",
      { class: "tile unknown", role: "img", "aria-label": label, title: label },
      name,
    );
  }
  const wild = frame?.wild.split(" ").includes(name);
  const laizi = frame?.always_wild.split(" ").includes(name);
  return html(
    "span",
    {
      class: classes({ tile: true, wild, laizi, ...marks }),
      role: "img",
      "aria-label": wild
        ? say(laizi ? "laiziTile" : "jingTile", tileName(name))
        : tileName(name),
      "data-tile": name,
    },
    svg("svg", {}, svg("use", { href: `#face-${name}` })),
  );
}

/** @param {Record<string, boolean | undefined>} marks */
export function tileBack(marks = {}) {
  return html("span", { class: classes({ tile: true, back: true, ...marks }) });
}

/**
 * @param {string[]} names
 * @param {Frame} [frame]
 */
export function tileRow(names, frame) {
  return html(
    "span",
    { class: "tiles" },
    ...names.map((name) => tile(name, frame)),
  );
}

/**
 * A concealed kong lies with its outer tiles face down, or all four where the
 * room hides it.
 * @param {Meld} meld
 * @param {Frame} frame
 */
export function meldRow({ kind, tiles }, frame) {
  const row = Array.from({ length: tiles.length || 4 }, (_, at) =>
    !tiles[at] || (kind === "concealed_kong" && at % 3 === 0)
      ? tileBack()
      : tile(tiles[at], frame),
  );
  return html("span", { class: "tiles meld" }, ...row);
}

// The places of each face's pips, on a grid of three by three.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {number} pips */
export function die(pips) {
  const dots = [...PIPS[pips - 1]].map(Number).map((place) =>
    svg("circle", {
      cx: 5.5 + 4.5 * (place % 3),
      cy: 5.5 + 4.5 * Math.floor(place / 3),
      r: pips === 1 ? 3.6 : 1.9,
      fill: pips === 1 || pips === 4 ? "#c0272d" : "#1b3f7d",
    }),
  );
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 20 20", role: "img", "aria-label": pips },
    ...dots,
  );
}
