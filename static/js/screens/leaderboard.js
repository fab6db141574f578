/** The top 100 of a size and spawn rule, or of a day. */

/** @import {Game} from "../game.js" */

import { boot, t } from "../boot.js";
import { make } from "../view/dom.js";
import { ask, fill } from "./asking.js";
import { leaderboardOf, ruleChoices, SIZES, SPAWNS } from "./rules.js";
import { choice, makeSheet } from "./sheet.js";
import { readdress } from "./stack.js";

/**
 * @typedef {{rank: number, name: string, score: number, top_tile: number, replay: string | null,
 *   own: boolean}} Entry
 */

/** No daily board is older than this. */
const FIRST_DAY = "2000-01-01";

/** @param {Entry} entry */
function row({ rank, name, score, replay, own }) {
  const label = t("board.watch_whose", { name });
  const link = replay && make("a", { href: replay, ariaLabel: label }, t("board.watch"));
  const cells = [
    rank.toLocaleString(boot.language),
    make("span", {}, make("bdi", {}, name), own ? make("small", {}, ` ${t("board.you")}`) : ""),
    score.toLocaleString(boot.language),
    link || "–",
  ];
  return make("tr", { className: own ? "own" : "" }, ...cells.map((cell) => make("td", {}, cell)));
}

/** @param {string} path */
async function table(path) {
  /** @type {{entries: Entry[], own: Entry | null}} */
  const { entries, own } = await ask({ path }, { bad_request: "board.bad_day" });
  if (!entries.length) return [make("p", { className: "empty" }, t("board.none"))];
  const heads = ["board.rank", "board.name", "play.score", "replay.title"];
  const below = own && !entries.some((entry) => entry.own) ? [own] : [];
  return [
    own ? make("p", {}, t("board.own", { rank: own.rank, score: own.score })) : "",
    make(
      "table",
      { className: "ranking" },
      make("thead", {}, make("tr", {}, ...heads.map((key) => make("th", {}, t(key))))),
      make("tbody", {}, ...[...entries, ...below].map(row)),
    ),
    entries[0].replay ? "" : make("p", { className: "quiet" }, t("replay.hidden")),
  ];
}

/**
 * @param {Game} game
 * @param {string} query the filters, as the server takes them; none means the game in play's
 */
export function open(game, query) {
  const { dialog, body } = makeSheet(t("menu.leaderboard"), "leaderboard");
  const today = new Date().toISOString().slice(0, 10);
  const filters = new URLSearchParams(
    query || (game.state && leaderboardOf(game.state).split("?")[1]),
  );
  const rules = {
    size: Number(SIZES.find((size) => size === filters.get("size")) ?? 4),
    spawn: SPAWNS.find((spawn) => spawn === filters.get("spawn")) ?? "even",
  };
  const list = make("div", { className: "column" });
  const date = make("input", { type: "date", value: filters.get("daily") ?? "", required: true });
  Object.assign(date, { min: FIRST_DAY, max: today });
  if (!date.validity.valid) date.value = today;
  const byDay = make("label", { className: "field" }, t("board.day"), date);
  const byRules = make(
    "div",
    { className: "column" },
    ...ruleChoices(rules, (name, value) => {
      Object.assign(rules, { [name]: value });
      load();
    }),
  );
  let kind = filters.has("daily") ? "daily" : "all";

  function load() {
    byDay.hidden = kind !== "daily";
    byRules.hidden = kind === "daily";
    const address = leaderboardOf({ rules, daily: byDay.hidden ? null : date.value || today });
    fill(list, () => table(address));
    queueMicrotask(() => readdress(dialog, address)); // the first time, once the screen is open
  }

  // A date that is being typed passes through days that have no board.
  date.onchange = () => date.validity.valid && load();
  date.onblur = () => {
    if (date.validity.valid) return;
    date.value = today;
    load();
  };
  const kinds = /** @type {[string, string][]} */ ([
    ["all", t("board.all")],
    ["daily", t("play.daily")],
  ]);
  const chooser = choice(t("board.which"), kinds, kind, (value) => {
    kind = value;
    load();
  });
  body.append(chooser, byRules, byDay, list, make("p", { className: "quiet" }, t("board.proof")));
  load();
  return dialog;
}
