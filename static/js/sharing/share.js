/** A finished game, to send to friends and to put on its leaderboard. */

/** @import {Link, SentLink, Prospect, Summary, Today} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {Use} from "../ui/name_form.js" */

import { t } from "../boot.js";
import { dailyMessage } from "../daily/result.js";
import { fetchToday } from "../daily/today.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { describeEntry, entering, prospectOf } from "../leaderboard/entry.js";
import { openScreen } from "../navigation/lazy.js";
import { diagram } from "../play/board/diagram.js";
import { boardScreen } from "../replay/board_screen.js";
import { make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { headline, textButton } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { outbox } from "./outbox.js";
import { fetchResults, resultsTable } from "./results.js";
import { message } from "./send.js";

/**
 * @param {Game} game
 * @param {Summary} one the ending to send
 * @param {Prospect} prospect of the game's first ending, which is the one that a leaderboard takes
 * @param {Today | null} today for a daily game, which is sent as its day's message
 * @param {SentLink} [sent] the link that this ending has already
 */
function contents(game, one, prospect, today, sent) {
  const { id, score, board } = one;
  const { deliver, outcome } = outbox();
  const page = make("a", { className: "button", hidden: true }, t("share.page"));
  const table = make("div");
  let linkName = sent && (sent.name ?? "");
  const ways = make("div", {}, prospect.game.submittable ? "" : wayToLeaderboard(prospect));

  /** @param {Prospect} now */
  function wayToLeaderboard(now) {
    const look = () => openScreen(leaderboardOf(now.game), game);
    return textButton(t("menu.leaderboard"), describeEntry(now), look);
  }

  /** @param {Link} made */
  function sendLink({ url }) {
    linkName = field.value;
    Object.assign(page, { href: url, hidden: false });
    return deliver(message(t("share.boast", { score }), board, url));
  }

  /** @type {Pick<Use, "send" | "accepted">} */
  const how = today
    ? { send: async () => null, accepted: () => deliver(dailyMessage(one, today)) }
    : {
        send: (name) => post("/games/{id}/share", { params: { id }, body: { name } }),
        accepted: sendLink,
      };
  const share = { label: t("share.send"), primary: true, optional: true, ...how };
  const enter = entering(prospect.game.id, async (_, button) => {
    const way = wayToLeaderboard(await prospectOf(id));
    ways.replaceChildren(way);
    way.focus();
    button.remove();
    showLinkName();
  });
  if (prospect.game.id !== id)
    enter.label = t("leaderboard.add_first", { score: prospect.game.score });
  const form = prospect.game.submittable
    ? nameForm(prospect.name, t("share.public"), share, enter)
    : nameForm(prospect.name, "", share);
  form.querySelector(".primary")?.after(outcome);
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));

  /** A link keeps its name, whichever the player has used elsewhere since. */
  function showLinkName() {
    field.value = linkName ?? field.value;
  }

  showLinkName();
  if (sent && prospect.replay_visible) {
    const token = sent.url.slice(sent.url.lastIndexOf("/") + 1);
    Object.assign(page, { href: sent.url, hidden: false });
    fill(table, async () => [resultsTable(token, await fetchResults(token)).element]);
  }
  // A daily board's message has no name in it.
  if (today && !prospect.game.submittable) form.querySelector("label")?.remove();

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
    const [asked, prospect, { sent }] = await Promise.all([
      get("/games/{id}", { params: { id } }),
      prospectOf(id),
      get("/challenges"),
    ]);
    const isDaily = prospect.game.daily || !prospect.replay_visible;
    // After an undo, what there is to send is the first ending: until there is another, and on a
    // daily board for good.
    const one = asked.over && !isDaily ? asked : prospect.game;
    const itsLink = sent.find((link) => link.game.id === one.id);
    return [contents(game, one, prospect, isDaily ? await fetchToday() : null, itsLink)];
  });
  return dialog;
}
