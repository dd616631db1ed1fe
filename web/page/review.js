// Stepping through a finished hand, with all tiles open.

/** @import { Fault, Review, Step } from "./api.js" */

import { ask } from "./api.js";
import { clearTable, drawBoard } from "./board.js";
import { button, classes, control, fill, html, part } from "./dom.js";
import { clearError, messageOf, showError } from "./errors.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { drawCaption, ranking, signedEstimate } from "./panels.js";
import { playerName } from "./play.js";
import { drawRack } from "./rack.js";
import { RatingsPanel } from "./ratings.js";
import { faultWords, lossWords, saveRecord, uploadFile } from "./records.js";
import { resultCard } from "./result.js";
import { choiceName, choiceWords, tile } from "./tiles.js";

/**
 * The hand just played, or a file that the program holds.
 * @typedef {object} Source
 * @property {object} [record]
 * @property {{id: string, name: string, hands: number}} [file]
 */

export class ReviewScreen {
  /** @type {Review | undefined} */
  #review;
  /** @type {Fault | undefined} In place of a review, for a file's bad hand. */
  #fault;
  /** @type {Source} */
  #source = {};
  // Answers may come out of order, and only the latest request's is wanted.
  #requests = 0;
  #number = 1;
  #step = 0;
  #seat = 0;
  #onToggle;
  #ratings = new RatingsPanel();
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
    return this.#review !== undefined || this.#fault !== undefined;
  }

  /**
   * A request that fails leaves the screen as it was.
   * @param {Source} source
   * @param {number} number From 1.
   */
  async open(source, number = 1, step = 0, seat = 0) {
    const { file, record = {} } = source;
    const request = ++this.#requests;
    let answer;
    try {
      answer = await ask(
        "review",
        file ? { file: file.id, hand: number } : record,
      );
    } catch (error) {
      if (request !== this.#requests) return false;
      showError(file ? say("inFile", file.name, messageOf(error)) : error);
      this.draw();
      return false;
    }
    if (request !== this.#requests) return false;
    clearError();
    this.#review = "fault" in answer ? undefined : answer;
    this.#fault = "fault" in answer ? answer.fault : undefined;
    this.#source = source;
    this.#number = number;
    this.#seat = seat < (this.#review?.end.seats.length ?? Infinity) ? seat : 0;
    part("review").hidden = false;
    this.#onToggle(true);
    this.#goTo(step);
    return true;
  }

  /**
   * Opens its first sound hand, and says what is wrong with any others.
   * @param {File} chosen
   * @param {number} mostBytes
   */
  async openFile(chosen, mostBytes) {
    const request = ++this.#requests;
    try {
      const upload = await uploadFile(chosen, mostBytes);
      if (request !== this.#requests) return;
      const file = { id: upload.file, name: chosen.name, hands: upload.hands };
      const opened = await this.open({ file }, upload.first_sound);
      const loss = lossWords(file.name, upload);
      if (opened && loss) showError(loss);
    } catch (error) {
      if (request === this.#requests) showError(error);
    }
  }

  /** Returns to the hand that was open before a reload. */
  async resume() {
    const kept = recall("reviewing", "sessionStorage");
    if (!kept) return;
    const { source, number, step, seat } = JSON.parse(kept);
    await this.open(source, number, step, seat);
  }

  close() {
    ++this.#requests;
    this.#review = this.#fault = undefined;
    this.#ratings.show();
    remember("reviewing", undefined, "sessionStorage");
    part("review").hidden = true;
    this.#onToggle(false);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const marks = this.#mistakes();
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
    if (this.#review) this.#drawHand(this.#review);
    else if (this.#fault) this.#drawFault(this.#fault);
    else return;

    this.#ratings.show(this.#source.file, this.#review?.players);
    const hands = this.#source.file?.hands ?? 1;
    for (const id of ["stepper", "viewpoint-choice"])
      part(id).hidden = !this.#review;
    part("save-reviewed").hidden = !this.#review?.record;
    part("record-choice").hidden = hands === 1;
    part("record-count").textContent = say("recordCount", hands);
    this.#recordNumber.max = `${hands}`;
    this.#recordNumber.value = `${this.#number}`;
    remember(
      "reviewing",
      JSON.stringify({
        source: this.#source,
        number: this.#number,
        step: this.#step,
        seat: this.#seat,
      }),
      "sessionStorage",
    );
  }

  /** @param {Fault} fault */
  #drawFault(fault) {
    clearTable();
    fill(
      part("caption"),
      html("span", {}, say("review")),
      html("span", {}, this.#source.file?.name),
    );
    fill(
      part("result"),
      html(
        "p",
        { id: "fault", role: "alert" },
        faultWords(this.#number, fault),
      ),
    );
    fill(part("opinion"));
    fill(part("mistakes"));
  }

  /** @param {Review} review */
  #drawHand(review) {
    const { id, result, words } = review;
    const step = review.steps.at(this.#step);
    const frame = step?.frame ?? review.end;
    const seating = { viewpoint: this.#seat, nameOf: this.#nameOf, words };

    drawCaption(
      review,
      say("review"),
      this.#source.file?.name ?? false,
      typeof id === "string" && id,
    );
    drawBoard(frame, seating);
    drawRack(frame, this.#seat, {
      choices: step?.seat === this.#seat ? step.choices : [],
      advise: true,
    });
    fill(part("claims"));
    fill(part("result"), !step && result && resultCard(result, frame, seating));
    fill(
      part("opinion"),
      ...(step ? this.#opinion(step) : []),
      !step && !result && html("p", { class: "note" }, say("stopsEarly")),
    );
    this.#drawMistakes(review);

    this.#slider.max = `${review.steps.length}`;
    this.#slider.value = `${this.#step}`;
    part("step-count").textContent =
      `${this.#step + 1} / ${review.steps.length + 1}`;
    fill(
      this.#viewpoint,
      ...frame.seats.map((_, seat) =>
        html(
          "option",
          { value: seat },
          review.players?.[seat] || this.#nameOf(seat),
        ),
      ),
    );
    this.#viewpoint.value = `${this.#seat}`;
  }

  /** @param {number} seat */
  #nameOf = (seat) =>
    this.#source.file ? say("seat", seat) : playerName(seat);

  /** @param {number} step */
  #goTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#review?.steps.length ?? 0));
    this.draw();
  }

  /** The steps at which the seat in view went wrong. */
  #mistakes() {
    const steps = this.#review?.steps ?? [];
    return [...steps.keys()].filter(
      (at) => steps[at].seat === this.#seat && steps[at].mistake,
    );
  }

  /** @param {Step} step */
  #opinion({ seat, choices, frame, played, mistake }) {
    return [
      html("h2", {}, say("decides", this.#nameOf(seat))),
      ranking(choices, frame, { action: played, mistake }),
      !played && html("p", { class: "note" }, say("answerUnknown")),
    ];
  }

  /** @param {Review} review */
  #drawMistakes({ steps }) {
    // The costliest first. Without values they stay in the order of play.
    const marks = this.#mistakes().sort(
      (a, b) => (steps[b].lost ?? 0) - (steps[a].lost ?? 0),
    );
    const heading = steps.some(({ lost }) => lost !== undefined)
      ? "losses"
      : "disagreements";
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
      part("mistakes"),
      html(
        "h2",
        {},
        say(heading, this.#nameOf(this.#seat), marks.length, decisions),
      ),
      html("div", { class: "marks" }, ...buttons),
    );
  }
}
