/** Showing the coach's hint: an arrow on the board, and how the other directions compare. */

/** @import {Game} from "../game.js" */
/** @import {Direction, Hint} from "../types.js" */

import { boot, t } from "../boot.js";
import { button, byId, make } from "../view/dom.js";
import { notify } from "../view/notice.js";
import { say } from "../view/spoken.js";
import { arrow } from "./drawing.js";
import { askFirst, leaving } from "./sheet.js";

let watching = false;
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
  if (!state || state.over) return;
  if (!state.counts_for_best) return proceed();
  const yes = button(t("hint.yes"), leaving(proceed), "primary");
  askFirst(t("hint.ask"), [make("p", {}, t("hint.cost"))], yes, t("hint.no"));
}

/** @param {Hint} hint */
function compare({ dir, values, in_points }) {
  const possible = /** @type {[Direction, number][]} */ (
    Object.entries(values).filter(([, value]) => value !== null)
  ).sort((a, b) => b[1] - a[1]);
  return possible.map(([way, value], place) => {
    const behind = Math.round(possible[0][1] - value);
    const gap = in_points ? `−${behind.toLocaleString(boot.language)}` : `#${place + 1}`;
    return { way, text: way === dir ? t("hint.best") : gap };
  });
}

/** @param {Hint} hint */
function show(hint) {
  const rows = compare(hint);
  const chips = rows.map(({ way, text }) => make("span", {}, arrow(way), text));
  const caption = make("small", {}, t(hint.in_points ? "hint.points" : "hint.order"));
  byId("board").querySelector(".advice")?.remove();
  byId("board").append(make("div", { className: "advice" }, arrow(hint.dir)));
  const words = rows.map(({ way, text }) => [t(`play.${way}`), text].join(" ")).join(", ");
  const node = make("span", { className: "compared", ariaHidden: "true" }, ...chips, caption);
  notify("advice", { text: words, node });
  say(t("hint.said", { words }));
}

/** @param {Game} game */
export function open(game) {
  if (!watching) game.watch((state) => state.hint && !game.automatic && show(state.hint));
  watching = true;
  withConsent(game, () => (game.state?.hint ? show(game.state.hint) : game.act({ path: "hint" })));
}
