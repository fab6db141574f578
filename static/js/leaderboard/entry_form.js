/** Putting a finished game on its leaderboard: the form, or what has become of the game. */

/** @import {Standing} from "api" */

import { t } from "../boot.js";
import { unrankedLabels } from "../play/rules.js";
import { make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { Failure, get, post } from "../ui/requests.js";

/** Tells every form for a game, on whichever screen, that one of them has been answered. */
const answers = new EventTarget();

/**
 * For a game that went on after an undo, this is about the ending that it had before.
 * @param {string} id
 */
export const standingOf = (id) => get("/games/{id}/standing", { params: { id } });

/**
 * @param {string} id
 * @param {string} name
 * @param {string} key
 */
async function submit(id, name, key) {
  try {
    return await post("/games/{id}/submit", { params: { id }, body: { name }, key });
  } catch (error) {
    // An earlier try got through, or the board has closed. The standing says which.
    if (error instanceof Failure && error.code === "not_possible") return {};
    throw error;
  }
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
    {
      label: "ranking.name",
      action: "share.submit",
      note: "share.public",
      lastUsed: standing.name,
    },
    (name, key) => submit(id, name, key),
    async () => answers.dispatchEvent(new CustomEvent(id, { detail: await standingOf(id) })),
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
