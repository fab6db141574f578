/** What is seldom needed: other devices, files, deleting one's data, and the list of keys. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { deletionButton } from "../history/deletion.js";
import { fileButtons } from "../history/files.js";
import { openScreen } from "../navigation/lazy.js";
import { button, make } from "../ui/dom.js";
import { headline, section, split } from "../ui/parts.js";
import { makeSheet } from "../ui/sheet.js";
import { keys } from "./keys.js";

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.more"), "wide");
  body.append(
    split(
      [
        headline(t("more.headline"), t("more.kept")),
        button(t("devices.open"), () => openScreen("devices", game), "primary"),
        make("div", {}, ...fileButtons(game, dialog), deletionButton(game)),
      ],
      [section("keys.title", ...keys())],
    ),
  );
  return dialog;
}
