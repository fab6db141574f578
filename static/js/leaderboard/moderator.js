/** Where the host's link for a moderator leads. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { button } from "../ui/dom.js";
import { movesDelivered } from "../ui/moves_delivered.js";
import { actions, headline } from "../ui/parts.js";
import { post, problemText, reporting } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";

/**
 * The link is used up by a button, so that a mail scanner which opens it does not spend it.
 * @param {Game} game
 * @param {string} secret empty after a reload or Forward, since no address keeps it
 */
export function open(game, secret) {
  const { dialog, body } = makeSheet(t("moderator.title"));
  const problem = problemText();
  const accept = reporting(problem, async () => {
    await movesDelivered(game);
    await post("/moderator", { body: { secret }, reasons: { not_found: "moderator.dead_link" } });
    const onward = button(t("menu.leaderboard"), () => openScreen("leaderboard", game), "primary");
    body.replaceChildren(headline(t("moderator.done"), t("moderator.about")), actions(onward));
    onward.focus();
  });
  body.append(
    headline(t("moderator.ask"), t("moderator.about")),
    problem,
    actions(button(t("moderator.accept"), accept, "primary")),
  );
  return dialog;
}
