// How each player of a file compares with the bot, over all of its hands.

/** @import { Rating, Ratings } from "./api.js" */

import { ask } from "./api.js";
import { classes, fill, html, part } from "./dom.js";
import { messageOf } from "./errors.js";
import { say } from "./language.js";
import { percent, signedEstimate } from "./panels.js";

// Beside those of the hand in view. A server's log may name thousands.
const MOST_OTHER_PLAYERS = 100;

/**
 * @param {Rating} rating
 * @param {boolean} inView
 */
function ratingRow(rating, inView) {
  const { player, hands, decisions, agreements, mistakes, lost } = rating;
  const name = typeof player === "number" ? say("seat", player) : player;
  const cells = [
    `${hands}`,
    decisions > 0 && percent(agreements / decisions),
    `${mistakes}`,
    lost !== undefined && signedEstimate(-lost / hands),
  ];
  return html(
    "tr",
    { class: classes({ "in-view": inView }) },
    html("th", { scope: "row", title: name }, name),
    ...cells.map((text) => html("td", {}, text)),
  );
}

export class RatingsPanel {
  /** @type {{id: string, hands: number} | undefined} */
  #file;
  /** @type {Ratings | undefined} */
  #ratings;
  /** @type {unknown} */
  #error;
  /** @type {string[]} */
  #inView = [];

  /**
   * Starts on a file that is new to it. Without one, it stops and is empty.
   * @param {{id: string, hands: number}} [file]
   * @param {string[]} inView The players to put first.
   */
  show(file, inView = []) {
    this.#inView = inView;
    if (file?.id !== this.#file?.id) {
      this.#file = file;
      this.#ratings = this.#error = undefined;
      if (file) this.#rate(file);
    }
    this.#draw();
  }

  /** @param {{id: string}} file */
  async #rate(file) {
    while (this.#file === file && !this.#error && !this.#ratings?.done) {
      try {
        const ratings = await ask("rate", { file: file.id });
        if (this.#file === file) this.#ratings = ratings;
      } catch (error) {
        if (this.#file === file) this.#error = error;
      }
      this.#draw();
    }
  }

  #draw() {
    if (this.#error) {
      fill(
        part("ratings"),
        html("p", { class: "note" }, messageOf(this.#error)),
      );
      return;
    }
    if (!this.#file || !this.#ratings) {
      fill(part("ratings"));
      return;
    }
    const { done, hands_read, players } = this.#ratings;
    /** @param {Rating} rating */
    const isInView = ({ player }) =>
      typeof player === "string" && this.#inView.includes(player);
    const others = players.filter((rating) => !isInView(rating));
    const headings = ["player", "hands", "agreed", "mistakes", "lost"];
    fill(
      part("ratings"),
      html(
        "h2",
        {},
        done
          ? say("ratings")
          : say("ratingsSoFar", hands_read, this.#file.hands),
      ),
      html(
        "table",
        {},
        html(
          "tr",
          {},
          ...headings.map((name) =>
            html("th", { scope: "col" }, say(`rating.${name}`)),
          ),
        ),
        ...players.filter(isInView).map((rating) => ratingRow(rating, true)),
        ...others
          .slice(0, MOST_OTHER_PLAYERS)
          .map((rating) => ratingRow(rating, false)),
      ),
    );
  }
}
