// The bot's ranking, the waits and the caption.

/** @import { Choice, Frame, Room, Wait, Waits, Words } from "./api.js" */

import { classes, fill, html, part } from "./dom.js";
import { amount, say, sayName } from "./language.js";
import { choiceWords, tile, tileRow } from "./tiles.js";

/** @param {number} probability */
export function percent(probability) {
  const tiny = probability > 0 && probability < 0.005;
  return tiny ? "<1%" : `${Math.round(100 * probability)}%`;
}

/** @param {number} points */
export function signedEstimate(points) {
  const size = Math.abs(points);
  const text = size.toFixed(Number(size < 100) + Number(size < 10));
  return Number(text) === 0 ? text : `${points < 0 ? "−" : "+"}${text}`;
}

/**
 * @param {Choice[]} choices
 * @param {Frame} frame
 * @param {{action?: string, mistake: boolean}} [played]
 */
export function ranking(choices, frame, played) {
  const rows = choices.map((choice) => {
    const { action, kind, tiles, probability, points } = choice;
    const chosen = action === played?.action;
    return html(
      "li",
      {
        class: classes({
          played: chosen,
          mistake: chosen && played?.mistake,
        }),
      },
      html(
        "span",
        { class: "what" },
        choiceWords(choice),
        tileRow(kind === "chow" ? tiles : tiles.slice(0, 1), frame),
      ),
      html(
        "span",
        { class: "bar", "--share": probability },
        chosen && html("em", {}, say("played")),
      ),
      html("b", {}, percent(probability)),
      points !== undefined &&
        html(
          "span",
          { class: "points", title: say("expected") },
          signedEstimate(points),
        ),
    );
  });
  return html("ol", { class: "ranking" }, ...rows);
}

/**
 * @param {Wait[]} waits
 * @param {Frame} frame
 * @param {Words} words
 */
function waitRow(waits, frame, words) {
  const figures = waits.map((wait) =>
    html(
      "figure",
      { class: classes({ dead: wait.unseen === 0 }) },
      tile(wait.tile, frame),
      html(
        "figcaption",
        {},
        say("unseen", wait.unseen),
        html("br", {}),
        amount(wait.value, words.value_unit),
      ),
    ),
  );
  return html("div", { class: "wait-row" }, ...figures);
}

/**
 * @param {Waits} waits
 * @param {Frame} frame
 * @param {Words} words
 * @returns {Node[]}
 */
export function waitList({ shanten, hopeless, now, after }, frame, words) {
  if (hopeless) return [html("p", {}, say("hopeless"))];
  if (shanten > 0) return [html("p", {}, say("notReady", shanten))];
  if (now.length > 0) return [waitRow(now, frame, words)];
  return Object.entries(after).map(([discard, waits]) =>
    html(
      "div",
      { class: "wait-option" },
      html(
        "figure",
        {},
        tile(discard, frame),
        html("figcaption", {}, say("action.discard")),
      ),
      waitRow(waits, frame, words),
    ),
  );
}

/** @param {Record<string, string>} options */
function optionWords(options) {
  return Object.entries(options)
    .map(([name, value]) =>
      say("named", sayName("option", name), sayName("value", value)),
    )
    .join("\n");
}

/**
 * @param {Room} room
 * @param {(string | false)[]} details
 */
export function drawCaption(room, ...details) {
  fill(
    part("caption"),
    html(
      "b",
      { title: room.custom ? false : optionWords(room.options) },
      room.custom ? say("customRules") : sayName("preset", room.preset),
    ),
    ...details.map((detail) => detail !== false && html("span", {}, detail)),
    !room.trained_for_rules &&
      html("span", { class: "warning" }, say("untrained")),
  );
}
