// Records as files.

/** @import { HandRecord } from "./api.js" */

import { html } from "./dom.js";

/**
 * @param {HandRecord} record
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
 * The text of each record in JSON Lines, in a JSON array, or alone in an
 * indented file.
 * @param {File} file
 * @returns {Promise<string[]>}
 */
export async function readRecords(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell redirects output as UTF-16, with a byte-order mark.
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  try {
    return [JSON.parse(text)].flat().map((record) => JSON.stringify(record));
  } catch {
    return text.split(/[\r\n]/).filter((line) => !/^\s*($|#|\/\/)/.test(line));
  }
}
