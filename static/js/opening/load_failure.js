/** This travels inside each page that has a script, and says so if that script does not arrive. */

import { byId } from "../ui/dom.js";

/** @param {string} path */
const depth = (path) => path.split("/").filter(Boolean).length;

byId("script").addEventListener("error", () => {
  const failure = byId("load-failure");
  const { path = "", ifPrefixed = "" } = failure.dataset;
  // A proxy has cut a prefix off the path without telling the server, whose log should say so too.
  if (depth(location.pathname) > depth(path)) {
    failure.firstChild?.replaceWith(ifPrefixed);
    new Image().src = `${location.pathname}?unknown-prefix`;
  }
  failure.hidden = false;
  byId("load-again").focus();
});
byId("load-again").onclick = () => location.reload();
