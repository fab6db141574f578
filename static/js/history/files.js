/** "Download my games" and "Open a file". */

/** @import {Imported} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { make } from "../ui/dom.js";
import { link } from "../ui/parts.js";
import { Failure, get, post, reporting } from "../ui/requests.js";
import { analysisOf } from "./game_row.js";

const MOST_MEGABYTES = 4;
const MEGABYTE = 1024 * 1024;
const FILE_NAME = "2048-games.json";
/** Milliseconds: the server replays every game in a file before it answers. */
const UPLOAD_TIMEOUT = 120000;
/** Milliseconds that the browser is given to save a download. */
const DOWNLOAD_LASTS = 60000;

/** @param {string} text */
function save(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: FILE_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS);
}

/** @returns {Promise<string[]>} sentences that say what was saved */
async function download() {
  const exported = await get("/export");
  const { games } = exported;
  if (!games.length) return [t("files.nothing")];
  save(JSON.stringify(exported));
  const secret = games.filter(({ record }) => !record).length;
  return [
    t("files.saved", { count: games.length }),
    secret ? t("files.saved_secret", { count: secret }) : "",
  ];
}

/** @param {File} file */
async function upload(file) {
  if (file.size > MOST_MEGABYTES * MEGABYTE) {
    throw new Failure(t("files.over_limit", { megabytes: MOST_MEGABYTES }));
  }
  try {
    const reasons = { too_large: "files.too_large" };
    return await post("/import", { file, reasons, timeout: UPLOAD_TIMEOUT });
  } catch (error) {
    if (!(error instanceof Failure && ["bad_request", "not_possible"].includes(error.code))) {
      throw error;
    }
    throw new Failure(t("files.refused", { cause: error.refusal?.message ?? "" }));
  }
}

/** @param {Imported} counts */
function describeImport({ added, known, secret, dropped }) {
  return [
    added ? t("files.added", { count: added }) : "",
    known ? t("files.known", { count: known }) : "",
    secret ? t("files.secret", { count: secret }) : "",
    dropped ? t("files.dropped", { count: dropped }) : "",
  ];
}

/**
 * The two links, and the lines that say how they went.
 * @param {Game} game
 * @param {HTMLDialogElement} dialog that they are in
 */
export function fileLinks(game, dialog) {
  const outcome = make("p", { role: "status" });
  const problem = make("p", { className: "problem", role: "alert" });
  const report = make("div", { className: "file-report" }, outcome, problem);
  const picker = make("input", { type: "file", hidden: true });

  /** @param {() => Promise<string[]>} work gives the sentences to show */
  function showingOutcome(work) {
    const run = reporting(problem, async () => {
      outcome.textContent = t("request.loading");
      const sentences = await work().finally(() => outcome.replaceChildren());
      outcome.textContent = sentences.filter(Boolean).join(" ");
    });
    return async () => {
      await run();
      report.scrollIntoView({ block: "nearest" });
    };
  }

  picker.onchange = showingOutcome(async () => {
    const [file] = picker.files ?? [];
    if (!file) return [];
    // Emptied, so that choosing the same file again is a change too.
    const answer = await upload(file).finally(() => (picker.value = ""));
    const isOneRecord = !answer.games;
    if (isOneRecord && dialog.open) openScreen(analysisOf(answer), game);
    return describeImport(answer);
  });

  return [
    link(t("files.download"), "", showingOutcome(download)),
    link(t("files.open"), "", () => picker.click()),
    picker,
    report,
  ];
}
