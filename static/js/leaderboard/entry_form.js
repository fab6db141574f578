/** Putting a finished game on its leaderboard: the form, or what has become of the game. */

/** @import {Summary} from "../types.js" */

import { t } from "../boot.js";
import { newKey } from "../connection.js";
import { unrankedLabels } from "../play/rules.js";
import { prefer } from "../settings/preferences.js";
import { make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { ask, Failure } from "../ui/requests.js";

/**
 * Where a game's score stands on its leaderboard, or would. `name` is the one that it was
 * submitted under, or else the player's latest.
 * @typedef {{game: Summary, rank: number, entries: number, listed: boolean,
 *   name: string | null}} Standing
 */

/** Tells every form for a game, on whichever screen, that one of them has been answered. */
const answers = new EventTarget();

/**
 * For a game that went on after an undo, this is about the ending that it had before.
 * @param {string} id
 * @returns {Promise<Standing>}
 */
export const standingOf = (id) => ask({ path: `games/${id}/standing` });

/**
 * @param {string} id
 * @param {string} name
 */
async function submit(id, name) {
  const call = { path: `games/${id}/submit`, key: newKey(), body: { name } };
  try {
    /** A very long game is checked over several requests. @type {{rank?: number}} */
    let entry;
    do entry = await ask(call, { bad_request: "share.bad_name" });
    while (!entry.rank);
  } catch (error) {
    // An earlier try got through, or the board has closed. The standing says which.
    if (!(error instanceof Failure && error.code === "not_possible")) throw error;
  }
  const standing = await standingOf(id);
  if (standing.game.submitted && standing.name) prefer("name", standing.name);
  answers.dispatchEvent(new CustomEvent(id, { detail: standing }));
}

/**
 * What to say of a game that cannot be submitted, or has been.
 * @param {Standing} standing
 */
function outcomeOf({ game, rank, listed, name }) {
  if (listed) return t("share.listed", { rank, name: name ?? "" });
  if (game.submitted && game.ranked) return t("share.better");
  if (game.ranked) return t("share.closed");
  return t("share.unranked", { why: unrankedLabels(game).join() });
}

/**
 * @param {Standing} standing
 * @param {(standing: Standing) => void} [changed] told once the game has been submitted
 */
export function entryForm(standing, changed) {
  const { id, submittable } = standing.game;
  const outcome = make("p", { role: "status", tabIndex: -1 });
  if (!submittable) {
    outcome.textContent = outcomeOf(standing);
    return make("div", { className: "entry" }, outcome);
  }
  const form = nameForm(
    { label: "board.name", action: "share.submit", note: "share.public", lastUsed: standing.name },
    (name) => submit(id, name),
  );
  /** @param {Event} event */
  function showOutcome(event) {
    const now = /** @type {CustomEvent<Standing>} */ (event).detail;
    outcome.textContent = outcomeOf(now);
    if (form.contains(document.activeElement)) outcome.focus({ preventScroll: true });
    form.remove();
    changed?.(now);
  }
  answers.addEventListener(id, showOutcome, { once: true });
  return make("div", { className: "entry" }, form, outcome);
}
