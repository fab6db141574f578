/** The script for play with no connection. It shares no code with the first screen's. */

export { DIRECTIONS } from "./rules.js";
