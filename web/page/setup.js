// The dialog that chooses a preset, its options and the bots' level.

/** @import { Option, Setup } from "./api.js" */

import { control, fill, html, part } from "./dom.js";
import { messageOf } from "./errors.js";
import { inChinese, say, sayName } from "./language.js";
import { recall, remember } from "./memory.js";

// Stands for rules that no preset string can say.
const CUSTOM = "";

export class SetupDialog {
  #dialog = control("setup", HTMLDialogElement);
  #level = control("level", HTMLSelectElement);
  #setup;
  #preset;
  #firstLevel;
  #sitting = false; // A table has been asked for, and has not come yet.
  /** @type {Record<string, Record<string, string>>} By preset, then by name. */
  #chosen = {};

  /**
   * @param {Setup} setup
   * @param {(request: {rules?: string, level: number}) => Promise<void>} onSit
   */
  constructor(setup, onSit) {
    const { start } = setup;
    this.#setup = setup;
    this.#preset = start.custom ? CUSTOM : start.preset;
    for (const { name } of setup.presets) this.#chosen[name] = {};
    this.#chosen[this.#preset] = { ...start.options };
    // The last choice holds until the program is started with other rules.
    const offered = JSON.stringify(start);
    const last = JSON.parse(recall("setup") ?? "{}");
    if (last.offered === offered) {
      this.#preset = last.preset;
      Object.assign(this.#chosen, last.chosen);
    }
    this.#firstLevel = last.level ?? `${setup.top_level}`;

    part("setup-cancel").addEventListener("click", () => this.#dialog.close());
    part("setup-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#sitting) return;
      this.#sitting = true;
      try {
        await onSit({ rules: this.#rules(), level: Number(this.#level.value) });
        remember(
          "setup",
          JSON.stringify({
            offered,
            preset: this.#preset,
            chosen: this.#chosen,
            level: this.#level.value,
          }),
        );
        this.#dialog.close();
      } catch (error) {
        part("setup-error").textContent = messageOf(error);
      }
      this.#sitting = false;
    });
  }

  open() {
    fill(part("setup-error"));
    this.draw();
    this.#dialog.showModal();
  }

  draw() {
    const { presets, start, top_level: top } = this.#setup;
    fill(
      part("presets"),
      start.custom &&
        this.#card(CUSTOM, say("customRules"), say("customSummary")),
      ...presets.map(({ name, summary }) =>
        this.#card(
          name,
          sayName("preset", name),
          sayName("summary", name, summary),
        ),
      ),
    );
    this.#drawOptions();

    const level = this.#level.value || this.#firstLevel;
    const levels = Array.from({ length: top }, (_, at) => at + 1).map(
      (value) => {
        const end = { 1: "weakest", [top]: "strongest" }[value];
        return html("option", { value }, end ? say(end, value) : `${value}`);
      },
    );
    fill(this.#level, ...levels);
    this.#level.value = level;
  }

  #rules() {
    if (this.#preset === CUSTOM) return undefined;
    const options = Object.entries(this.#chosen[this.#preset]);
    return `${this.#preset}:${options.map((pair) => pair.join("=")).join(",")}`;
  }

  /**
   * @param {string} value
   * @param {string} title
   * @param {string} summary
   */
  #card(value, title, summary) {
    const radio = html("input", {
      type: "radio",
      name: "preset",
      value,
      checked: value === this.#preset,
    });
    radio.addEventListener("change", () => {
      this.#preset = value;
      this.#drawOptions();
    });
    return html(
      "label",
      {},
      radio,
      html("b", {}, title),
      html("small", {}, summary),
    );
  }

  #drawOptions() {
    const preset = this.#setup.presets.find(
      ({ name }) => name === this.#preset,
    );
    const agent = preset?.agent ?? this.#setup.agent;
    part("level-name").textContent = say("botLevel", agent);
    const rows = (preset?.options ?? []).map((option) =>
      html(
        "label",
        {
          title: inChinese()
            ? sayName("meaning", option.name, "")
            : option.meaning,
        },
        html("span", {}, sayName("option", option.name)),
        this.#field(option),
      ),
    );
    fill(part("options"), ...rows);
  }

  /** @param {Option} option */
  #field({ name, values, default: usual }) {
    const chosen = this.#chosen[this.#preset];
    const current = chosen[name] ?? usual;
    if (values.includes("true")) {
      const box = html("input", {
        name,
        type: "checkbox",
        role: "switch",
        checked: current === "true",
      });
      box.addEventListener("change", () => (chosen[name] = `${box.checked}`));
      return box;
    }
    const choices = values.map((value) =>
      html(
        "option",
        { value, selected: value === current },
        sayName("value", value),
      ),
    );
    const field =
      choices.length > 0
        ? html("select", { name }, ...choices)
        : html("input", {
            name,
            type: "number",
            required: true,
            value: current,
          });
    field.addEventListener("change", () => (chosen[name] = field.value));
    return field;
  }
}
