/** Setting up any position, by tapping or pasting, to get the coach's move for it. */

/** @import {Hint, Spawn, WrittenBoard} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { ruleChoices } from "../play/rules.js";
import { button, make } from "../ui/dom.js";
import { actions, fold } from "../ui/parts.js";
import { Failure, post, reporting } from "../ui/requests.js";
import { choice, leaving, makeSheet } from "../ui/sheet.js";
import { cellButtons } from "./cell_buttons.js";
import { headline, moveLabel, reasonLine } from "./verdict.js";

const USUAL_SIZE = 4;
/** The tiles on offer, from 2 up. Larger ones can be pasted. */
const TILES = Array.from({ length: 14 }, (_, at) => `${2 << at}`);
const EXAMPLE = "0 4 0 2\n0 0 0 8\n32 8 8 2\n512 64 16 4";

/**
 * A board of a size, with as much of these rows as fits.
 * @param {number[][]} rows
 * @param {number} size
 */
const resized = (rows, size) =>
  Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => rows[y]?.[x] ?? 0));

/**
 * Ask the coach. A board that cannot be read is refused with its row and the cause.
 * @param {WrittenBoard} body
 */
async function analyse(body) {
  try {
    return await post("/analyse", { body, reasons: { not_possible: "setup.stuck" } });
  } catch (error) {
    const { cause, row, cell } = (error instanceof Failure && error.refusal) || {};
    const entry = `unread.${cause}`;
    if (!(entry in boot.words)) throw error;
    const words = [row ? t("unread.row", { row }) : "", cell ? t("unread.cell", { cell }) : ""];
    throw new Failure([...words, t(entry)].join(""));
  }
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("setup.title"), "watch");
  let rows = resized([], USUAL_SIZE);
  let spawn = game.state?.rules.spawn ?? "even";
  let brush = 2;
  const board = diagram();
  const cells = cellButtons((y, x) => {
    const changed = resized(rows, rows.length);
    changed[y][x] = rows[y][x] === brush ? 0 : brush;
    show(changed);
  });
  const verdict = make("div", { className: "verdict", ariaLive: "polite" });
  const rules = make("div", { className: "column" });
  const [problem, textProblem] = [0, 1].map(() =>
    make("p", { className: "problem", role: "alert" }),
  );
  const text = make("textarea", { rows: 4, placeholder: EXAMPLE, spellcheck: false });
  const play = leaving(() => game.act({ path: "new", body: { board: rows, spawn } }));
  const fromHere = button(t("coach.play_here"), play);

  /**
   * @param {number[][]} shown
   * @param {Hint} [hint]
   */
  function show(shown, hint) {
    rows = shown;
    board.show(rows);
    board.point(hint?.suggested);
    cells.label(rows);
    problem.textContent = textProblem.textContent = "";
    fromHere.hidden = !hint;
    const parts = hint
      ? [headline(moveLabel("coach.best", hint.suggested, "good")), reasonLine(hint.reason)]
      : [make("p", { className: "quiet" }, t("setup.how"))];
    if (hint || !verdict.querySelector(".quiet")) verdict.replaceChildren(...parts);
  }

  function offerRules() {
    const choices = ruleChoices({ size: rows.length, spawn }, (name, value) => {
      if (name === "spawn") spawn = /** @type {Spawn} */ (value);
      show(resized(rows, name === "size" ? Number(value) : rows.length));
    });
    rules.replaceChildren(...choices);
  }

  /** @param {{board: number[][]} | {text: string}} position */
  async function consult(position) {
    const before = rows;
    const answer = await analyse({ ...position, spawn });
    if (rows !== before) return; // it was edited meanwhile
    show(answer.board, answer.hint);
    offerRules();
    dialog.scrollTo(0, 0);
  }

  const askTapped = reporting(problem, () => {
    if (!rows.flat().some(Boolean)) throw new Failure(t("setup.no_tiles"));
    return consult({ board: rows });
  });
  const askPasted = reporting(textProblem, () => consult({ text: text.value }));
  text.onpaste = () => setTimeout(askPasted); // once the text is in the field

  const palette = choice(
    t("setup.tile"),
    [
      ["0", t("setup.erase")],
      ...TILES.map((tile) => /** @type {[string, string]} */ ([tile, tile])),
    ],
    `${brush}`,
    (value) => {
      brush = Number(value);
    },
  );
  palette.className = "palette";
  const clear = button(t("setup.clear"), () => show(resized([], rows.length)));
  board.element.append(cells.element);
  show(rows);
  offerRules();
  body.append(
    make(
      "div",
      { className: "viewer coached setup" },
      board.element,
      make(
        "div",
        { className: "side" },
        verdict,
        palette,
        actions(button(t("setup.ask"), askTapped, "primary"), fromHere, clear),
        problem,
        make("label", { className: "field" }, t("setup.paste"), text),
        textProblem,
        button(t("setup.read"), askPasted),
        fold("setup.rules", rules),
      ),
    ),
  );
  return dialog;
}
