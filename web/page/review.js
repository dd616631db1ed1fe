// Stepping through a finished hand, with all tiles open.

/** @import { Review, Step } from "./api.js" */

import { ask } from "./api.js";
import { drawBoard } from "./board.js";
import { button, classes, control, fill, html, part } from "./dom.js";
import { clearError, messageOf, showError } from "./errors.js";
import { say } from "./language.js";
import { recall, recallFile, remember, rememberFile } from "./memory.js";
import { drawCaption, ranking, signedEstimate } from "./panels.js";
import { playerName } from "./play.js";
import { drawRack } from "./rack.js";
import { saveRecord } from "./records.js";
import { resultCard } from "./result.js";
import { choiceName, choiceWords, tile } from "./tiles.js";

/**
 * @typedef {object} Source
 * @property {string[]} records As text.
 * @property {string} [file] Absent for the hand just played.
 * @property {string} [key] Where the whole file is remembered.
 */

export class ReviewScreen {
  /** @type {Review | undefined} */
  #review;
  /** @type {Source} */
  #source = { records: [] };
  #number = 1;
  #step = 0;
  #seat = 0;
  #onToggle;
  #slider = control("step", HTMLInputElement);
  #viewpoint = control("viewpoint", HTMLSelectElement);
  #recordNumber = control("record-number", HTMLInputElement);

