/** Showing the coach's hint: an arrow on the board, and the reason under it. */

/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { isRankedAttempt } from "../daily/first_screen.js";
import { pointOn } from "../play/board/diagram.js";
import { say } from "../play/board/spoken.js";
import { button, byId, make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { askFirst, leaving } from "../ui/sheet.js";

/** Drops the request for help that is waiting behind the queue, so that only the latest counts. */
let stopWaiting = () => {};

/**
 * Go on once the player knows what help costs. A game that has nothing to lose is not asked.
 * @param {Game} game
 * @param {() => void} proceed
 */
export function withConsent(game, proceed) {
  stopWaiting();
  if (!game.idle) {
    // What is queued may yet put another game in play.
    stopWaiting = game.watch(() => withConsent(game, proceed));
    return;
  }
  const { state } = game;
  if (!state) return;
  if (state.over) return notify("note", { text: t("hint.over") });
  if (!state.counts_for_best) return proceed();
  // Another tab may put another game in play while the question is open.
  const agree = () => (game.state?.id === state.id ? proceed() : withConsent(game, proceed));
  const costs = ["hint.cost", ...(isRankedAttempt(state) ? ["hint.only_attempt"] : [])];
  const explanation = costs.map((entry) => make("p", {}, t(entry)));
  const yes = button(t("hint.yes"), leaving(agree), "primary");
  askFirst(t("hint.ask"), explanation, yes, t("hint.no"));
}

/** @param {State} state */
function show({ hint, rules }) {
  if (!hint) return;
  const { suggested, reason } = hint;
  const way = t("hint.way", { dir: t(`play.${suggested}`) });
  const text = `${way} ${reason}`;
  pointOn(byId("board"), rules.size, suggested);
  const look = { className: "hinted", ariaHidden: "true" };
  notify("advice", { text, node: make("span", look, make("strong", {}, way), ` ${reason}`) });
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
