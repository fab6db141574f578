/** The first screen's one offer of the first lesson, under a newcomer's first result. */

/** @import {Lessons} from "api" */
/** @import {Outcome, State} from "../types.js" */

import { t } from "../boot.js";
import { attempt } from "../connection.js";
import { prefer, preference } from "../settings/preferences.js";
import { byId, make } from "../ui/dom.js";

/** Whoever has made this tile is no newcomer. */
const PRACTISED = 1024;

/** @param {State} state of a game that has just ended */
export async function offerLesson({ moves, best_tile }) {
  if (!moves || best_tile >= PRACTISED || preference("lesson")) return;
  /** @type {Outcome<Lessons>} */
  const { answer } = await attempt({ path: "lessons" });
  const result = /** @type {HTMLDialogElement} */ (byId("result"));
  if (!answer || "error" in answer || !result.open || preference("lesson")) return;
  prefer("lesson", "offered");
  if (answer.lessons.some(({ solved }) => solved)) return;
  const href = `#lesson/${answer.lessons[0].id}`;
  const offer = make("a", { className: "lesson-offer", href }, t("play.lesson_offer"));
  result.after(offer);
  result.addEventListener("close", () => offer.remove(), { once: true });
}
