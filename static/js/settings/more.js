/** What is seldom needed: other devices, files, and the list of keys. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { link, section } from "../ui/parts.js";
import { makeSheet } from "../ui/sheet.js";
import { keys } from "./keys.js";

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.more"));
  body.append(
    link(t("devices.title"), "", () => openScreen("devices", game)),
    section("keys.title", ...keys()),
  );
  return dialog;
}
