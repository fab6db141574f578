/** Watching one of the player's own games. */

/** @import {Game} from "../game.js" */

import { t } from "../boot.js";
import { leaving, makeSheet } from "./sheet.js";
import { showViewer } from "./viewer.js";

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("replay.title"), "watch");
  showViewer(body, `games/${id}/replay`, (start) =>
    leaving(() => game.act({ path: "new", body: start }))(),
  );
  return dialog;
}