  /** @param {(open: boolean) => void} onToggle */
  constructor(onToggle) {
    this.#onToggle = onToggle;
    const clicks = {
      "first-step": () => this.#goTo(0),
      "previous-step": () => this.#goTo(this.#step - 1),
      "next-step": () => this.#goTo(this.#step + 1),
      "last-step": () => this.#goTo(Infinity),
      "leave-review": () => this.close(),
      "save-reviewed": () =>
        this.#review?.record &&
        saveRecord(this.#review.record, this.#review.preset),
    };
    for (const [id, onClick] of Object.entries(clicks))
      part(id).addEventListener("click", onClick);
    this.#slider.addEventListener("input", () =>
      this.#goTo(this.#slider.valueAsNumber),
    );
    this.#viewpoint.addEventListener("change", () => {
      this.#seat = Number(this.#viewpoint.value);
      this.draw();
    });
    this.#recordNumber.addEventListener("change", () => {
      if (this.#recordNumber.reportValidity())
        this.open(
          this.#source,
          this.#recordNumber.valueAsNumber || 1,
          0,
          this.#seat,
        );
    });
  }

  get isOpen() {
    return this.#review !== undefined;
  }

  /**
   * A record that is refused leaves the screen as it was.
   * @param {Source} source
   * @param {number} number From 1.
   */
  async open(source, number = 1, step = 0, seat = 0) {
    try {
      this.#review = await ask("review", source.records[number - 1]);
    } catch (error) {
      showError(
        source.file
          ? say("inFile", source.file, number, messageOf(error))
          : error,
      );
      return false;
    }
    clearError();
    this.#source = source;
    this.#number = number;
    this.#seat = seat < this.#review.end.seats.length ? seat : 0;
    part("review").hidden = false;
    this.#onToggle(true);
    this.#goTo(step);
    return true;
  }

  /**
   * @param {string} file
   * @param {string[]} records
   */
  async openFile(file, records) {
    return this.open({ records, file, key: await rememberFile(records) });
  }

  /** Returns to the hand that was open before a reload. */
  async resume() {
    const kept = recall("review", "sessionStorage");
    if (!kept) return;
    const { source, number, step, seat } = JSON.parse(kept);
    const records = source.key && (await recallFile(source.key));
    if (records) await this.open({ ...source, records }, number, step, seat);
    else await this.open({ ...source, key: undefined }, 1, step, seat);
  }

  close() {
    this.#review = undefined;
    remember("review", undefined, "sessionStorage");
    part("review").hidden = true;
    this.#onToggle(false);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const marks = this.#disagreements();
    const step = {
      ArrowLeft: this.#step - 1,
      ArrowRight: this.#step + 1,
      Home: 0,
      End: Infinity,
      ArrowUp: marks.findLast((at) => at < this.#step),
      ArrowDown: marks.find((at) => at > this.#step),
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.#goTo(step);
  }

  draw() {
    const review = this.#review;
    if (!review) return;
    const { file, records, key } = this.#source;
    const step = review.steps.at(this.#step);
    const frame = step?.frame ?? review.end;
    const seating = { viewpoint: this.#seat, nameOf: this.#nameOf };

    drawCaption(
      review,
      say("review"),
      file ?? false,
      typeof review.id === "string" && review.id,
    );
    drawBoard(frame, seating);
    drawRack(frame, this.#seat, {
      choices: step?.seat === this.#seat ? step.choices : [],
      advise: true,
    });
    fill(part("claims"));
    // A log that stops early has no result, and makes no record.
    const { record } = review;
    fill(
      part("result"),
      !step &&
        record !== null &&
        resultCard(record, review.win_notes ?? [], frame, seating),
    );
    part("save-reviewed").hidden = record === null;
    fill(part("opinion"), ...(step ? this.#opinion(step) : []));
    this.#drawDisagreements(review);

    this.#slider.max = `${review.steps.length}`;
    this.#slider.value = `${this.#step}`;
    part("step-count").textContent =
      `${this.#step + 1} / ${review.steps.length + 1}`;
    fill(
      this.#viewpoint,
      ...frame.seats.map((_, seat) =>
        html("option", { value: seat }, this.#nameOf(seat)),
      ),
    );
    this.#viewpoint.value = `${this.#seat}`;
    part("record-choice").hidden = records.length === 1;
    part("record-count").textContent = say("recordCount", records.length);
    this.#recordNumber.max = `${records.length}`;
    this.#recordNumber.value = `${this.#number}`;

    // This record is kept here too, in case the whole file could not be.
    const source = { file, key, records: [records[this.#number - 1]] };
    remember(
      "review",
      JSON.stringify({
        source,
        number: this.#number,
        step: this.#step,
        seat: this.#seat,
      }),
      "sessionStorage",
    );
  }

  /** @param {number} seat */
  #nameOf = (seat) =>
    this.#source.file ? say("seat", seat) : playerName(seat);

  /** @param {number} step */
  #goTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#review?.steps.length ?? 0));
    this.draw();
  }

  /** The steps at which the seat in view differed from the bot. */
  #disagreements() {
    const steps = this.#review?.steps ?? [];
    return [...steps.keys()].filter(
      (at) => steps[at].seat === this.#seat && steps[at].disagrees,
    );
  }

  /** @param {Step} step */
  #opinion({ seat, choices, frame, played, disagrees }) {
    return [
      html("h2", {}, say("decides", this.#nameOf(seat))),
      ranking(choices, frame, { action: played, disagrees }),
    ];
  }

  /** @param {Review} review */
  #drawDisagreements({ steps }) {
    // The costliest first. Without values they stay in the order of play.
    const marks = this.#disagreements().sort(
      (a, b) => (steps[b].lost ?? 0) - (steps[a].lost ?? 0),
    );
    const decisions = steps.filter(({ seat }) => seat === this.#seat).length;
    const buttons = marks.flatMap((at) => {
      const { choices, played, frame, lost } = steps[at];
      return choices
        .filter(({ action }) => action === played)
        .map((choice) =>
          button(
            {
              class: classes({ mark: true, current: at === this.#step }),
              "aria-label": say("goToStep", at + 1, choiceName(choice)),
              "data-key": at,
            },
            () => this.#goTo(at),
            choice.kind === "discard"
              ? tile(choice.tiles[0], frame)
              : choiceWords(choice),
            lost !== undefined && html("small", {}, signedEstimate(-lost)),
          ),
        );
    });
    fill(
      part("disagreements"),
      html(
        "h2",
        {},
        say("disagreements", this.#nameOf(this.#seat), marks.length, decisions),
      ),
      html("div", { class: "marks" }, ...buttons),
    );
  }
}
