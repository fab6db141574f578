/** Drawing a QR code that the server has worked out. */

import { shape } from "../ui/svg.js";

/** Scanners need a blank border of this many squares. */
const QUIET_ZONE = 4;

/**
 * It is black on white in every theme, since some scanners read nothing else.
 * @param {string[]} rows in which 1 is a dark square
 * @param {string} label
 */
export function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return shape(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, class: "qr", role: "img", "aria-label": label },
    shape("rect", { width: side, height: side, fill: "#fff" }),
    shape("path", { d: squares.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
