/** What the page says about its contact with the server. */

/** @import {Notice} from "../ui/notice.js" */
/** @import {Status} from "./contact.js" */

import { t } from "../boot.js";
import { reload } from "../opening/reload.js";
import { button, make } from "../ui/dom.js";
import { duration } from "./labels.js";

/**
 * @typedef {object} Trouble
 * @property {Status | "cookies"} status
 * @property {string} cost of playing this game offline
 * @property {boolean} intercepted whether something else answers in the server's place
 * @property {number} limitedFor milliseconds for which a rate limit refuses the player's moves
 * @property {boolean} atRisk whether closing the page would lose moves
 */

/**
 * Why the server takes no moves, if that is more than a lost connection.
 * @param {Trouble} trouble
 */
function causeOf({ intercepted, limitedFor }) {
  if (limitedFor) return t("refused.too_much", { time: duration(limitedFor / 1000) });
  return intercepted ? t("play.intercepted") : "";
}

/** @returns {[string, () => void]} */
const reloading = () => [t("play.reload"), reload];

/**
 * While the board takes no keys.
 * @param {Trouble} trouble
 * @param {() => void} playOffline
 * @returns {Notice | undefined}
 */
export function whyStopped(trouble, playOffline) {
  const { status, cost, intercepted } = trouble;
  if (status === "cookies") return { text: t("play.cookies") };
  const cause = causeOf(trouble) || t("play.waiting");
  const action = intercepted ? reloading() : undefined;
  if (status === "waiting") return { text: cause, action };
  if (status !== "asking") return undefined;
  const text = `${cause} ${t(`play.cost_${cost}`)}`;
  const goOn = Object.assign(button(t("play.go_offline"), playOffline), { id: "play-offline" });
  const buttons = make("span", {}, goOn, action ? button(...action) : "");
  const node = make("span", {}, text, buttons);
  // One button above the other leaves the words their room on a narrow screen.
  Object.assign(buttons.style, { display: "grid", gap: "0.3em" });
  node.style.display = "contents";
  return { text, node };
}

/**
 * While the page plays by itself. Reloading is not offered if it would lose moves.
 * @param {Trouble} trouble
 * @returns {Notice | undefined}
 */
export function offlineLine(trouble) {
  const { status, intercepted, atRisk } = trouble;
  if (status === "sending") return { text: t("play.sending") };
  if (status !== "offline") return undefined;
  if (atRisk) return { text: t("play.offline_at_risk") };
  const text = `${t("play.offline")} ${causeOf(trouble)}`.trim();
  return { text, action: intercepted ? reloading() : undefined };
}
