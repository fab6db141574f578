/** The player's devices, each with a button that signs it out. */

/** @import {Device, DeviceList} from "api" */

import { boot, t } from "../boot.js";
import { leaveForBoard } from "../navigation/stack.js";
import { reload } from "../opening/reload.js";
import { platform } from "../play/platform.js";
import { askFirst } from "../ui/confirmation.js";
import { button, make } from "../ui/dom.js";
import { quiet, section } from "../ui/parts.js";
import { allowing, get, post, problemText, reporting } from "../ui/requests.js";

/** @param {Device} device */
function nameOf({ browser, system }) {
  if (!system) return browser ?? t("devices.unknown");
  return t("devices.label", { browser: browser ?? t("devices.unknown"), system });
}

/** @param {Device} device */
function detailOf({ current, last_used }) {
  if (current) return t("devices.current");
  if (!last_used) return t("devices.unused");
  const when = new Date(last_used).toLocaleString(boot.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return t("devices.used", { when });
}

/**
 * The question says what would still lead to the games afterwards.
 * @param {Device} device
 * @param {DeviceList} list
 */
function questionAbout({ current }, { devices }) {
  const here = devices.length > 1 ? "devices.leave_here" : "devices.leave_last";
  return {
    title: current ? "devices.leave_here_title" : "devices.leave_title",
    warning: current ? here : "devices.leave_that",
    accept: "devices.leave",
  };
}

/** @param {Device} device */
async function signOut({ id, current }) {
  // Another device, or a try whose answer was lost, may have done it already.
  const doneAlready = allowing(current ? "no_game" : "not_found");
  await post("/devices/{id}/sign-out", { params: { id } }).catch(doneAlready);
  if (!current) return;
  await leaveForBoard();
  platform.store.clear();
  reload();
}

/**
 * @param {Device[]} devices
 * @param {(list: DeviceList, change: () => Promise<void>) => Promise<void>} changing runs a
 *   sign-out, and shows what is left of this list afterwards
 */
export function deviceList(devices, changing) {
  const problem = problemText();

  /** @param {Device} device */
  function item(device) {
    const [name, detail] = [nameOf(device), detailOf(device)];
    const ask = reporting(problem, async () => {
      const list = await get("/devices/list"); // the warning must be true now
      if (!problem.isConnected) return;
      const leave = () => signOut(device);
      askFirst(questionAbout(device, list), device.current ? leave : () => changing(list, leave));
    });
    const leave = button(t("devices.leave"), ask);
    leave.setAttribute("aria-label", t("devices.leave_named", { device: `${name} (${detail})` }));
    return make("li", {}, make("div", {}, make("strong", {}, name), quiet(detail)), leave);
  }

  const items = make("ul", { className: "device-list" }, ...devices.map(item));
  return section("devices.yours", items, problem);
}
