/** The list of keys. */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { quiet } from "../ui/parts.js";

/** @type {[string, string[]][]} */
const KEYS = [
  ["keys.move", ["← ↑ ↓ →", "W A S D", "H J K L"]],
  ["play.undo", ["U", "Z", "Ctrl+Z", "Backspace"]],
  ["play.redo", ["Y", "Ctrl+Y"]],
  ["play.hint", ["T", "?"]],
  ["keys.autoplay", ["P"]],
  ["keys.read", ["B", "1–8"]],
];

export function keys() {
  const rows = KEYS.flatMap(([name, caps]) => [
    make("dt", {}, t(name)),
    make("dd", {}, ...caps.map((cap) => make("kbd", {}, cap))),
  ]);
  return [make("dl", { className: "keys" }, ...rows), quiet(t("keys.note"))];
}
