/** How a finished daily game went, and sending that to friends. */

/** @import {Prospect, Summary, Today} from "api" */

import { t } from "../boot.js";
import { ordinal } from "../leaderboard/rank.js";
import { homeAddress, message } from "../sharing/send.js";
import { describeDay } from "./days.js";
import { describeStreak } from "./news.js";

/**
 * A day's one message, wherever it is sent from. It leads to that day's board, which can always be
 * played, and not to a replay, which would give its tiles away.
 * @param {Summary} attempt
 * @param {Today} today gives the streak, if the attempt is today's
 */
export function dailyMessage({ daily, score, board, unranked_because }, today) {
  const facts = [
    t("daily.message", { day: daily ? describeDay(daily) : t("play.daily"), score }),
    ...(unranked_because ? [t(`label.${unranked_because}`)] : []),
    ...describeStreak(today.day === daily ? today.streak : 0),
  ];
  return message(facts.join(" · "), board, `${homeAddress()}#daily${daily ? `/${daily}` : ""}`);
}

/**
 * "3rd of 20", or nothing while there is nobody to compare with. A game that is yet to be
 * submitted is counted among the entries.
 * @param {Prospect} prospect
 */
export function describePlace({ game, rank, entries, listed }) {
  const players = listed ? entries : entries + 1;
  if (players < 2 || !(listed || game.submittable)) return "";
  return t(listed ? "daily.place" : "daily.would_be", { place: ordinal(rank), players });
}
