// Starts the page, and moves between the table, the review and the setup dialog.

import { ask } from "./api.js";
import { control, part } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { say, switchLanguage, translatePage } from "./language.js";
import { recall } from "./memory.js";
import { PlayScreen } from "./play.js";
import { readRecords } from "./records.js";
import { ReviewScreen } from "./review.js";
import { SetupDialog } from "./setup.js";
import { faceSheet } from "./tile_faces.js";

/** @param {ReviewScreen} review */
function offerRecordFiles(review) {
  const picker = control("record-file", HTMLInputElement);
  part("open-record").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      const records = await readRecords(file);
      if (records.length === 0) throw new Error(say("emptyFile", file.name));
      await review.open({ records, file: file.name });
    } catch (error) {
      showError(error);
    }
    // So that the same file can be chosen again.
    picker.value = "";
  });
}

/**
 * Whether a key is meant for the browser, a dialog or a field.
 * @param {KeyboardEvent} event
 */
function isTaken({ altKey, ctrlKey, metaKey, target }) {
  const fields = "dialog, select, input:not([type=checkbox])";
  return (
    altKey ||
    ctrlKey ||
    metaKey ||
    (target instanceof Element && target.closest(fields) !== null)
  );
}

async function start() {
  document.body.append(faceSheet());
  translatePage();
  part("error-close").addEventListener("click", clearError);

  const table = recall("table");
  const setup = await ask("setup", { table });
  /** @type {PlayScreen} */
  const play = new PlayScreen((record) =>
    review.open({ records: [JSON.stringify(record)] }),
  );
  const review = new ReviewScreen((open) => {
    play.setVisible(!open);
    if (!open && !play.tableId) dialog.open();
  });
  const dialog = new SetupDialog(setup, async (request) => {
    play.sit(await ask("open", { ...request, replace: play.tableId }));
    clearError();
    review.close();
  });

  offerRecordFiles(review);
  part("new-table").addEventListener("click", () => dialog.open());
  for (const id of ["language", "setup-language"]) {
    part(id).addEventListener("click", () => {
      switchLanguage();
      translatePage();
      for (const screen of [play, review, dialog]) screen.draw();
    });
  }
  addEventListener("keydown", (event) => {
    if (!isTaken(event)) (review.isOpen ? review : play).onKey(event);
  });

  if (setup.table_is_open)
    play.sit(await ask("table", { table }), { resumed: true });
  await review.resume();
  if (!review.isOpen) review.close();
}

start().catch(showError);
