/** "Delete my data". */

import { t } from "../boot.js";
import { leaveForBoard } from "../navigation/stack.js";
import { confirmRequest } from "../ui/confirmation.js";
import { link } from "../ui/parts.js";
import { post } from "../ui/requests.js";

const QUESTION = {
  title: "delete.title",
  warning: "delete.warning",
  accept: "delete.accept",
  decline: "delete.decline",
};

async function forget() {
  await post("/forget");
  await leaveForBoard();
  location.reload();
}

export const deletionLink = () =>
  link(t("delete.open"), "", () => confirmRequest(QUESTION, forget));
