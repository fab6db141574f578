/** "Delete my data". */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaveForBoard } from "../navigation/stack.js";
import { chosenRules } from "../settings/preferences.js";
import { askFirst } from "../ui/confirmation.js";
import { notify } from "../ui/notice.js";
import { textButton } from "../ui/parts.js";
import { Failure, post } from "../ui/requests.js";

const QUESTION = {
  title: "delete.title",
  warning: "delete.warning",
  accept: "delete.accept",
};

/** @param {Game} game */
async function forget(game) {
  const { deleted, signed_out } = await post("/forget");
  if (signed_out || !deleted) {
    game.refresh();
    throw new Failure(t(signed_out ? "delete.signed_out" : "delete.nothing"));
  }
  game.forget();
  leaveForBoard();
  game.act({ path: "new", body: chosenRules() });
  game.whenIdle(() => notify("note", { text: t("delete.done") }));
}

/** @param {Game} game */
export const deletionButton = (game) =>
  textButton(t("delete.open"), "", () => askFirst(QUESTION, () => forget(game)));
