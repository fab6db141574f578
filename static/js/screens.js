/** The second script: all that the first screen leaves out. `loadScreens()` gives these exports. */

// It has run already. Importing it keeps the first screen in one file; see scripts/build.js.
import "./main.js";

export { undoWithConsent } from "./daily/undo_question.js";
export { follow, open } from "./navigation/router.js";
export { pollGamepads } from "./play/input/gamepad.js";
