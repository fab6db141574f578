/** Sharing a win. Its game goes on, so it gets no replay link, which would give away the seed. */

/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { notify } from "../ui/notice.js";
import { emojiBoard, send } from "./send.js";

/** @param {Game} game */
export async function open({ state }) {
  if (!state) return;
  const line = t("send.win", { goal: `${state.rules.goal}`, score: state.score });
  const text = [line, emojiBoard(state.board), new URL(boot.root, location.href)].join("\n");
  const outcome = await send(text);
  if (outcome !== "shared") notify("note", { text: t(`send.${outcome}`) });
}
