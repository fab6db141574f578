/** How the player does in each habit, over their latest reviewed games. */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { meter, quiet, section } from "../ui/parts.js";
import { get } from "../ui/requests.js";

/** A section, or nothing until a game has been reviewed. */
export async function habitProgress() {
  const { games, habits } = await get("/habits");
  if (!games) return "";
  const rows = habits.map(({ kind, share, trend }) => {
    const changed = trend === "up" || trend === "down";
    const change =
      changed && make("b", { className: trend === "up" ? "good" : "bad" }, t(`habit.${trend}`));
    return make(
      "div",
      {},
      make("p", {}, make("strong", {}, t(`habit.${kind}_name`)), " ", change || ""),
      meter(share, `${Math.round(100 * share)}%`),
      quiet(t(`habit.${kind}_measure`)),
    );
  });
  return section("habit.progress", quiet(t("habit.games", { count: games })), ...rows);
}
