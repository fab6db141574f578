/** Wiring for the page of a shared replay. It leaves the visitor's game alone unless asked. */

import { boot } from "./boot.js";
import { newKey } from "./connection.js";
import { ask } from "./screens/asking.js";
import { showViewer } from "./screens/viewer.js";
import { byId } from "./view/dom.js";
import { applyLook } from "./view/theme.js";

applyLook();
showViewer(byId("viewer"), boot.frames ?? "", async (body) => {
  await ask({ path: "new", key: newKey(), body });
  location.assign(boot.root);
  // The button stays busy while this page is leaving, and works again if Back returns to it.
  await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
});
