/** The menu's two folds: the settings, and the list of keys. */

import { boot, t } from "../boot.js";
import { make } from "../ui/dom.js";
import { choice, fold } from "../ui/sheet.js";
import { prefer, preference } from "./preferences.js";
import { applyLook } from "./theme.js";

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

export function keys() {
  const rows = KEYS.flatMap(([name, caps]) => [
    make("dt", {}, t(`keys.${name}`)),
    make("dd", {}, ...caps.map((cap) => make("kbd", {}, cap))),
  ]);
  const note = make("p", { className: "quiet" }, t("keys.note"));
  return fold("menu.keys", make("dl", { className: "keys" }, ...rows), note);
}

/** Choosing a language reloads the page, which then comes back to that choice, once. */
export function settings() {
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
