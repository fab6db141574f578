/** Whether the player is getting better, at one size and rule at a time. */

/** @import {Improvement} from "api" */

import { boot, t } from "../boot.js";
import { describeRules } from "../play/rules.js";
import { chart } from "../ui/chart.js";
import { make } from "../ui/dom.js";

/**
 * How many of a period's games reached a tile, in words and as a bar.
 * @param {number} reached
 * @param {number} games
 */
function shareOfGames(reached, games) {
  const bar = make("span", { className: "meter" });
  bar.style.setProperty("--share", `${reached / games}`);
  return make("td", {}, t("progress.share", { reached, games }), bar);
}

/** @param {Improvement} improvement */
function comparison({ before, lately }) {
  const periods = before ? [before, lately] : [lately];
  const titles = before
    ? [t("progress.before", { games: before.games }), t("progress.lately", { games: lately.games })]
    : [t("progress.so_far")];
  /** @type {(title: string, cells: HTMLElement[]) => HTMLElement} */
  const row = (title, cells) => make("tr", {}, make("th", { scope: "row" }, title), ...cells);

  const headings = [t("history.games"), ...titles].map((title) =>
    make("th", { scope: "col" }, title),
  );
  const means = periods.map((one) => make("td", {}, one.mean_score.toLocaleString(boot.language)));
  const tiles = lately.reached.map(({ tile }, index) =>
    row(
      t("progress.reached", { tile: `${tile}` }),
      periods.map(({ reached, games }) => shareOfGames(reached[index].games, games)),
    ),
  );
  return make(
    "table",
    { className: "comparison" },
    make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...tiles, row(t("progress.mean"), means)),
  );
}

/** @param {Improvement} improvement */
function scoreChart({ scores, games }) {
  if (scores.length < 2) return "";
  const uncharted = games - scores.length;
  return chart({
    title: t("history.chart"),
    points: scores.map((score, index) => [index, score]),
    describe: (index) =>
      t("progress.game", { number: uncharted + index + 1, score: scores[index] }),
  });
}

/** @param {Improvement} improvement */
function findings(improvement) {
  const { trend, games_needed } = improvement;
  const verdict = trend ? t(`progress.${trend}`) : t("progress.needed", { count: games_needed });
  return [
    make("p", { className: `trend ${trend ?? ""}` }, verdict),
    comparison(improvement),
    scoreChart(improvement),
  ];
}

/** @param {Improvement[]} improvements one for each size and rule, the one played last first */
export function improvementSection(improvements) {
  const title = make("h3", {}, t("progress.title"));
  const counted = make("p", { className: "quiet" }, t("progress.counted"));
  if (!improvements.length) {
    const invitation = make("p", {}, t("progress.none"));
    return make("section", { className: "improvement" }, title, invitation, counted);
  }
  const shown = make("div", { className: "column" }, ...findings(improvements[0]));
  const names = improvements.map(({ rules }) => describeRules({ rules, daily: null }));
  const options = names.map((name) => make("option", {}, name));
  const picker = make("select", { ariaLabel: t("progress.rules") }, ...options);
  picker.onchange = () => shown.replaceChildren(...findings(improvements[picker.selectedIndex]));
  const rules = names.length > 1 ? picker : make("span", { className: "quiet" }, names[0]);
  const heading = make("div", { className: "heading" }, title, rules);
  return make("section", { className: "improvement" }, heading, shown, counted);
}
