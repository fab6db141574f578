/** The place for getting better. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { link } from "../ui/parts.js";
import { leaving, makeSheet } from "../ui/sheet.js";

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.learn"));
  body.append(
    link(t("puzzles.title"), "", () => openScreen("puzzles", game)),
    link(t("setup.title"), "", () => openScreen("setup", game)),
    link(
      t("keys.autoplay"),
      "",
      leaving(() => openScreen("autoplay", game)),
    ),
  );
  return dialog;
}
