/** Setting up any position, by tapping or pasting, to get the coach's move for it. */

/** @import {Hint, Spawn} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { ruleChoices } from "../play/rules.js";
import { boardScreen } from "../replay/board_screen.js";
import { choice } from "../ui/choice.js";
import { button, make } from "../ui/dom.js";
import { actions, fold, headline } from "../ui/parts.js";
import { Failure, post, problemText, reporting } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { cellButtons } from "./cell_buttons.js";
import { inFull } from "./hint.js";

const USUAL_SIZE = 4;
/** The tiles on offer, from 2 up. Larger ones can be typed. */
const TILES = Array.from({ length: 13 }, (_, at) => `${2 << at}`);
const EXAMPLE = "0 4 0 2\n0 0 0 8\n32 8 8 2\n512 64 16 4";

/**
 * A board of a size, with as much of these rows as fits.
 * @param {number[][]} rows
 * @param {number} size
 */
const resized = (rows, size) =>
  Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => rows[y]?.[x] ?? 0));

/** @param {(value: number) => void} choose is given 0 for an empty cell */
function palette(choose) {
  /** @type {[string, string][]} */
  const tiles = TILES.map((tile) => [tile, tile]);
  const element = choice(t("setup.tile"), [...tiles, ["0", t("setup.erase")]], "2", (value) =>
    choose(Number(value)),
  );
  element.className = "palette";
  element.querySelector("legend")?.classList.add("spoken");
  element.querySelectorAll("span").forEach((face, at) => {
    if (TILES[at]) face.dataset.value = TILES[at];
  });
  return element;
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("setup.title"), "wide");
  let rows = resized([], USUAL_SIZE);
  let spawn = game.state?.rules.spawn ?? "even";
  let brush = 2;
  /** Counts the edits, so that an answer for an earlier position is not shown. */
  let edits = 0;
  const board = diagram();
  const cells = cellButtons((y, x) => {
    const changed = resized(rows, rows.length);
    changed[y][x] = rows[y][x] === brush ? 0 : brush;
    place(changed);
  });
  const heading = make("div", { ariaLive: "polite" });
  const rules = make("div", { className: "column" });
  const problem = problemText();
  const text = make("textarea", { rows: 4, placeholder: EXAMPLE, spellcheck: false });
  const play = leaving(() => game.act({ path: "new", body: { board: rows, spawn } }));
  const fromHere = button(t("coach.play_here"), play);
  const invitation = headline(t("setup.invite"), t("setup.how"));

  /** @param {Hint} [hint] */
  function answer(hint) {
    board.advise({ dir: hint?.suggested, marked: hint?.marked });
    fromHere.hidden = !hint;
    const said = hint ? headline(t("setup.answer"), inFull(hint)) : invitation;
    if (!heading.contains(said)) heading.replaceChildren(said);
  }

  function edited() {
    edits++;
    problem.textContent = "";
    answer();
  }

  /**
   * Put a position on the board and in the text, which then say the same.
   * @param {number[][]} position
   */
  function place(position) {
    rows = position;
    board.show(rows);
    cells.label(rows);
    text.value = rows.flat().some(Boolean) ? rows.map((row) => row.join(" ")).join("\n") : "";
    edited();
  }

  function offerRules() {
    const choices = ruleChoices({ size: rows.length, spawn }, (name, value) => {
      if (name === "size") return place(resized(rows, Number(value)));
      spawn = /** @type {Spawn} */ (value);
      edited();
    });
    rules.replaceChildren(...choices);
  }

  const ask = reporting(problem, async () => {
    const typed = text.value.trim();
    if (!typed && !rows.flat().some(Boolean)) throw new Failure(t("setup.no_tiles"));
    const asked = edits;
    const body = typed ? { text: text.value, spawn } : { board: rows, spawn };
    const found = await post("/analyse", { body, reasons: { not_possible: "play.no_moves" } });
    if (edits !== asked) return;
    place(found.board);
    answer(found.hint);
    offerRules();
    dialog.scrollTo(0, 0);
  });
  text.oninput = edited;
  text.onpaste = () => setTimeout(ask); // once the text is in the field

  const clear = button(t("setup.clear"), () => place(resized([], rows.length)));
  board.element.append(cells.element);
  place(rows);
  offerRules();
  const { element } = boardScreen(
    "setup",
    heading,
    board.element,
    palette((value) => {
      brush = value;
    }),
    actions(button(t("setup.ask"), ask, "primary"), fromHere, clear),
    problem,
    make("label", { className: "field" }, t("setup.paste"), text),
    fold("setup.rules", rules),
  );
  body.append(element);
  return dialog;
}
