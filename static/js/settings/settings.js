/** The board that Start deals, and how the game looks and moves. */

/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { canVibrate, sound, vibrate } from "../feedback/feedback.js";
import { reload } from "../opening/reload.js";
import { ruleChoices } from "../play/rules.js";
import { choice } from "../ui/choice.js";
import { button, make } from "../ui/dom.js";
import { actions, section, split } from "../ui/parts.js";
import { get, problemText, reporting } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { chosenRules, ownRules, prefer, preference } from "./preferences.js";
import { applyLookInAllTabs } from "./theme.js";

/** What is heard or felt when sound or vibration is switched on. */
const SAMPLE = { made: 128 };

/**
 * @param {string} name
 * @param {string} value
 */
function setLook(name, value) {
  prefer(name, value);
  applyLookInAllTabs();
}

/**
 * @param {string} name of the preference
 * @param {string[]} values of which the empty one is the default
 */
const lookChoice = (name, values) =>
  choice(
    t(`settings.${name}`),
    values.map((value) => [value, t(`settings.${name}_${value || "default"}`)]),
    values.find((value) => value === preference(name)) ?? "",
    (value) => setLook(name, value),
  );

/**
 * @param {string} name of the preference
 * @param {string} on its value when ticked
 * @param {string} off
 * @param {() => void} [changed]
 */
function toggle(name, on, off, changed) {
  const box = make("input", {
    type: "checkbox",
    checked: preference(name) === on,
    onchange: () => {
      setLook(name, box.checked ? on : off);
      changed?.();
    },
  });
  return make("label", { className: "toggle" }, t(`settings.${name}`), box);
}

/** Another language takes a reload, which must not put the browser's error page in the game's place. */
function languages() {
  const problem = problemText();
  const { choseLanguage = false, ...rest } = history.state ?? {};
  if (choseLanguage) history.replaceState(rest, "");
  const buttons = Object.entries(boot.languages).map(([lang, name]) => {
    const choose = reporting(problem, async () => {
      await get("/healthz");
      prefer("language", lang);
      history.replaceState({ ...history.state, choseLanguage: true }, "");
      reload();
    });
    const present = lang === boot.language;
    const look = { lang, ariaPressed: `${present}`, autofocus: choseLanguage && present };
    return make("button", { type: "button", onclick: choose, ...look }, name);
  });
  const segments = make("div", { className: "segments languages" }, ...buttons);
  return make("fieldset", {}, make("legend", {}, t("settings.language")), segments, problem);
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.settings"), "wide");
  const rules = () => chosenRules(ownRules(game.state));
  const start = leaving(() => game.act({ path: "new", body: rules() }));
  body.append(
    split(
      [
        section(
          "settings.board",
          ...ruleChoices(rules(), prefer),
          actions(button(t("settings.start"), start, "primary")),
        ),
      ],
      [
        section(
          "settings.look",
          lookChoice("theme", ["", "light", "dark"]),
          lookChoice("speed", ["slow", "", "fast"]),
          languages(),
          make(
            "div",
            {},
            toggle("sound", "on", "", () => sound(SAMPLE)),
            canVibrate ? toggle("vibration", "on", "", () => vibrate(SAMPLE)) : "",
            toggle("pad", "on", ""),
            toggle("letters", "", "off"),
          ),
        ),
      ],
    ),
  );
  return dialog;
}
