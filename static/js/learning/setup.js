/** Setting up any position, by tapping or pasting, to get the coach's move for it. */

/** @import {Hint, Spawn} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { platform } from "../play/platform.js";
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
/** The name under which this browser keeps the position, so that a reload loses nothing. */
const KEPT = "setup";
/** What stands between two cells of a written board, and how many cells the smallest has. */
const BETWEEN_CELLS = / *[,;|/\t\n] *| +/;
const FEWEST_CELLS = 9;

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

/**
 * Take what is pasted anywhere on a screen. A paste event need not come from inside its dialog.
 * @param {HTMLDialogElement} dialog
 * @param {(event: ClipboardEvent) => void} listener
 */
function onPaste(dialog, listener) {
  dialog.addEventListener("placed", () => addEventListener("paste", listener));
  dialog.addEventListener("close", () => dialog.open || removeEventListener("paste", listener));
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("setup.title"), "wide");
  /** @type {{rows?: number[][], spawn?: Spawn, typed?: string}} */
  const kept = platform.store.get(KEPT) ?? {};
  let { rows = resized([], USUAL_SIZE), spawn = game.state?.rules.spawn ?? "even" } = kept;
  /** Text that has yet to be read onto the board. Without any, the box shows the board. */
  let typed = kept.typed ?? "";
  /** The latest try at reading that text. @type {Promise<void> | undefined} */
  let reading;
  let brush = 2;
  /** Counts edits and questions, so that only the answer to the latest is shown. */
  let changes = 0;
  const board = diagram();
  const cells = cellButtons(tap);
  const heading = make("div", { ariaLive: "polite" });
  const rules = make("div", { className: "column" });
  const problem = problemText();
  const text = make("textarea", { rows: 4, placeholder: EXAMPLE, spellcheck: false, value: typed });
  const play = leaving(() => game.act({ path: "new", body: { board: rows, spawn } }));
  const fromHere = button(t("coach.play_here"), play);
  const invitation = headline(t("setup.invite"), t("setup.how"));
  const hasTiles = () => rows.flat().some(Boolean);

  /** @param {Hint} [hint] */
  function answer(hint) {
    board.advise({ dir: hint?.suggested, marked: hint?.marked });
    fromHere.hidden = !hint;
    const said = hint ? headline(t("setup.ask"), inFull(hint)) : invitation;
    if (!heading.contains(said)) heading.replaceChildren(said);
  }

  function edited() {
    changes++;
    answer();
    if (typed || hasTiles()) platform.store.set(KEPT, { rows, spawn, typed });
    else platform.store.remove(KEPT);
  }

  /** @param {string} unread */
  function setTyped(unread) {
    typed = unread.trim() ? unread : "";
    reading = undefined;
    problem.textContent = "";
    edited();
  }

  /**
   * Put a position on the board, and in the box unless that holds typed text.
   * @param {number[][]} position
   */
  function place(position) {
    rows = position;
    board.show(rows);
    cells.label(rows);
    if (!typed) {
      text.value = hasTiles() ? rows.map((row) => row.join(" ")).join("\n") : "";
      problem.textContent = "";
    }
    edited();
  }

  /**
   * A tap changes the board that was typed, if that can be read.
   * @param {number} y
   * @param {number} x
   */
  async function tap(y, x) {
    const size = rows.length;
    if (typed) await (reading ?? ask());
    if (rows.length !== size) return; // the cell that was meant is gone
    const changed = resized(rows, size);
    changed[y][x] = rows[y][x] === brush ? 0 : brush;
    place(changed);
  }

  function offerRules() {
    const choices = ruleChoices({ size: rows.length, spawn }, (name, value) => {
      if (name === "size") return place(resized(rows, Number(value)));
      spawn = /** @type {Spawn} */ (value);
      edited();
    });
    rules.replaceChildren(...choices);
  }

  async function consult() {
    if (!typed && !hasTiles()) throw new Failure(t("setup.no_tiles"));
    const asked = ++changes;
    const body = typed ? { text: typed, spawn } : { board: rows, spawn };
    const reasons = { not_possible: "play.no_moves" };
    const found = await post("/analyse", { body, reasons }).catch((error) => {
      if (asked === changes) throw error;
    });
    if (!found || asked !== changes) return;
    typed = "";
    place(found.board);
    answer(found.hint);
    offerRules();
    dialog.scrollTo(0, 0);
  }

  /** A new question does not wait for an earlier one, whose answer is then dropped. */
  async function ask() {
    reading = reporting(problem, consult)();
    await reading;
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  }

  function clear() {
    setTyped("");
    place(resized([], rows.length));
  }

  text.oninput = () => setTyped(text.value);
  onPaste(dialog, (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    // A board replaces what was there. A row or a tile goes into the box like any text.
    const isPiece =
      event.target === text && pasted.trim().split(BETWEEN_CELLS).length < FEWEST_CELLS;
    if (isPiece || !pasted.trim()) return;
    event.preventDefault();
    text.value = pasted;
    setTyped(pasted);
    ask();
  });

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
    actions(button(t("setup.ask"), ask, "primary"), fromHere, button(t("setup.clear"), clear)),
    problem,
    make("label", { className: "field" }, t("setup.paste"), text),
    fold("setup.rules", rules),
  );
  body.append(element);
  return dialog;
}
