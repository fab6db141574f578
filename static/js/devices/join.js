/** Where a private link leads: it asks, joins the link's player, and tells what was merged. */

/** @import {Merged} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { close, leaveForBoard } from "../navigation/stack.js";
import { resumeGame } from "../play/resume.js";
import { button, make } from "../ui/dom.js";
import { movesDelivered } from "../ui/moves_delivered.js";
import { notify } from "../ui/notice.js";
import { actions, headline } from "../ui/parts.js";
import { Failure, post, problemText, reporting } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { onTwoScreens } from "./two_screens.js";

const REFUSALS = {
  bad_request: "join.dead_link",
  not_found: "join.dead_link",
};

/**
 * @param {Merged} merged
 * @param {boolean} answerWasLost whether an earlier try may have done the merging, unseen
 */
function describeMerge(merged, answerWasLost) {
  const { games, second_attempts, second_entries } = merged;
  return [
    ...(games ? [t("files.added", { count: games })] : []),
    ...(second_attempts || second_entries || answerWasLost ? [t("join.twice")] : []),
  ];
}

/**
 * @param {Game} game
 * @param {string} secret empty after a reload or Forward, since no address keeps it
 */
export function open(game, secret) {
  const { dialog, body } = makeSheet(t("devices.link"));
  const toBoard = button(t("history.play"), leaveForBoard, "primary");
  if (!secret) {
    body.append(headline(t("join.no_secret"), t("join.no_secret_detail")), toBoard);
    return dialog;
  }
  const problem = problemText();
  let answerWasLost = false;
  /** The game that was in play here before the first try. @type {State | undefined} */
  let own;

  /**
   * @param {string} title
   * @param {string[]} sentences
   * @param {Node | string} [picture]
   * @param {[string, () => void]} [action] offered beside the way to the board
   */
  function conclude(title, sentences, picture = "", action = undefined) {
    if (!dialog.open) return notify("note", { text: [title, ...sentences].join(" · "), action });
    const parts = [headline(title), ...sentences.map((text) => make("p", {}, text))];
    const outcome = make("div", { className: "column outcome", tabIndex: -1 }, ...parts);
    const offer = action ? button(action[0], leaving(action[1])) : "";
    body.replaceChildren(outcome, picture, actions(toBoard, offer));
    outcome.focus();
  }

  const join = reporting(problem, async () => {
    await movesDelivered(game);
    if (!dialog.open) return; // the player gave up while waiting
    own ??= game.state;
    try {
      const { merged, board, id } = await post("/join", {
        body: { key: secret },
        reasons: REFUSALS,
      });
      game.act({ path: "state" });
      const sentences = describeMerge(merged, answerWasLost);
      const aside = own?.moves && !own.over && own.id !== id ? own : undefined;
      if (!aside) return conclude(t("join.done"), sentences, onTwoScreens(board));
      sentences.push(t("join.put_aside", { score: aside.score }));
      const resume = () => resumeGame(game, aside.id);
      conclude(t("join.done"), sentences, onTwoScreens(board), [t("join.resume"), resume]);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code in REFUSALS) return conclude(t("join.failed"), [error.message]);
      answerWasLost = true;
      throw error;
    }
  });

  const decline = button(t("sheet.cancel"), () => close(dialog));
  decline.autofocus = true;
  body.append(
    headline(t("join.ask"), t("join.merges")),
    make("p", {}, make("strong", {}, t("join.own_link"))),
    problem,
    actions(button(t("join.accept"), join, "primary"), decline),
  );
  return dialog;
}
