// The engine gives its reasons in English. This puts them in the page's language.

import { inChinese, say } from "./language.js";

/** @type {[RegExp, string][]} The first that matches; its groups fill the words in. */
const REASONS = [
  [/^it is cut short or damaged|^it is damaged/, "damaged"],
  [/^it is cut short/, "cutShort"],
  [/^it is empty/, "empty"],
  [/^it unpacks to more than (\d+) times/, "unpacksTooFar"],
  [/it is not text in UTF-8/, "notText"],
  [/the seats are numbered from 1/, "seatsFrom1"],
  [/comes before the JSON/, "prefix"],
  [/not valid JSON/, "notJson"],
  [/^action (\d+): '(.*)' is illegal; seat (\d+)/, "illegal"],
  [/^action (\d+): /, "unreadableAction"],
  [/^actions: too few/, "tooFewActions"],
  [/^actions: too many/, "tooManyActions"],
  [/^event (\d+): /, "event"],
  [/needs a newer Zimo/, "newer"],
  [/^this table is closed/, "closed"],
  [/larger than the limit/, "tooLarge"],
  [/(\w+) cannot be '(.*)'; choose from (.*)/, "choice"],
  [/(\w+): must be a whole number from (\d+) to (\d+)/, "range"],
  [/(\w+): is missing/, "missing"],
  [/^rules: /, "rules"],
  [/^wall\b/, "wall"],
  [/^(\w+)[:[]/, "field"],
  [/^the program|^exec:/, "program"],
];

/** @param {string} reason */
export function sayReason(reason) {
  if (!inChinese()) return reason;
  for (const [pattern, name] of REASONS) {
    const found = pattern.exec(reason);
    if (found) return say(`reason.${name}`, ...found.slice(1));
  }
  return say("reason.other", reason);
}
