/** Wiring: input → command → intent → game (queue, retry, state) → view. */

/** @import {Direction} from "api" */
/** @import {Intent} from "./types.js" */

import { boot } from "./boot.js";
import { undoOrAsk } from "./daily/first_screen.js";
import { followAddress, openScreen } from "./navigation/lazy.js";
import { replayEarlyKeys } from "./opening/handover.js";
import { describeReadingKeys, readAloud } from "./play/board/spoken.js";
import { focusBoard, listenToButtons } from "./play/controls.js";
import { Game } from "./play/game.js";
import { listenToKeys } from "./play/input/keyboard.js";
import { guardSecondClicks } from "./play/input/second_click.js";
import { listenToSwipes } from "./play/input/swipe.js";
import { platform } from "./play/platform.js";
import { leavePractice } from "./play/practice.js";
import { resultIsOpen } from "./play/result.js";
import { SHOWN } from "./play/store.js";
import { createView } from "./play/view.js";
import { chosenRules, ownRules } from "./settings/preferences.js";
import { applyLook } from "./settings/theme.js";

const DIRECTIONS = ["left", "right", "up", "down"];

/** @returns {Intent} */
const newGame = () => ({ path: "new", body: chosenRules(ownRules(game.state)) });

/** By its id, so that asking twice does not swap it out again. */
const restore = () => game.act({ path: "restore", body: { id: game.state?.worth_restoring?.id } });

/** @param {number} row from 1, or 0 for all */
const read = (row) => game.whenIdle(() => readAloud(game.state?.board ?? [], row));

/** @param {string} command a screen, "start", "restore", "back", "offline", or a key's command */
function run(command) {
  if (command === "start") game.act(newGame());
  else if (command === "restore") restore();
  else if (command === "back") leavePractice(game);
  else if (command === "offline") game.playOffline();
  else if (command === "undo") undoOrAsk(game);
  else if (command === "redo") game.act({ path: command });
  else if (command.startsWith("read")) read(Number(command.slice("read".length)));
  else if (!DIRECTIONS.includes(command)) openScreen(command, game);
  // Behind an undo or a Start that is on its way, a direction is meant for the board to come.
  else if (!resultIsOpen() || !game.idle) game.act(/** @type {Direction} */ (command));
}

/** @type {Game} */
const game = new Game(
  createView(run, () => game.automatic),
  newGame,
  platform,
);

/** @param {string} command */
function runFromBoard(command) {
  if (!resultIsOpen()) focusBoard();
  run(command);
}

guardSecondClicks();
listenToButtons(run);
listenToSwipes(runFromBoard);
listenToKeys(runFromBoard, () => game.idle);
describeReadingKeys();

addEventListener("focus", () => game.refresh());
addEventListener("online", () => game.refresh());
addEventListener("storage", ({ key }) => {
  if (key === platform.store.itemOf(SHOWN)) game.followOtherTab();
});
document.addEventListener("visibilitychange", () => document.hidden || game.refresh());
addEventListener("pagehide", () => game.leave());
addEventListener("pageshow", (event) => event.persisted && game.refresh());

applyLook();
game.begin(boot);
replayEarlyKeys();
followAddress(game);
