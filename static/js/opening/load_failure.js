/** This travels inside each page that has a script, and says so if that script does not arrive. */

import { byId } from "../ui/dom.js";

byId("script").addEventListener("error", () => {
  byId("load-failure").hidden = false;
  byId("load-again").focus();
});
byId("load-again").onclick = () => location.reload();
