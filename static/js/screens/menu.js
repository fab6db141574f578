/** The menu: everything that the first screen leaves out. */

/** @import {Game} from "../game.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../lazy.js";
import { chosenRules, ownRules, prefer, preference } from "../preferences.js";
import { button, make } from "../view/dom.js";
import { applyLook } from "../view/theme.js";
import { resumeGame } from "./resuming.js";
import { ruleChoices } from "./rules.js";
import { actions, choice, fold, leaving, makeSheet } from "./sheet.js";

/** @type {[string, string[]][]} */
const KEYS = [
  ["move", ["← ↑ ↓ →", "W A S D", "H J K L"]],
  ["undo", ["U", "Z", "Backspace"]],
  ["redo", ["Y", "Shift+Backspace"]],
  ["hint", ["T", "?"]],
  ["autoplay", ["P"]],
];

/**
 * @param {string} name
 * @param {string} value
 */
function setLook(name, value) {
  prefer(name, value);
  applyLook();
}

/**
 * @param {string} name of the preference
 * @param {string} on its value when ticked
 * @param {string} off
 */
function toggle(name, on, off) {
  const box = make("input", {
    type: "checkbox",
    checked: preference(name) === on,
    onchange: () => setLook(name, box.checked ? on : off),
  });
  return make("label", { className: "toggle" }, box, t(`menu.${name}`));
}

/** @param {boolean} focused whether the present language takes the focus */
function languages(focused) {
  const buttons = Object.entries(boot.languages).map(([lang, name]) => {
    const choose = () => {
      prefer("language", lang);
      history.replaceState({ ...history.state, choseLanguage: true }, "");
      location.reload();
    };
    const present = lang === boot.language;
    const look = { lang, ariaPressed: `${present}`, autofocus: focused && present };
    return make("button", { type: "button", onclick: choose, ...look }, name);
  });
  const segments = make("div", { className: "segments" }, ...buttons);
  return make("fieldset", {}, make("legend", {}, t("menu.language")), segments);
}

function keys() {
  const rows = KEYS.flatMap(([name, caps]) => [
    make("dt", {}, t(`keys.${name}`)),
    make("dd", {}, ...caps.map((cap) => make("kbd", {}, cap))),
  ]);
  return make("dl", { className: "keys" }, ...rows);
}

/** Choosing a language reloads the page, which then comes back to that choice, once. */
function settings() {
  const { choseLanguage = false, ...rest } = history.state ?? {};
  if (choseLanguage) history.replaceState(rest, "");
  const folded = fold(
    "menu.settings",
    choice(
      t("menu.theme"),
      ["", "light", "dark"].map((theme) => [theme, t(`menu.${theme || "system"}`)]),
      preference("theme"),
      (theme) => setLook("theme", theme),
    ),
    languages(choseLanguage),
    toggle("pad", "on", ""),
    toggle("letters", "", "off"),
  );
  folded.open = choseLanguage;
  return folded;
}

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
    make(
      "div",
      {},
      settings(),
      fold("menu.keys", keys(), make("p", { className: "quiet" }, t("keys.note"))),
    ),
  );
  return dialog;
}
