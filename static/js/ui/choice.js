/** Radio buttons, drawn as one segmented control. */

import { make } from "./dom.js";

let groups = 0;

/**
 * @param {string} legend
 * @param {[string, string, string?][]} options value, label and a line of explanation
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choice(legend, options, chosen, choose) {
  const name = `choice-${++groups}`;
  const labels = options.map(([value, label, detail]) =>
    make(
      "label",
      {},
      make("input", {
        type: "radio",
        name,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      make("span", {}, label, detail ? make("small", {}, ` ${detail}`) : ""),
    ),
  );
  const segments = make("div", { className: "segments" }, ...labels);
  return make("fieldset", {}, make("legend", {}, legend), segments);
}
