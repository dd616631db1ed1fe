// The 34 tile faces, drawn once as SVG symbols on a 60 by 80 canvas.

import { svg } from "./dom.js";

const BLUE = "#1b3f7d";
const GREEN = "#15713f";
const RED = "#c0272d";
const INK = "#1a2233";
const IVORY = "#fbf7ea";

/** @typedef {[x: number, y: number, colour: string, tilt?: number]} Pip */

/**
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {string} colour
 * @returns {Pip[]}
 */
function grid(xs, ys, colour) {
  return ys.flatMap((y) => xs.map((x) => /** @type {Pip} */ ([x, y, colour])));
}

// For ranks 2 to 9: a dot's radius, then the dots.
/** @type {[number, ...Pip[]][]} */
// prettier-ignore
const DOTS = [
  [14, [30, 23, GREEN], [30, 57, BLUE]],
  [11, [16, 17, BLUE], [30, 40, RED], [44, 63, GREEN]],
  [11, [17, 23, BLUE], [43, 23, GREEN], [17, 57, GREEN], [43, 57, BLUE]],
  [10, [16, 18, BLUE], [44, 18, GREEN], [30, 40, RED], [16, 62, GREEN], [44, 62, BLUE]],
  [9.5, ...grid([19, 41], [16], GREEN), ...grid([19, 41], [44, 64], RED)],
  [8, [13, 13, GREEN], [30, 21, GREEN], [47, 29, GREEN], ...grid([20, 40], [49, 67], RED)],
  [8.2, ...grid([19, 41], [13, 31, 49, 67], BLUE)],
  [8.2, ...grid([12.5, 30, 47.5], [17], BLUE), ...grid([12.5, 30, 47.5], [40], RED), ...grid([12.5, 30, 47.5], [63], GREEN)],
];

// For ranks 2 to 9: a stick's length, then the sticks.
/** @type {[number, ...Pip[]][]} */
// prettier-ignore
const STICKS = [
  [29, [30, 23, GREEN], [30, 57, GREEN]],
  [29, [30, 23, GREEN], ...grid([17, 43], [57], GREEN)],
  [29, ...grid([18, 42], [23, 57], GREEN)],
  [29, ...grid([13, 47], [23, 57], GREEN), [30, 40, RED]],
  [29, ...grid([13, 30, 47], [23, 57], GREEN)],
  [20, [30, 16, RED], ...grid([13, 30, 47], [40, 64], GREEN)],
  [27, ...grid([9, 51], [22, 58], GREEN), [23, 23, GREEN, 27], [37, 23, GREEN, -27], [23, 57, GREEN, -27], [37, 57, GREEN, 27]],
  [20, ...grid([13, 47], [16, 40, 64], GREEN), ...grid([30], [16, 40, 64], RED)],
];

/**
 * @param {number} radius
 * @param {Pip} pip
 */
function dot(radius, [cx, cy, colour]) {
  return svg(
    "g",
    {},
    svg("circle", { cx, cy, r: radius, fill: colour }),
    svg("circle", {
      cx,
      cy,
      r: radius * 0.58,
      fill: "none",
      stroke: IVORY,
      "stroke-width": radius * 0.17,
    }),
    svg("circle", { cx, cy, r: radius * 0.16, fill: IVORY }),
  );
}

/**
 * @param {number} length
 * @param {Pip} pip
 */
function stick(length, [x, y, colour, tilt = 0]) {
  const end = length / 2 - 1.5;
  const line = { stroke: colour, "stroke-linecap": "round" };
  return svg(
    "g",
    { transform: `translate(${x} ${y}) rotate(${tilt})` },
    svg("path", { d: `M0 ${-end}V${end}`, stroke: colour, "stroke-width": 7 }),
    svg("path", {
      d: `M-3.4 ${-end}h6.8M-3.4 0h6.8M-3.4 ${end}h6.8`,
      "stroke-width": 3.4,
      ...line,
    }),
    svg("path", {
      d: `M0 ${2 - end}V-2M0 2V${end - 2}`,
      stroke: IVORY,
      "stroke-width": 1.3,
    }),
  );
}

