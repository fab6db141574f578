/** "Download my games" and "Open a file". */

/** @import {Imported} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { make } from "../ui/dom.js";
import { link } from "../ui/parts.js";
import { Failure, get, post, problemLine, reporting } from "../ui/requests.js";
import { inParts } from "./file_parts.js";
import { analysisOf } from "./game_row.js";

const COUNTS = /** @type {const} */ (["added", "known", "left", "secret", "dropped"]);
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
  const count = exported.games.filter(({ record }) => record).length;
  if (!count) return [t("files.nothing")];
  save(JSON.stringify(exported));
  const secret = exported.games.length - count;
  return [
    t("files.saved", { count }),
    secret ? t("files.secret", { count: secret }) : "",
    t("files.keeps"),
  ];
}

/** @param {Blob} file */
const send = (file) =>
  post("/import", { file, reasons: { too_large: "files.too_large" }, timeout: UPLOAD_TIMEOUT });

/**
 * Send a file, an export's newest games first, until there is no more room.
 * @param {File} file
 * @returns {Promise<{sentences: string[], record?: Imported}>} `record` if it was a single one
 */
async function upload(file) {
  const { parts, secret, left } = await inParts(file);
  const counts = { added: 0, known: 0, left, secret, dropped: 0 };
  /** @type {Imported | undefined} */
  let answer;
  for (const part of parts) {
    if (answer?.left) {
      counts.left += part.games;
      continue;
    }
    try {
      answer = await send(part.body(answer?.games?.map(({ id }) => id) ?? []));
    } catch (error) {
      if (!(error instanceof Failure && counts.added)) throw error;
      throw new Failure(t("files.stopped", { count: counts.added, why: error.message }));
    }
    for (const name of COUNTS) counts[name] += answer[name];
  }
  const sentences = COUNTS.filter((name) => counts[name]).map((name) =>
    t(`files.${name}`, { count: counts[name] }),
  );
  return { sentences, record: answer?.games ? undefined : answer };
}

/**
 * The two links, and the lines that say how they went.
 * @param {Game} game
 * @param {HTMLDialogElement} dialog that they are in
 */
export function fileLinks(game, dialog) {
  const outcome = make("p", { role: "status" });
  const problem = problemLine();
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
    const { sentences, record } = await upload(file).finally(() => (picker.value = ""));
    if (record && dialog.open) openScreen(analysisOf(record), game);
    return sentences;
  });

  return [
    link(t("files.download"), "", showingOutcome(download)),
    link(t("files.open"), "", () => picker.click()),
    picker,
    report,
  ];
}
