/** The coach plays in a practice copy: a hint, its move, and again, until anything interrupts. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { isPracticeCopy } from "../play/practice.js";
import { pause, speedControl } from "../replay/speed.js";
import { button, byId, make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { withConsent } from "./hint.js";

/** These lead to the controls and work them, so they do not stop the coach. */
const FOCUS_KEYS = ["Tab", "Shift"];
const PRESSING_KEYS = ["Enter", " "];
const SLIDER_KEYS = /^(Arrow|Page|Home|End)/;

/** @param {Game} game */
function play(game) {
  const { state } = game;
  if (!state || game.automatic || document.hidden) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let timer = 0;
  let moved = 0;
  let copyId = isPracticeCopy(state) ? state.id : undefined;

  function stop() {
    listening.abort();
    unwatch();
    clearTimeout(timer);
    game.automatic = false;
    notify("running");
  }

  const unwatch = game.watch((now, refused) => {
    const { hint } = now;
    copyId ??= now.id;
    if (refused || now.over || now.id !== copyId || !isPracticeCopy(now)) return stop();
    if (!hint) return game.act({ path: "hint" });
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        // Another tab has moved, or the player's own game is on its way back.
        if (game.state !== now || !game.idle) return stop();
        moved = performance.now();
        game.act(hint.dir);
      },
      moved + pause() - performance.now(),
    );
  });

  const speed = speedControl();
  const controls = make(
    "span",
    { className: "running" },
    make("strong", {}, t("auto.playing")),
    speed,
    button(t("auto.stop"), stop),
  );
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const onSpeed = speed.contains(target);
    if (event.key === "Tab" && !byId("notice").contains(target)) {
      // The controls stand before the board in the page, so Tab alone would lead away from them.
      event.preventDefault();
      return speed.querySelector("input")?.focus();
    }
    if (PRESSING_KEYS.includes(event.key) && target.matches("#notice button")) return;
    if (FOCUS_KEYS.includes(event.key) || (onSpeed && SLIDER_KEYS.test(event.key))) return;
    event.stopPropagation(); // the key that stops the coach makes no move
    if (event.key.startsWith("Arrow") || event.key === " ") event.preventDefault();
    stop();
  };
  const onPointer = (/** @type {Event} */ event) => {
    if (!byId("notice").contains(/** @type {Node} */ (event.target))) stop();
  };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", onPointer, options);
  document.addEventListener("visibilitychange", stop, options);

  game.automatic = true;
  notify("running", { text: t("auto.playing"), node: controls });
  game.act(copyId ? { path: "hint" } : { path: "new", body: { from: { id: state.id } } });
}

/** @param {Game} game */
export const open = (game) => withConsent(game, () => play(game), "auto.cost");
