/** The menu: everything that the first screen leaves out. */

/** @import {Game} from "../game.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../lazy.js";
import { chosenRules, prefer, preference } from "../preferences.js";
import { button, make } from "../view/dom.js";
import { applyLook } from "../view/theme.js";
import { ruleChoices } from "./rules.js";
import { actions, choice, leaving, openSheet, section } from "./sheet.js";
import { speedControl } from "./speed.js";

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

function languages() {
  const buttons = Object.entries(boot.languages).map(([lang, name]) => {
    const choose = () => {
      prefer("language", lang);
      location.reload();
    };
    return Object.assign(button(name, choose), { lang, ariaPressed: `${lang === boot.language}` });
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

/** @param {Game} game */
export function open(game) {
  const { body } = openSheet(t("play.menu"), "menu");
  const rules = () => chosenRules(game.state?.rules);
  const previous = game.state?.previous;

  /** @type {(label: string, act: () => void, className?: string) => HTMLElement} */
  const leave = (label, act, className) => button(label, leaving(act), className);
  /** @type {(label: string, screen: string) => HTMLElement} */
  const link = (label, screen) => button(t(label), () => openScreen(screen, game));

  body.append(
    make(
      "section",
      { className: "places" },
      link("play.daily", "daily"),
      link("menu.history", "history"),
      link("menu.leaderboard", "leaderboard"),
    ),
    section(
      "menu.new",
      ...ruleChoices(rules(), prefer),
      actions(
        leave(t("menu.start"), () => game.act({ path: "new", body: rules() }), "primary"),
        previous ? leave(t("menu.restore"), () => game.act({ path: "restore" })) : "",
      ),
      make("p", { className: "quiet" }, t("menu.ranked")),
    ),
    section(
      "menu.coach",
      actions(
        leave(t("menu.autoplay"), () => openScreen("autoplay", game)),
        speedControl(),
      ),
    ),
    section(
      "menu.settings",
      choice(
        t("menu.theme"),
        ["", "light", "dark"].map((theme) => [theme, t(`menu.${theme || "system"}`)]),
        preference("theme"),
        (theme) => setLook("theme", theme),
      ),
      languages(),
      toggle("pad", "on", ""),
      toggle("letters", "", "off"),
    ),
    section("menu.keys", keys(), make("p", { className: "quiet" }, t("keys.note"))),
  );
}
