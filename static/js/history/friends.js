/** The links that the player has sent and the challenges that they have played. */

/** @import {Challenges, PlayedChallenge, SentLink} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { verdict } from "../sharing/verdict.js";
import { make } from "../ui/dom.js";
import { column, fold, row, smallBoard } from "../ui/parts.js";
import { withName } from "../ui/player_name.js";
import { get, post, problemText, reporting } from "../ui/requests.js";
import { describeNews } from "./news.js";

/** More rows than this are folded away, unless they have news. */
const ROWS_SHOWN = 3;

/**
 * @param {Game} game
 * @param {SentLink} link
 */
function sentRow(game, link) {
  const { id, board, score } = link.game;
  const content = {
    picture: smallBoard(board),
    title: link.news ? describeNews(link) : t("friends.sent", { score }),
    detail: link.friends ? t("friends.played", { count: link.friends }) : t("friends.unplayed"),
  };
  return row(content, () => openScreen(`share/${id}`, game));
}

/**
 * @param {Game} game
 * @param {PlayedChallenge} played
 */
function playedRow(game, { game: latest, best, sender }) {
  const shown = best ?? latest;
  const unsent = best && !best.submitted ? [t("friends.unsent")] : [];
  const content = {
    picture: smallBoard(shown.board),
    title: sender ? withName("friends.from", sender) : t("challenge.title"),
    detail: [verdict(shown), ...unsent].join(" · "),
  };
  return row(content, () => openScreen(`challenge/${shown.id}`, game));
}

/**
 * @param {Game} game
 * @param {Challenges} challenges
 */
function listing(game, { sent, played }) {
  const fresh = sent.filter((link) => link.news);
  // One's own link is listed once, as a link.
  const isOwn = (token = "") => sent.some(({ url }) => url.endsWith(`/${token}`));
  const received = played.filter((one) => !isOwn(one.game.challenge?.token));
  const others = [...sent.filter((link) => !link.news), ...received];
  others.sort((one, other) => Date.parse(other.game.played) - Date.parse(one.game.played));
  const rows = [...fresh, ...others].map((one) =>
    "url" in one ? sentRow(game, one) : playedRow(game, one),
  );
  if (!rows.length) return [];
  const folded = rows.splice(Math.max(ROWS_SHOWN, fresh.length));
  const more = folded.length ? fold("friends.more", ...folded) : "";
  return [make("h3", {}, t("friends.title")), ...rows, more];
}

/** @param {Game} game */
export function friendsSection(game) {
  const element = column();
  element.classList.add("friends");
  element.tabIndex = -1;
  const problem = problemText();
  let known = "";

  /** Says whether there is news. Rows that are still true keep their focus and their news. */
  async function load() {
    const challenges = await get("/challenges");
    if (JSON.stringify(challenges) === known) return false;
    const hasNews = challenges.sent.some((link) => link.news);
    known = JSON.stringify(hasNews ? await post("/challenges/seen") : challenges);
    const parts = listing(game, challenges);
    if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
    element.replaceChildren(...parts, problem);
    element.hidden = !parts.length;
    return hasNews;
  }

  return { element, load, refresh: reporting(problem, load) };
}
