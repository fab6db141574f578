/** Wiring: input → intent → game (queue, retry, state) → view. */

import { boot } from "./boot.js";
import { Game } from "./game.js";
import { listenToKeys } from "./input/keyboard.js";
import { createScreen } from "./view/screen.js";

const fresh = () => ({ path: "new" });
const game = new Game(createScreen({ start: () => game.act(fresh()) }), fresh);

listenToKeys((dir) => game.act(dir));
addEventListener("focus", () => game.refresh());
document.addEventListener("visibilitychange", () => document.hidden || game.refresh());
addEventListener("pagehide", () => game.part());
addEventListener("pageshow", (event) => {
  if (event.persisted && game.parted) location.reload();
  else if (event.persisted) game.refresh();
});

game.begin(boot);
// A request that was on its way at the reload may have landed after the page was built.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (visit?.type !== "navigate") game.refresh();
