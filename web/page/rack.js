// The near seat's tiles, and the buttons for its claims.

/** @import { Choice, Frame, Waits } from "./api.js" */

import { button, classes, fill, html, part } from "./dom.js";
import { say } from "./language.js";
import { percent } from "./panels.js";
import { choiceName, choiceWords, meldRow, tile, tileRow } from "./tiles.js";

/**
 * @typedef {object} RackOptions
 * @property {Choice[]} [choices]
 * @property {(choice: Choice, slot?: number) => void} [onChoose]
 * @property {boolean} [advise] Shows the bot's probabilities.
 * @property {Waits} [waits] Marks the discards that leave the hand ready.
 * @property {number} [raised] A slot.
 */

const CLAIM_ORDER = ["void", "win", "ready", "kong", "pung", "chow", "pass"];
const SMALLEST_SHOWN = 0.01;

/**
 * @param {Frame} frame
 * @param {number} seat
 * @param {RackOptions} options
 */
export function drawRack(
  frame,
  seat,
  { choices = [], onChoose, advise, waits, raised },
) {
  const { hand = [], drew, melds } = frame.seats[seat];
  const slots = hand.map((name, slot) => {
    const choice = choices.find(
      ({ kind, tiles }) =>
        ["discard", "give"].includes(kind) && tiles[0] === name,
    );
    const advised =
      advise &&
      choice &&
      slot === hand.lastIndexOf(name) &&
      choice.probability >= SMALLEST_SHOWN;
    return button(
      {
        class: classes({
          slot: true,
          drawn: drew && slot === hand.length - 1,
          raised: slot === raised,
        }),
        disabled: !choice || !onChoose,
        "aria-label": choice && choiceName(choice),
        "data-key": slot,
      },
      () => choice && onChoose?.(choice, slot),
      advised &&
        html(
          "span",
          { class: classes({ odds: true, best: choice === choices[0] }) },
          percent(choice.probability),
        ),
      tile(name, frame),
      waits?.after[name] && html("span", { class: "ready" }, say("ready")),
    );
  });
  fill(
    part("rack"),
    html(
      "div",
      { class: classes({ concealed: true, waiting: !drew }) },
      ...slots,
    ),
    melds.length > 0 &&
      html(
        "div",
        { class: "melds" },
        ...melds.map((meld) => meldRow(meld, frame)),
      ),
  );
}

/**
 * @param {Frame} frame
 * @param {RackOptions} options
 */
export function drawClaims(frame, { choices = [], onChoose, advise }) {
  const claims = CLAIM_ORDER.flatMap((kind) =>
    choices
      .filter((choice) => choice.kind === kind)
      .sort((a, b) => a.action.localeCompare(b.action)),
  );
  const buttons = claims.map((choice) =>
    button(
      {
        class: classes({
          claim: true,
          [choice.kind]: true,
          best: advise && choice === choices[0],
        }),
        "aria-label": choiceName(choice),
        "data-key": choice.action,
      },
      () => onChoose?.(choice),
      html("b", {}, choiceWords(choice)),
      choice.tiles.length > 0 &&
        tileRow(
          choice.kind === "chow" ? choice.tiles : [choice.tiles[0]],
          frame,
        ),
    ),
  );
  fill(part("claims"), ...buttons);
}
