/** Sharing a win. Its game goes on, so it gets no replay link, which would give away the seed. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { notify } from "../ui/notice.js";
import { homeAddress, message, send } from "./send.js";

/** @param {Game} game */
export async function open({ state }) {
  if (!state) return;
  const boast = t("send.win", { goal: `${state.rules.goal}`, score: state.score });
  const outcome = await send(message(boast, state.board, homeAddress()));
  if (outcome !== "shared") notify("note", { text: t(`send.${outcome}`) });
}
