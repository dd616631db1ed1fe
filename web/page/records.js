// Records as files.

/** @import { Fault, Upload } from "./api.js" */

import { ask } from "./api.js";
import { html } from "./dom.js";
import { messageOf } from "./errors.js";
import { say } from "./language.js";
import { sayReason } from "./reasons.js";

/**
 * @param {object} record
 * @param {string} preset
 */
export function saveRecord(record, preset) {
  const file = new Blob([`${JSON.stringify(record)}\n`], {
    type: "application/jsonl",
  });
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${preset}-${time}.jsonl` }).click();
  URL.revokeObjectURL(href);
}

/**
 * Hands a file to the program, which alone unpacks, decodes and referees it.
 * @param {File} file
 * @param {number} mostBytes
 */
export async function uploadFile(file, mostBytes) {
  try {
    if (file.size > mostBytes)
      throw new Error(say("fileTooLarge", mostBytes / 2 ** 20));
    return await ask("upload", file);
  } catch (cause) {
    throw new Error(say("inFile", file.name, messageOf(cause)), { cause });
  }
}

/**
 * @param {number} hand From 1.
 * @param {Fault} fault
 */
export function faultWords(hand, { line, why }) {
  return say("badHand", hand, line, sayReason(why));
}

/**
 * What could not be opened, in words; nothing if the whole file is sound.
 * @param {string} name
 * @param {Upload} upload
 */
export function lossWords(name, { hands, sound, damage, first_fault: fault }) {
  if (!damage && !fault) return undefined;
  const sentences = [
    damage && say("damagedFile", sayReason(damage)),
    say("handsOpened", sound),
    fault && say("handsLeftOut", hands - sound),
    fault && faultWords(fault.hand, fault),
  ];
  return say("inFile", name, sentences.filter(Boolean).join(say("space")));
}
