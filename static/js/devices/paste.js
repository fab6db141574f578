/** A field for the private link, since an app on the home screen has no address bar. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { push } from "../navigation/stack.js";
import { make } from "../ui/dom.js";
import { problemLine } from "../ui/requests.js";
import * as join from "./join.js";

const KEY_IN_LINK = /#join\/([\w-]+)/;

/**
 * @param {Game} game
 * @param {boolean} isMainAction
 * @param {() => void} onLeave called as the question about joining opens
 */
export function pasteForm(game, isMainAction, onLeave) {
  const field = make("input", { inputMode: "url", autocomplete: "off", spellcheck: false });
  const problem = problemLine();

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const key = field.value.match(KEY_IN_LINK)?.[1];
    problem.textContent = key ? "" : t("devices.not_a_link");
    if (!key) return;
    onLeave();
    push("join", () => join.open(game, key));
  }

  return make(
    "form",
    { className: "copyable", onsubmit },
    make("label", { className: "field" }, make("span", {}, t("devices.paste")), field),
    make("button", { className: isMainAction ? "primary" : "" }, t("devices.use_link")),
    problem,
  );
}
