/** "Delete my data". */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaveForBoard } from "../navigation/stack.js";
import { askFirst } from "../ui/confirmation.js";
import { link } from "../ui/parts.js";
import { Failure, post } from "../ui/requests.js";

const QUESTION = {
  title: "delete.title",
  warning: "delete.warning",
  accept: "delete.accept",
  decline: "delete.decline",
};

/** @param {Game} game */
async function forget(game) {
  const { deleted, signed_out } = await post("/forget");
  if (signed_out || !deleted) {
    game.refresh();
    throw new Failure(t(signed_out ? "delete.signed_out" : "delete.nothing"));
  }
  await leaveForBoard();
  location.reload();
}

/** @param {Game} game */
export const deletionLink = (game) =>
  link(t("delete.open"), "", () => askFirst(QUESTION, () => forget(game)));
