// Sitting at the table: shows each frame in turn, then takes the person's choice.

/** @import { Choice, Frame, HandRecord, Table, Waits } from "./api.js" */

import { ask } from "./api.js";
import { clearTable, drawBoard } from "./board.js";
import { button, control, fill, html, part } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { drawCaption, ranking, waitList } from "./panels.js";
import { drawClaims, drawRack } from "./rack.js";
import { saveRecord } from "./records.js";
import { resultCard } from "./result.js";
import { tileName } from "./tiles.js";

const PLAYER = 0;
const ADVICE_ROWS = 4;
/** @type {Record<string, number>} */
const FRAME_MS = { relaxed: 450, quick: 150, instant: 0 };
/** @type {Record<string, string>} */
const CLAIM_KEYS = {
  w: "win",
  k: "kong",
  p: "pung",
  c: "chow",
  v: "void",
  r: "ready",
  x: "pass",
};

/** @param {number} seat */
export function playerName(seat) {
  return seat === PLAYER ? say("you") : say("bot", seat);
}

/**
 * The meld or the win that `frame` has and `before` lacks.
 * @param {Frame | undefined} before
 * @param {Frame} frame
 */
function callBetween(before, frame) {
  for (const [seat, side] of before?.seats.entries() ?? []) {
    const meld = frame.seats[seat].melds.find(
      ({ kind }, at) => kind !== side.melds[at]?.kind,
    );
    if (meld) return { seat, kind: meld.kind };
    const { state, won_on: tiles = [] } = frame.seats[seat];
    if (frame.seats[seat].declared && !side.declared)
      return { seat, kind: "ready" };
    if (
      (state !== side.state && state !== "broke") ||
      tiles.length !== (side.won_on?.length ?? 0)
    )
      return { seat, kind: "win" };
  }
  return undefined;
}

/**
 * A switch that keeps its place over a reload.
 * @param {string} id
 * @param {() => void} onChange
 */
function keptSwitch(id, onChange) {
  const box = control(id, HTMLInputElement);
  box.checked = recall(id) === "true";
  box.addEventListener("change", () => {
    remember(id, `${box.checked}`);
    onChange();
  });
  return box;
}

export class PlayScreen {
  /** @type {Table | undefined} */
  #table;
  #shown = 0;
  /** @type {{seat: number, kind: string} | undefined} */
  #call;
  /** @type {Waits | undefined} While the bots play. */
  #waitsMeanwhile;
  /** @type {number | undefined} */
  #raised;
  #timer = 0;
  #asking = false;
  #visible = true;
  #input = "mouse";
  #onReview;
  #showWaits = keptSwitch("show-waits", () => this.draw());
  #showAdvice = keptSwitch("show-advice", () => this.draw());
  #takeOver = control("take-over", HTMLInputElement);
  #pace = control("pace", HTMLSelectElement);

