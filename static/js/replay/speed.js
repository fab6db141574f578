/** How fast moves are played for the viewer, by the coach or in a replay. */

import { t } from "../boot.js";
import { prefer, preference } from "../settings/preferences.js";
import { make } from "../ui/dom.js";

const MOVES_A_SECOND = [1, 2, 4, 8, 16, 30];

const step = () => Number(preference("pace").match(/^[0-5]$/) ?? 2);

/** Milliseconds from one move to the next. */
export const pause = () => 1000 / MOVES_A_SECOND[step()];

export function speedControl() {
  const slider = make("input", { type: "range", min: "0", max: "5", value: `${step()}` });
  const describe = () => {
    slider.setAttribute("aria-valuetext", t("speed.value", { count: MOVES_A_SECOND[step()] }));
  };
  slider.oninput = () => {
    prefer("pace", slider.value);
    describe();
  };
  describe();
  return make("label", { className: "speed" }, t("speed.label"), slider);
}
