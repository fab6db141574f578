/** Sending a message from a screen, and saying how that went. */

import { t } from "../boot.js";
import { copyable } from "../ui/clipboard.js";
import { make } from "../ui/dom.js";
import { send } from "./send.js";

/** `outcome` says that a message was copied, or shows it if it has to be copied by hand. */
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