  /** @param {(record: HandRecord) => void} onReview */
  constructor(onReview) {
    this.#onReview = onReview;
    this.#pace.value = recall("pace") ?? "relaxed";
    this.#pace.addEventListener("change", () =>
      remember("pace", this.#pace.value),
    );
    addEventListener(
      "pointerdown",
      (event) => (this.#input = event.pointerType),
    );
    addEventListener("keydown", () => (this.#input = "keyboard"), true);
    this.#takeOver.addEventListener("change", () => {
      this.#setTakeOver(this.#takeOver.checked);
      this.draw();
    });
  }

  get tableId() {
    return this.#table?.table;
  }

  /**
   * @param {Table} table
   * @param {{resumed?: boolean}} how A resumed table skips what was seen.
   */
  sit(table, { resumed } = {}) {
    // A tab keeps its own table, and a new tab starts at the latest.
    remember("table", table.table, "sessionStorage");
    remember("table", table.table);
    this.#table = table;
    this.#setTakeOver(recall("taken-over", "sessionStorage") === table.table);
    this.#shown = resumed ? table.frames.length - 1 : 0;
    this.#call = this.#raised = this.#waitsMeanwhile = undefined;
  }

  /** @param {boolean} visible A hidden table waits. */
  setVisible(visible) {
    this.#visible = visible;
    part("help").hidden = !visible;
    this.draw();
  }

  draw() {
    clearTimeout(this.#timer);
    const table = this.#table;
    if (!this.#visible) return;
    if (!table) return clearTable();
    if (this.#pace.value === "instant") this.#shown = table.frames.length - 1;
    const frame = table.frames[this.#shown];
    const present = this.#shown === table.frames.length - 1;
    const seating = {
      viewpoint: PLAYER,
      nameOf: playerName,
      totals: table.totals,
      words: table.words,
    };
    const choices = this.#choices();
    const known = choices.length > 0 ? table.waits : this.#waitsMeanwhile;
    const record = present && !this.#asking ? table.record : undefined;
    const waits = this.#showWaits.checked && !record ? known : undefined;
    const advise = this.#showAdvice.checked && choices.length > 0;
    const onChoose = this.#choose.bind(this);

    drawCaption(
      table,
      say("handOf", table.hand, table.hands_per_match),
      say("level", table.level),
    );
    drawBoard(frame, seating, this.#call);
    drawRack(frame, PLAYER, {
      choices,
      onChoose,
      advise,
      waits,
      raised: this.#raised,
    });
    drawClaims(frame, { choices, onChoose, advise });
    fill(
      part("result"),
      record &&
        table.result &&
        resultCard(table.result, frame, seating, this.#footer(table, record)),
    );
    fill(
      part("waits"),
      ...(waits
        ? [html("h2", {}, say("waits")), ...waitList(waits, frame, table.words)]
        : []),
    );
    fill(
      part("advice"),
      ...(advise
        ? [
            html("h2", {}, say("advice")),
            ranking(choices.slice(0, ADVICE_ROWS), frame),
          ]
        : []),
    );
    part("prompt").textContent = record
      ? say("handOver")
      : this.#prompt(frame, choices);
    if (this.#input === "keyboard") this.#focusDefault();

    const pause = FRAME_MS[this.#pace.value] * (this.#call ? 2 : 1);
    if (!present) {
      this.#timer = setTimeout(() => this.#show(table, this.#shown + 1), pause);
    } else if (this.#takeOver.checked && choices.length > 0) {
      // The bot may pass up a win for more points, but its owner would not.
      const choice = choices.find(({ kind }) => kind === "win") ?? choices[0];
      this.#timer = setTimeout(() => this.#play(choice), 2 * pause);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    // A key that is held down must not play turn after turn.
    if (event.repeat && !/^(Arrow|Tab|Page)/.test(event.key))
      return event.preventDefault();
    if (event.key.toLowerCase() === "n")
      return document.getElementById("next-hand")?.click();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const kind = CLAIM_KEYS[event.key.toLowerCase()];
    const claims = this.#choices().filter((choice) => choice.kind === kind);
    if (claims.length === 1) return this.#play(claims[0]);
    if (!step && claims.length === 0) return;

    // Where there are several chows or kongs, the key goes from one to the next.
    const selector = step ? "button:enabled" : `.claim.${kind}`;
    const targets = [...part("felt").querySelectorAll(selector)];
    const at = targets.findIndex((node) => node === document.activeElement);
    const next = targets.at(
      at < 0 && step === -1 ? -1 : (at + (step ?? 1)) % targets.length,
    );
    if (next instanceof HTMLElement) next.focus();
    event.preventDefault();
  }

  /**
   * The switch is kept as the table that it was turned on at, and in this tab
   * alone, so that a reload can never give another table to the bot.
   * @param {boolean} on
   */
  #setTakeOver(on) {
    this.#takeOver.checked = on;
    remember("taken-over", on ? this.tableId : undefined, "sessionStorage");
  }

  /** What the person can do at this moment. */
  #choices() {
    const table = this.#table;
    const present = table && this.#shown === table.frames.length - 1;
    return present && !this.#asking ? (table.choices ?? []) : [];
  }

  /**
   * @param {Frame} frame
   * @param {Choice[]} choices
   */
  #prompt({ offer, seats, exchange_to: steps }, choices) {
    if (this.#takeOver.checked) return say("takenOver");
    if (choices.length === 0) return say("botsPlay");
    if (offer) {
      return say(
        offer.robbing ? "yourRobbery" : "yourClaim",
        playerName(offer.seat),
        tileName(offer.tile),
      );
    }
    if (this.#raised !== undefined) return say("tapAgain");
    if (steps)
      return say("yourGift", playerName((PLAYER + steps) % seats.length));
    if (choices[0].kind === "void") return say("yourVoid");
    if (seats[PLAYER].declared === "declaring")
      return say("yourDeclaringDiscard");
    if (
      choices.every(({ kind }) => ["ready", "pass"].includes(kind)) &&
      choices.length > 1
    )
      return say("yourReady");
    return say(
      choices.some(({ kind }) => kind === "win") ? "yourWin" : "yourDiscard",
    );
  }

  #focusDefault() {
    if (document.activeElement !== document.body) return;
    // A win comes first, so that a hasty Enter cannot throw it away. Next hand
    // is not here, so that one cannot skip the result.
    for (const selector of [
      ".claim.win",
      ".slot:enabled:last-child",
      ".claim.pass",
    ]) {
      const node = part("felt").querySelector(selector);
      if (node instanceof HTMLElement)
        return node.focus({ preventScroll: true });
    }
  }

  /**
   * @param {Table} table
   * @param {HandRecord} record
   */
  #footer(table, record) {
    const last = table.hand === table.hands_per_match;
    const totals = record.scores.map(
      (score, seat) => table.totals[seat] + score,
    );
    const leaders = [...totals.keys()].filter(
      (seat) => totals[seat] === Math.max(...totals),
    );
    const outlook = last
      ? say("matchOver", leaders.map(playerName).join(say("comma")))
      : say("nextDealer", playerName(record.next_dealer));
    return html(
      "footer",
      { class: "buttons" },
      html("p", {}, outlook),
      button(
        { id: "save-hand" },
        () => saveRecord(record, table.preset),
        say("save"),
      ),
      button(
        { id: "review-hand" },
        () => this.#onReview(record),
        say("review"),
      ),
      button(
        { id: "next-hand", class: "primary", "aria-keyshortcuts": "N" },
        () => this.#send("next"),
        say(last ? "newMatch" : "nextHand"),
      ),
    );
  }

  /**
   * @param {Table} table
   * @param {number} index
   */
  #show(table, index) {
    this.#call = callBetween(
      this.#table?.frames[this.#shown],
      table.frames[index],
    );
    this.#table = table;
    this.#shown = index;
    this.draw();
  }

  /**
   * @param {Choice} choice
   * @param {number} [slot]
   */
  #choose(choice, slot) {
    // A finger easily hits the wrong tile, so its first tap only raises one.
    if (
      this.#input === "touch" &&
      slot !== undefined &&
      slot !== this.#raised
    ) {
      this.#raised = slot;
      this.draw();
    } else {
      this.#play(choice);
    }
  }

  /** @param {Choice} choice */
  #play({ action, kind, tiles }) {
    const waits = this.#table?.waits;
    const now =
      kind === "discard"
        ? waits?.after[tiles[0]]
        : kind === "pass" && waits?.now;
    this.#waitsMeanwhile =
      now && now.length > 0 ? { shanten: 0, now, after: {} } : undefined;
    this.#send("play", action);
  }

  /**
   * @param {"play" | "next"} call
   * @param {string} [action]
   */
  async #send(call, action) {
    const table = this.#table;
    if (!table || this.#asking) return;
    this.#asking = true;
    this.#raised = this.#call = undefined;
    this.draw();
    try {
      const answer = await ask(call, {
        table: table.table,
        move: table.move,
        action,
      });
      clearError();
      // The person may have left for a new table meanwhile.
      if (this.#table === table && call === "next") this.sit(answer);
      else if (this.#table === table) this.#show(answer, 0);
    } catch (error) {
      showError(error);
      if (this.#table === table) this.#setTakeOver(false);
    }
    this.#asking = false;
    this.draw();
  }
}
