/** A field for the private link, since an app on the home screen has no address bar. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { push } from "../navigation/stack.js";
import { make } from "../ui/dom.js";
import { problemText } from "../ui/requests.js";
import * as join from "./join.js";

const SECRET_IN_ADDRESS = /#join\/([\w-]+)/;

/**
 * @param {Game} game
 * @param {boolean} isMainAction
 */
export function pasteForm(game, isMainAction) {
  const field = make("input", { inputMode: "url", autocomplete: "off", spellcheck: false });
  const problem = problemText();

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const secret = field.value.match(SECRET_IN_ADDRESS)?.[1];
    problem.textContent = secret ? "" : t("devices.not_a_link");
    if (!secret) return;
    push("join", () => join.open(game, secret));
  }

  return make(
    "form",
    { className: "copyable", onsubmit },
    make("label", { className: "field" }, make("span", {}, t("devices.paste")), field),
    make("button", { className: isMainAction ? "primary" : "" }, t("join.accept")),
    problem,
  );
}
