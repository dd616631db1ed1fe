// The banner that says what went wrong.

import { part } from "./dom.js";

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function showError(error) {
  part("error-text").textContent = messageOf(error);
  part("error").hidden = false;
}

export function clearError() {
  part("error").hidden = true;
}
