// Says things in the chosen language.

import { recall, remember } from "./memory.js";
import { WORDS } from "./words.js";

let chinese = (recall("language") ?? navigator.language).startsWith("zh");

export function inChinese() {
  return chinese;
}

export function switchLanguage() {
  chinese = !chinese;
  remember("language", chinese ? "zh" : "en");
}

/**
 * @param {string} key
 * @param {(string | number)[]} values
 */
export function say(key, ...values) {
  const text = WORDS[key][Number(chinese)];
  return text.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * A name from the engine, which may be newer than this page's words.
 * @param {string} group
 * @param {string} name
 */
export function sayName(group, name, fallback = name) {
  const key = `${group}.${name}`;
  return Object.hasOwn(WORDS, key) ? say(key) : fallback;
}

/** Fills in the words of index.html. */
export function translatePage() {
  document.documentElement.lang = chinese ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.getAttribute("data-say") ?? "");
  }
  for (const node of document.querySelectorAll("[data-name]")) {
    const name = say(node.getAttribute("data-name") ?? "");
    node.setAttribute("aria-label", name);
    node.setAttribute("title", name);
  }
}

/**
 * @param {number} number
 * @param {string} unit "fan", "zui", "points" or "times".
 */
export function amount(number, unit) {
  return say(
    unit === "points" && number === 1 ? "onePoint" : `unit.${unit}`,
    number,
  );
}

/** @param {number | null} points Null if they are not known. */
export function signed(points) {
  if (points === null) return "?";
  if (points === 0) return "0";
  return `${points > 0 ? "+" : "−"}${Math.abs(points)}`;
}

/**
 * For a narrow place: 12,000 is "+12K".
 * @param {number | null} points
 */
export function shortSigned(points) {
  if (points === null || Math.abs(points) < 10_000) return signed(points);
  return new Intl.NumberFormat(chinese ? "zh" : "en", {
    notation: "compact",
    signDisplay: "always",
  })
    .format(points)
    .replace("-", "−");
}
