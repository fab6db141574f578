/** Wiring for the page of a shared replay. It leaves the visitor's game alone unless asked. */

import { boot } from "./boot.js";
import { newKey } from "./connection.js";
import { ask, fill } from "./screens/asking.js";
import { Reel } from "./screens/reel.js";
import { viewer } from "./screens/viewer.js";
import { byId } from "./view/dom.js";
import { applyLook } from "./view/theme.js";

/** @param {object} body for /new */
async function play(body) {
  await ask({ path: "new", key: newKey(), body });
  location.assign(boot.root);
  // The button stays busy while this page is leaving, and works again if Back returns to it.
  await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}

applyLook();
const reel = new Reel(boot.frames ?? "", "replay.missing");
const options = { over: true, reviewed: false }; // only a finished game can be shared
fill(byId("viewer"), async () => [viewer(reel, await reel.around(0), play, options).element]);
