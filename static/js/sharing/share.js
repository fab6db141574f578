/** A finished game, to send to friends and to put on its leaderboard. */

/** @import {Link, SentLink, Standing, Summary} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {Use} from "../ui/name_form.js" */

import { t } from "../boot.js";
import { dailyMessage } from "../daily/result.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { describeEntry, entering, standingOf } from "../leaderboard/entry.js";
import { openScreen } from "../navigation/lazy.js";
import { diagram } from "../play/board/diagram.js";
import { boardScreen } from "../replay/board_screen.js";
import { make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { headline, link } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { outbox } from "./outbox.js";
import { fetchResults, resultsTable } from "./results.js";
import { message } from "./send.js";

/**
 * @param {Game} game
 * @param {Summary} one the ending to send
 * @param {Standing} standing of the game's first ending, which is the one that a leaderboard takes
 * @param {SentLink} [sent] the link that this ending has already
 */
function contents(game, one, standing, sent) {
  const { id, score, board } = one;
  const { deliver, outcome } = outbox();
  const page = make("a", { className: "button", hidden: true }, t("share.page"));
  const table = make("div");
  let linkName = sent && (sent.name ?? "");
  const ways = make("div", {}, standing.game.submitted ? leaderboardLink(standing) : "");

  /** @param {Standing} now */
  function leaderboardLink(now) {
    const look = () => openScreen(leaderboardOf(now.game), game);
    return link(t("menu.leaderboard"), describeEntry(now), look);
  }

  /** @param {Link} made */
  function sendLink({ url }) {
    linkName = field.value;
    Object.assign(page, { href: url, hidden: false });
    return deliver(message(t("share.line", { score }), board, url));
  }

  /** @type {Pick<Use, "send" | "accepted">} */
  const how = standing.replay_visible
    ? {
        send: (name) => post("/games/{id}/share", { params: { id }, body: { name } }),
        accepted: sendLink,
      }
    : { send: async () => null, accepted: () => deliver(dailyMessage(one)) };
  const share = {
    label: t(sent ? "share.again" : "share.send"),
    primary: true,
    optional: true,
    ...how,
  };
  const enter = entering(standing.game.id, async (_, button) => {
    const way = leaderboardLink(await standingOf(id));
    ways.replaceChildren(way);
    way.focus();
    button.remove();
    showLinkName();
  });
  if (standing.game.id !== id) enter.label = t("board.add_first", { score: standing.game.score });
  const form = standing.game.submittable
    ? nameForm(standing.name, t("share.public"), share, enter)
    : nameForm(standing.name, "", share);
  form.querySelector(".primary")?.after(outcome);
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));

  /** A link keeps its name, whichever the player has used elsewhere since. */
  function showLinkName() {
    field.value = linkName ?? field.value;
  }

  showLinkName();
  if (sent && standing.replay_visible) {
    const token = sent.url.slice(sent.url.lastIndexOf("/") + 1);
    Object.assign(page, { href: sent.url, hidden: false });
    fill(table, async () => [resultsTable(token, await fetchResults(token)).element]);
  }
  // A daily board's message has no name in it.
  if (!standing.replay_visible && !standing.game.submittable) form.querySelector("label")?.remove();

  const top = headline(t("daily.scored", { score }), t("share.about"));
  const rest = [form, sent ? table : "", page, ways];
  const { element } = boardScreen("", top, diagram(board).element, ...rest);
  element.classList.toggle("sent", Boolean(sent));
  return element;
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("play.share"), "wide share");
  fill(body, async () => {
    const [asked, standing, { sent }] = await Promise.all([
      get("/games/{id}", { params: { id } }),
      standingOf(id),
      get("/challenges"),
    ]);
    // After an undo, what there is to send is the first ending: until there is another, and for
    // as long as a daily board is open.
    const one = asked.over && standing.replay_visible ? asked : standing.game;
    const itsLink = sent.find((link) => link.game.id === one.id);
    return [contents(game, one, standing, itsLink)];
  });
  return dialog;
}
