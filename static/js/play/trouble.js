/** What the page says about its contact with the server. */

/** @import {Notice} from "../ui/notice.js" */
/** @import {Trouble} from "./game.js" */

import { t } from "../boot.js";
import { reload } from "../opening/reload.js";
import { button, make } from "../ui/dom.js";

/** @returns {[string, () => void]} */
const reloading = () => [t("play.reload"), reload];

/**
 * While the board takes no keys.
 * @param {Trouble} trouble
 * @param {() => void} playOffline
 * @returns {Notice | undefined}
 */
export function whyStopped({ status, cost, intercepted }, playOffline) {
  if (status === "cookies") return { text: t("play.cookies") };
  const cause = t(intercepted ? "play.intercepted" : "play.waiting");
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
export function offlineLine({ status, intercepted, atRisk }) {
  if (status === "sending") return { text: t("play.sending") };
  if (status !== "offline") return undefined;
  if (atRisk) return { text: t("play.offline_at_risk") };
  const text = t("play.offline");
  return intercepted ? { text: `${text} ${t("play.intercepted")}`, action: reloading() } : { text };
}
