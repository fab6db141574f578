/** What is suggested under a result, each only once: a lesson, or saving the private link. */

/** @import {DeviceList, Lessons} from "api" */
/** @import {Outcome, State} from "../types.js" */

import { t } from "../boot.js";
import { attempt } from "../connection.js";
import { prefer, preference } from "../settings/preferences.js";
import { byId, make } from "../ui/dom.js";
import { topTile } from "./goal.js";

/** Whoever has made this tile is no newcomer. */
const PRACTISED = 1024;
/** A game that has this tile would be a pity to lose. */
const WORTH_KEEPING = 512;

/**
 * @template {object} Answer
 * @param {"lesson" | "keep"} name of the preference that notes it, and of its words
 * @param {string} path to ask
 * @param {(answer: Answer) => string | false} address to lead to, if there is still any need
 */
async function suggest(name, path, address) {
  /** @type {Outcome<Answer>} */
  const { answer } = await attempt({ path });
  const result = /** @type {HTMLDialogElement} */ (byId("result"));
  if (!answer || "error" in answer || !result.open || preference(name)) return;
  prefer(name, "offered");
  const href = address(answer);
  if (!href) return;
  const suggestion = make("a", { className: "suggestion", href }, t(`play.${name}_offer`));
  result.after(suggestion);
  result.addEventListener("close", () => suggestion.remove(), { once: true });
}

/** @param {Lessons} answer */
const firstLesson = ({ lessons }) =>
  !lessons.some(({ solved }) => solved) && `#lesson/${lessons[0].id}`;

/** @param {DeviceList} answer */
const privateLink = ({ linked, browsers }) => !linked && browsers < 2 && "#devices";

/** @param {State} state of a game that has just been won or has ended */
export function suggestNextStep(state) {
  const { over, moves, best_tile, counts_for_best } = state;
  if (counts_for_best && topTile(state) >= WORTH_KEEPING && !preference("keep")) {
    suggest("keep", "devices/list", privateLink);
  } else if (over && moves && best_tile < PRACTISED && !preference("lesson")) {
    suggest("lesson", "lessons", firstLesson);
  }
}
