/** "Download my games" and "Open a file". */

/** @import {Imported} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { make } from "../ui/dom.js";
import { textButton } from "../ui/parts.js";
import { Failure, get, post, problemText, reporting } from "../ui/requests.js";
import { inParts } from "./file_parts.js";
import { analysisOf } from "./game_row.js";

const COUNTS = /** @type {const} */ (["added", "known", "secret"]);
/** Milliseconds that a part waits for the rate limit, which charges for the parts before it. */
const PATIENCE = 10 * 60 * 1000;

/**
 * The browser fetches and saves the file itself, so that it is never held in the page.
 * @returns {Promise<string[]>} sentences that say what is being saved
 */
async function download() {
  const { has_progress, signed_out } = await get("/devices/list");
  if (!has_progress) return [t(signed_out ? "devices.signed_out" : "files.nothing")];
  make("a", { href: `${boot.root}export`, download: "" }).click();
  return [t("files.saving")];
}

/**
 * @param {File} file
 * @param {HTMLProgressElement} bar
 * @returns {Promise<{sentences: string[], record?: Imported}>} `record` if it was a single one
 */
async function upload(file, bar) {
  const { parts, hasPlayer } = await inParts(file);
  const counts = { added: 0, known: 0, secret: 0 };
  const options = { reasons: { too_large: "files.too_large" }, patience: PATIENCE };
  /** @type {Imported | undefined} */
  let answer;
  for (const [index, part] of parts.entries()) {
    try {
      answer = await post("/import", { file: part, ...options });
    } catch (error) {
      if (!(error instanceof Failure && counts.added)) throw error;
      throw new Failure(t("files.stopped", { count: counts.added, why: error.message }));
    }
    for (const name of COUNTS) counts[name] += answer[name];
    bar.value = (index + 1) / parts.length;
  }
  const sentences = COUNTS.filter((name) => counts[name]).map((name) =>
    t(`files.${name}`, { count: counts[name] }),
  );
  if (hasPlayer) sentences.push(t("files.player"));
  return { sentences, record: answer?.games ? undefined : answer };
}

/**
 * The two buttons, and the words that say how they went.
 * @param {Game} game
 * @param {HTMLDialogElement} dialog that they are in
 */
export function fileButtons(game, dialog) {
  const outcome = make("p", { role: "status" });
  const problem = problemText();
  const report = make("div", { className: "file-report" }, outcome, problem);
  const picker = make("input", { type: "file", hidden: true });

  /** @param {() => Promise<string[]>} work gives the sentences to show */
  function showingOutcome(work) {
    const run = reporting(problem, async () => {
      outcome.textContent = t("request.loading");
      const sentences = await work().finally(() => outcome.replaceChildren());
      outcome.textContent = sentences.join(" ");
    });
    return async () => {
      await run();
      report.scrollIntoView({ block: "nearest" });
    };
  }

  picker.onchange = showingOutcome(async () => {
    const [file] = picker.files ?? [];
    if (!file) return [];
    const bar = make("progress", { ariaLabel: t("files.opening") });
    outcome.replaceChildren(t("files.opening"), bar);
    const { sentences, record } = await upload(file, bar).finally(() => {
      picker.value = ""; // so that choosing the same file again is a change too
      game.act({ path: "state" }); // which has Best
    });
    if (record && dialog.open) openScreen(analysisOf(record), game);
    return sentences;
  });

  return [
    textButton(t("files.download"), "", showingOutcome(download)),
    textButton(t("files.open"), "", () => picker.click()),
    picker,
    report,
  ];
}
