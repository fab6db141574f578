/** The menu: everything that the first screen leaves out. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { resumeGame } from "../play/resume.js";
import { ruleChoices } from "../play/rules.js";
import { chosenRules, ownRules, prefer } from "../settings/preferences.js";
import { keys, settings } from "../settings/settings.js";
import { button, make } from "../ui/dom.js";
import { actions, leaving, makeSheet } from "../ui/sheet.js";
import { openScreen } from "./lazy.js";

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("play.menu"), "menu");
  const rules = () => chosenRules(ownRules(game.state));
  const previous = game.state?.worth_restoring;

  /** @type {(label: string, act: () => void, className?: string) => HTMLElement} */
  const leave = (label, act, className) => button(label, leaving(act), className);
  /** @type {(label: string, screen: string) => HTMLElement} */
  const link = (label, screen) => button(t(label), () => openScreen(screen, game));

  body.append(
    make(
      "div",
      { className: "places" },
      link("play.daily", "daily"),
      link("menu.history", "history"),
      link("play.leaderboard", "leaderboard"),
      link("puzzles.title", "puzzles"),
      link("setup.title", "setup"),
      leave(t("menu.autoplay"), () => openScreen("autoplay", game)),
      link("devices.title", "devices"),
    ),
    make(
      "section",
      { ariaLabel: t("menu.new") },
      ...ruleChoices(rules(), prefer),
      actions(
        leave(t("menu.start"), () => game.act({ path: "new", body: rules() }), "primary"),
        previous ? leave(t("menu.restore"), () => resumeGame(game, previous.id)) : "",
      ),
      make("p", { className: "quiet" }, t("menu.ranked")),
    ),
    make("div", {}, settings(), keys()),
  );
  return dialog;
}
