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

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {unknown} value A record has actions, and a server's log events. */
function isHand(value) {
  return Object.keys(value ?? {}).some((key) =>
    /^(actions|events)$/i.test(key),
  );
}

/**
 * The outermost objects of an array or of indented JSON, even if it is cut
 * short, each with the line that it starts on.
 * @param {string} text
 */
function objectsIn(text) {
  const objects = [];
  let [depth, start, line, startLine] = [0, 0, 1, 1];
  for (const { 0: token, index } of text.matchAll(
    /"(?:[^"\\\n]|\\.)*"|[{}\n]/g,
  )) {
    if (token === "\n") ++line;
    if (token === "{" && depth++ === 0) [start, startLine] = [index, line];
    if (token === "}" && depth > 0 && --depth === 0)
      objects.push({ text: text.slice(start, index + 1), line: startLine });
  }
  if (depth > 0) objects.push({ text: text.slice(start), line: startLine });
  return objects;
}

/** @param {File} file */
async function readText(file) {
  const stream = file.name.toLowerCase().endsWith(".gz")
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  // PowerShell redirects output as UTF-16, with a byte-order mark.
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/**
 * The text of each hand in JSON Lines, in a JSON array or in an indented file,
 * and the lines at which something else stands.
 * @param {File} file
 */
export async function readRecords(file) {
  const text = await readText(file).catch(() => "");
  const lines = text
    .split("\n")
    .map((line, at) => ({ text: line, line: at + 1 }))
    .filter((entry) => !/^\s*($|#|\/\/)/.test(entry.text));
  const byLine =
    !/^\s*\[/.test(text) && lines.some((entry) => isHand(parsed(entry.text)));
  const records = [];
  const damaged = [];
  for (const entry of byLine ? lines : objectsIn(text)) {
    const hand = parsed(entry.text);
    if (isHand(hand)) records.push(byLine ? entry.text : JSON.stringify(hand));
    else damaged.push(entry.line);
  }
  return { records, damaged };
}
