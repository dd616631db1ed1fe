// Starts the page, and moves between the table, the review and the setup dialog.

import { ask } from "./api.js";
import { control, part } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { switchLanguage, translatePage } from "./language.js";
import { recall } from "./memory.js";
import { PlayScreen } from "./play.js";
import { ReviewScreen } from "./review.js";
import { SetupDialog } from "./setup.js";
import { faceSheet } from "./tile_faces.js";

const FIELDS = "select, input:not([type=checkbox])";

/**
 * @param {ReviewScreen} review
 * @param {number} mostBytes
 */
function offerRecordFiles(review, mostBytes) {
  const picker = control("record-file", HTMLInputElement);
  part("open-record").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) review.openFile(file, mostBytes);
    // So that the same file can be chosen again.
    picker.value = "";
  });
}

/**
 * The page can change before a double click's second half, which would then
 * press whatever has come under the pointer, such as the next turn's tile. Only
 * a tap on a raised tile is meant to come second.
 */
function ignoreStrayClicks() {
  /** @type {Element | null} */
  let pressed = null;
  addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element)) return;
      const node = event.target.closest("button, label, summary");
      if (event.detail <= 1) pressed = node;
      if (node === pressed || node?.matches(".raised")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}

/**
 * Whether a key is meant for the browser, a dialog or a field. The left and
 * right arrows are always the table's.
 * @param {KeyboardEvent} event
 */
function isTaken({ altKey, ctrlKey, metaKey, key, target }) {
  if (altKey || ctrlKey || metaKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  return target.matches(FIELDS) && !["ArrowLeft", "ArrowRight"].includes(key);
}

/** A field that has been set gives the keys back, unless the arrows are setting it. */
function releaseFields() {
  let stepping = false;
  addEventListener("pointerdown", () => (stepping = false));
  addEventListener(
    "keydown",
    ({ key }) => (stepping = ["ArrowUp", "ArrowDown"].includes(key)),
  );
  for (const id of ["help", "review"]) {
    part(id).addEventListener("change", ({ target }) => {
      if (!stepping && target instanceof HTMLElement && target.matches(FIELDS))
        target.blur();
    });
  }
}

async function start() {
  document.body.append(faceSheet());
  translatePage();
  part("error-close").addEventListener("click", clearError);

  const table = recall("table", "sessionStorage") ?? recall("table");
  const setup = await ask("setup", { table });
  /** @type {PlayScreen} */
  const play = new PlayScreen((record) => review.open({ record }));
  const review = new ReviewScreen((open) => {
    play.setVisible(!open);
    if (!open && !play.tableId) dialog.open();
  });
  const dialog = new SetupDialog(setup, async (request) => {
    play.sit(await ask("open", request));
    clearError();
    review.close();
  });

  // A dialog gives the focus back to the button that opened it, and Enter
  // would then open it again.
  part("setup").addEventListener("close", () => {
    part("new-table").blur();
    play.draw();
  });
  offerRecordFiles(review, setup.most_upload_bytes);
  ignoreStrayClicks();
  releaseFields();
  part("new-table").addEventListener("click", () => dialog.open());
  for (const id of ["language", "setup-language"]) {
    part(id).addEventListener("click", () => {
      switchLanguage();
      translatePage();
      for (const screen of [play, review, dialog]) screen.draw();
    });
  }
  addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const { target } = event;
    if (target instanceof HTMLElement && target.matches(FIELDS)) target.blur();
    (review.isOpen ? review : play).onKey(event);
  });

  if (setup.table_is_open)
    play.sit(await ask("table", { table }), { resumed: true });
  await review.resume();
  if (!review.isOpen) review.close();
}

start().catch(showError);
