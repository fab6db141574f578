/** Playing a recorded game: play, pause, step, speed and a scrubber, on the game's own board. */

/** @import {Replay} from "./reel.js" */

import { t } from "../boot.js";
import { Board } from "../view/board.js";
import { button, make } from "../view/dom.js";
import { tabulate } from "../view/spoken.js";
import { fill, reporting } from "./asking.js";
import { arrow } from "./drawing.js";
import { Reel } from "./reel.js";
import { describeRules, unrankedLabels } from "./rules.js";
import { repeatable } from "./sheet.js";
import { pause, speedControl } from "./speed.js";

/** How many moves ahead to fetch while playing. */
const AHEAD = 32;

/**
 * @param {Reel} reel
 * @param {Replay} replay
 * @param {(body: object) => unknown} play
 */
function viewer(reel, replay, play) {
  const { moves, seed, rules } = replay;
  const surface = make("div", { className: "board" });
  const board = new Board(surface);
  const table = make("table");
  const where = make("p", { className: "where" });
  const problem = make("p", { className: "problem", role: "alert" });
  const scrubber = make("input", {
    type: "range",
    max: `${moves}`,
    value: "0",
    ariaLabel: t("replay.position"),
    oninput: () => jump(scrubber.valueAsNumber),
  });
  const toggle = repeatable(button(t("replay.play"), () => setPlaying(!playing), "primary"));
  let shown = -1;
  let wanted = 0;
  let seeking = false;
  let playing = false;
  let timer = 0;

  /** One request at a time, always for the latest place asked for. */
  async function drawWanted() {
    if (seeking) return;
    seeking = true;
    try {
      while (shown !== wanted) {
        const { move, step, board: rows, score } = await reel.frame(wanted);
        if (step && move === shown + 1) board.play(step);
        board.show(rows);
        tabulate(table, rows);
        where.textContent = t("replay.where", { move, moves, score });
        scrubber.setAttribute("aria-valuetext", where.textContent);
        shown = move;
      }
    } finally {
      seeking = false;
      if (shown !== wanted) setPlaying(false);
    }
  }

  /** @param {number} move */
  function seek(move) {
    wanted = Math.max(0, Math.min(move, moves));
    scrubber.value = `${wanted}`;
    reporting(problem, drawWanted)();
  }

  /** @param {number} move */
  function jump(move) {
    setPlaying(false);
    seek(move);
  }

  function tick() {
    if (wanted === moves || !surface.isConnected) return setPlaying(false);
    timer = setTimeout(tick, pause());
    if (!seeking) seek(wanted + 1);
    reel.around(Math.min(wanted + AHEAD, moves));
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    toggle.textContent = t(on ? "replay.pause" : "replay.play");
    where.setAttribute("aria-live", on ? "off" : "polite");
    clearTimeout(timer);
    if (on && wanted === moves) seek(0);
    if (on) tick();
  }

  const [back, forward] = /** @type {const} */ (["left", "right"]).map((dir) => {
    const one = button("", () => jump(wanted + (dir === "left" ? -1 : 1)));
    one.title = t(dir === "left" ? "replay.back" : "replay.forward");
    one.setAttribute("aria-label", one.title);
    one.append(arrow(dir));
    return repeatable(one);
  });
  const mine = reporting(problem, () => play({ seed, size: rules.size, spawn: rules.spawn }));
  const about = [
    describeRules(replay),
    t("replay.final", { score: replay.score }),
    ...unrankedLabels(replay),
  ];
  const controls = make(
    "div",
    { className: "controls" },
    where,
    scrubber,
    make("div", { className: "actions" }, back, toggle, forward),
    speedControl(),
    problem,
    seed === null ? "" : button(t("replay.yourself"), mine),
    make("p", { className: "quiet" }, about.join(" · ")),
  );
  const element = make(
    "div",
    { className: "viewer" },
    surface,
    controls,
    make("div", { className: "spoken" }, table),
  );

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!element.isConnected) return removeEventListener("keydown", onKey);
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, number>} */
    const places = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: moves };
    if (key in places && !(target instanceof HTMLInputElement)) jump(places[key]);
    else if (key === " " && !(target instanceof HTMLButtonElement)) setPlaying(!playing);
    else return;
    event.preventDefault();
  }

  addEventListener("keydown", onKey);
  setPlaying(false);
  seek(0);
  // In a dialog, Space would otherwise press Close.
  requestAnimationFrame(() => element.closest("dialog") && toggle.focus());
  return element;
}

/**
 * @param {HTMLElement} container
 * @param {string} path of the game's frames
 * @param {(body: object) => unknown} play starts a game with this body for /new
 */
export function showViewer(container, path, play) {
  const reel = new Reel(path);
  fill(container, async () => [viewer(reel, await reel.around(0), play)]);
}