function oneDot() {
  const centre = { cx: 30, cy: 40 };
  const petals = Array.from({ length: 12 }, (_, index) =>
    svg("ellipse", {
      cx: 30,
      cy: 23,
      rx: 2.5,
      ry: 3.6,
      fill: IVORY,
      transform: `rotate(${30 * index} 30 40)`,
    }),
  );
  return [
    svg("circle", { ...centre, r: 25.5, fill: BLUE }),
    svg("circle", { ...centre, r: 22.5, fill: GREEN, stroke: IVORY }),
    ...petals,
    svg("circle", { ...centre, r: 11.5, fill: IVORY }),
    dot(9.5, [30, 40, RED]),
  ];
}

// The one of bamboo is a sparrow on a stalk.
function sparrow() {
  /** @type {(d: string, stroke: string, width: number) => SVGElement} */
  const line = (d, stroke, width) =>
    svg("path", {
      d,
      stroke,
      fill: "none",
      "stroke-width": width,
      "stroke-linecap": "round",
    });
  return [
    line("M36 46Q44 58 40 74", BLUE, 3.5),
    line("M38 45Q49 55 48 72", RED, 3.5),
    line("M40 43Q54 50 54 66", GREEN, 3.5),
    line("M24 48l-2 12M30 49l-1 10", RED, 1.8),
    line("M7 63L33 58", GREEN, 4),
    svg("path", {
      d: "M14 19C14 9 29 8 30 19C31 26 45 30 45 47C30 56 12 46 15 30Z",
      fill: GREEN,
    }),
    svg("path", {
      d: "M24 29C34 27 42 35 44 46C33 47 24 40 24 29Z",
      fill: BLUE,
      stroke: IVORY,
    }),
    line("M29 34l9 8M17.5 31q0 9 7 14", IVORY, 1.2),
    svg("path", { d: "M15 16L5 20L15 23Z", fill: RED }),
    line("M22 11q2-6 8-6M25 12q4-4 9-2", RED, 2.2),
    svg("circle", { cx: 20.5, cy: 18, r: 2.8, fill: IVORY }),
    svg("circle", { cx: 20, cy: 18, r: 1.4, fill: INK }),
  ];
}

function whiteDragon() {
  const line = { fill: "none", stroke: BLUE };
  return [
    svg("rect", {
      x: 11,
      y: 12,
      width: 38,
      height: 56,
      rx: 3,
      "stroke-width": 4,
      ...line,
    }),
    svg("path", {
      d: "M22 18H38L43 23V57L38 62H22L17 57V23Z",
      "stroke-width": 1.6,
      ...line,
    }),
  ];
}

/**
 * @param {string} text
 * @param {number} baseline
 * @param {number} size
 * @param {string} fill
 */
function character(text, baseline, size, fill) {
  return svg(
    "text",
    { class: "character", x: 30, y: baseline, "font-size": size, fill },
    text,
  );
}

/**
 * A corner mark for those who do not read Chinese.
 * @param {string} text
 */
function index(text) {
  return svg("text", { class: "index", x: 3.5, y: 12.5, fill: RED }, text);
}

/** @returns {Map<string, SVGElement[]>} */
function drawFaces() {
  const faces = new Map([
    ["1p", oneDot()],
    ["1s", sparrow()],
    ["C", [character("中", 60, 54, RED)]],
    ["F", [character("發", 58, 48, GREEN)]],
    ["P", whiteDragon()],
  ]);
  [..."一二三四伍六七八九"].forEach((numeral, at) => {
    faces.set(`${at + 1}m`, [
      character(numeral, 34, 31, INK),
      character("萬", 70, 36, RED),
      index(`${at + 1}`),
    ]);
  });
  DOTS.forEach(([radius, ...pips], at) => {
    faces.set(
      `${at + 2}p`,
      pips.map((pip) => dot(radius, pip)),
    );
  });
  STICKS.forEach(([length, ...pips], at) => {
    faces.set(
      `${at + 2}s`,
      pips.map((pip) => stick(length, pip)),
    );
  });
  [..."東南西北"].forEach((wind, at) => {
    faces.set("ESWN"[at], [character(wind, 59, 47, INK), index("ESWN"[at])]);
  });
  return faces;
}

/** A hidden sheet whose symbols are named `face-5m` and so on. */
export function faceSheet() {
  const symbols = [...drawFaces()].map(([name, shapes]) =>
    svg("symbol", { id: `face-${name}`, viewBox: "0 0 60 80" }, ...shapes),
  );
  return svg("svg", { class: "face-sheet", "aria-hidden": "true" }, ...symbols);
}
