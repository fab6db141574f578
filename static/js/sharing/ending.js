/** What the screens about one game's ending have in common: their layout, and sending a message. */

import { t } from "../boot.js";
import { copyable } from "../ui/clipboard.js";
import { make } from "../ui/dom.js";
import { column } from "../ui/parts.js";
import { send } from "./send.js";

/**
 * A board, with a headline and the rest above and below it, or beside it where there is room.
 * @param {HTMLElement} headline
 * @param {HTMLElement} board
 * @param {(Node | string)[]} rest
 */
export const beside = (headline, board, rest) =>
  make("div", { className: "ending" }, headline, board, column(...rest));

/** Sends messages. `outcome` says that one was copied, or shows it if it has to be copied by hand. */
export function outbox() {
  const outcome = make("div", { className: "outbox", role: "status" });

  /** @param {string} text */
  async function deliver(text) {
    const how = await send(text);
    outcome.replaceChildren(how === "shared" ? "" : t(`send.${how}`));
    if (how === "refused") outcome.append(copyable(t("share.message"), text));
  }

  return { deliver, outcome };
}
