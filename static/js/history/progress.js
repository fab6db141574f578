/** How far the player gets, at one size and rule at a time, and their totals over all. */

/** @import {GameTotals, History, Improvement} from "api" */

import { boot, t } from "../boot.js";
import { describeRules } from "../play/rules.js";
import { chart } from "../ui/chart.js";
import { choice } from "../ui/choice.js";
import { make } from "../ui/dom.js";
import { column, figure, figures, headline, meter, quiet } from "../ui/parts.js";
import { describeProgress } from "./news.js";

/** The meters of a player who has finished no game. */
const FIRST_TILES = [128, 256, 512, 1024, 2048];

/** @param {Improvement} improvement */
function tileMeters(improvement) {
  const { recent, best_tile } = improvement;
  return [
    headline(describeProgress(improvement), t("progress.recent", { count: recent.games })),
    ...recent.reached.map(({ tile, games }) => {
      const label = t(games || tile <= best_tile ? "progress.games" : "progress.not_yet", {
        count: games,
      });
      return meter(games / recent.games, label, tile);
    }),
  ];
}

/** @param {Improvement} improvement */
function scoreTrend({ scores, lately, before, trend, games_needed }) {
  const describe = (/** @type {number} */ index) => {
    const ago = scores.length - 1 - index;
    return t(ago ? "progress.earlier" : "progress.latest", { score: scores[index], count: ago });
  };
  return [
    make("p", {}, trend ? t(`progress.${trend}`) : t("progress.needed", { count: games_needed })),
    before
      ? quiet(t("progress.averages", { now: lately.mean_score, before: before.mean_score }))
      : "",
    scores.length > 1 ? chart({ title: t("progress.chart"), values: scores, describe }) : "",
  ];
}

/** @param {GameTotals} totals */
export function totalFigures({ games, own_won: won, moves }) {
  const rate = (won / (games || 1)).toLocaleString(boot.language, {
    style: "percent",
    maximumFractionDigits: 1,
  });
  return figures(
    figure("history.games", games),
    figure("history.won", won ? `${won.toLocaleString(boot.language)} (${rate})` : 0),
    figure("history.moves", moves),
  );
}

const invitation = () => [
  headline(describeProgress(), t("progress.finish")),
  ...FIRST_TILES.map((tile) => meter(0, t("progress.not_yet"), tile)),
];

/** @param {History} history */
export function progress({ improvement: kinds }) {
  const chosen = column();

  /** @param {Improvement} [kind] */
  function show(kind) {
    chosen.replaceChildren(...(kind ? [...tileMeters(kind), ...scoreTrend(kind)] : invitation()));
  }

  show(kinds[0]);
  const picker = choice(
    t("leaderboard.which"),
    kinds.map(({ rules }, index) => [`${index}`, describeRules(rules)]),
    "0",
    (index) => show(kinds[Number(index)]),
  );
  return [kinds.length > 1 ? picker : "", chosen];
}
