/** Showing the coach's hint: an arrow and marks on the board, and the reason under it. */

/** @import {Hint} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { boardOf } from "../daily/days.js";
import { isRankedAttempt } from "../daily/first_screen.js";
import { annotate } from "../play/board/diagram.js";
import { say } from "../play/board/spoken.js";
import { askFirst } from "../ui/confirmation.js";
import { byId, make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { leaving } from "../ui/sheet.js";

const QUESTION = { title: "hint.ask", accept: "hint.yes" };

/** Drops the request for help that is waiting behind the queue, so that only the latest counts. */
let stopWaiting = () => {};

/**
 * Go on once the player knows what help costs.
 * @param {Game} game
 * @param {() => void} proceed
 * @param {string} [warning] the entry that asks about any ranked game. Without one, only the
 *   day's one attempt is asked about.
 */
export function withConsent(game, proceed, warning) {
  stopWaiting();
  if (!game.idle) {
    // What is queued may yet put another game in play.
    stopWaiting = game.watch(() => withConsent(game, proceed, warning));
    return;
  }
  const { state } = game;
  if (!state) return;
  if (!game.online) return notify("note", { text: t("play.needs_server") });
  if (state.over) return notify("note", { text: t("play.no_moves") });
  const cost = isRankedAttempt(state) ? "hint.daily_cost" : state.ranked && warning;
  if (!cost) return proceed();
  // Another tab may put another game in play while the question is open.
  const agree = () =>
    game.state?.id === state.id ? proceed() : withConsent(game, proceed, warning);
  askFirst(
    { ...QUESTION, warning: cost, subject: boardOf(state.daily) },
    leaving(agree),
    "primary",
  );
}

/**
 * The reason, which names the move, and any word on how far to trust it.
 * @param {Hint} hint
 */
export const inFull = ({ reason, aside }) => (aside ? `${reason} ${aside}` : reason);

/** @param {State} state */
function show({ hint, rules }) {
  if (!hint) return;
  const { suggested, marked } = hint;
  const [label, why] = [t("hint.way"), inFull(hint)];
  const text = `${label} ${why}`;
  annotate(byId("board"), rules.size, { dir: suggested, marked });
  const look = { className: "hinted", ariaHidden: "true" };
  notify("advice", { text, node: make("span", look, make("strong", {}, label), ` ${why}`) });
  say(text);
}

/**
 * Only the answer to this request is shown, and never one that autoplay asked for.
 * @param {Game} game
 */
function request(game) {
  if (game.state?.hint) return show(game.state);
  const unwatch = game.watch((state) => {
    unwatch();
    if (!game.automatic) show(state);
  });
  game.act({ path: "hint" });
}

/** @param {Game} game */
export const open = (game) => withConsent(game, () => request(game));
