// A working in words, each step with its operation and its unit:
// "Total 3 fan → Value 2³ = 8 pts → Birds hit (1) +1 = 9 pts".

/** @import { WorkingStep } from "./api.js" */
/** @import { Seating } from "./board.js" */

import { amount, inChinese, say, sayName } from "./language.js";

/** @param {number} number */
function superscript(number) {
  return `${number}`.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}

/**
 * What a step does to the figure before it; nothing if it only states one.
 * @param {WorkingStep} step
 */
function operation({ times, plus, count, each, doublings, result }) {
  if (doublings !== undefined) return `2${superscript(doublings)}`;
  if (each !== undefined)
    return `${plus === result ? "" : "+"}${count}×${each}`;
  if (times !== undefined) return `×${times}`;
  if (plus !== undefined) return plus < 0 ? `−${-plus}` : `+${plus}`;
  return undefined;
}

/**
 * @param {WorkingStep} step
 * @param {Seating} seating
 */
function stepWords(step, { nameOf, words }) {
  const plain = step.step.replaceAll("_", " ");
  const own = step.label && (inChinese() ? step.label : plain);
  if (step.seat !== undefined) {
    const liable = say("liableFor", nameOf(step.seat));
    return own ? say("named", own, liable) : liable;
  }
  const name =
    own ??
    (step.step === "hits"
      ? say(`hitStep.${words.bonus}`, step.count ?? "?")
      : sayName("step", step.step, plain));
  if (step.result === null) return name;
  const done = operation(step);
  // A settlement starts from a count of tiles or kongs, which has no unit.
  if (step.count !== undefined && !done) return `${name} ×${step.count}`;
  return `${name} ${done ? `${done} = ` : ""}${amount(step.result, step.unit)}`;
}

/**
 * @param {WorkingStep[]} working
 * @param {Seating} seating
 */
export function workingWords(working, seating) {
  return working.map((step) => stepWords(step, seating)).join(" → ");
}
