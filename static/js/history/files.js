/** "Download my games" and "Open a file". */

/** @import {Imported, Summary} from "api" */

import { t } from "../boot.js";
import { button, make } from "../ui/dom.js";
import { actions } from "../ui/parts.js";
import { Failure, get, post, reporting } from "../ui/requests.js";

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
    t("files.saved", { count: games.length, name: FILE_NAME }),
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
    added ? t("files.added", { count: added }) : t("files.none_added"),
    known ? t("files.known", { count: known }) : "",
    secret ? t("files.secret", { count: secret }) : "",
    dropped ? t("files.dropped", { count: dropped }) : "",
  ];
}

/**
 * The two buttons, and the lines that say how they went.
 * @param {(only?: Summary) => Promise<void>} imported given the game if the file held one record
 */
export function fileButtons(imported) {
  const outcome = make("p", { role: "status" });
  const problem = make("p", { className: "problem", role: "alert" });
  const picker = make("input", { type: "file", hidden: true });

  /** @param {() => Promise<string[]>} work gives the sentences to show */
  function showingOutcome(work) {
    const run = reporting(problem, async () => {
      outcome.textContent = t("files.working");
      const sentences = await work().finally(() => outcome.replaceChildren());
      outcome.textContent = sentences.filter(Boolean).join(" ");
    });
    return async () => {
      await run();
      element.scrollIntoView({ block: "nearest" });
    };
  }

  picker.onchange = showingOutcome(async () => {
    const [file] = picker.files ?? [];
    if (!file) return [];
    // Emptied, so that choosing the same file again is a change too.
    const answer = await upload(file).finally(() => (picker.value = ""));
    await imported(answer.games ? undefined : answer);
    return describeImport(answer);
  });

  const element = make(
    "div",
    { className: "column files" },
    actions(
      button(t("files.download"), showingOutcome(download)),
      button(t("files.open"), () => picker.click()),
    ),
    picker,
    make("p", { className: "quiet" }, t("files.about", { megabytes: MOST_MEGABYTES })),
    outcome,
    problem,
  );
  return element;
}
