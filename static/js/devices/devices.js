/** "Use on another device": making the private link, and voiding it. */

/** @import {Devices, PrivateLink} from "api" */

import { t } from "../boot.js";
import { copyable } from "../ui/clipboard.js";
import { confirmRequest } from "../ui/confirmation.js";
import { button, make } from "../ui/dom.js";
import { actions } from "../ui/parts.js";
import { fill, get, post, reporting } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { qrCode } from "./qr.js";

const THIS_COMPUTER_ONLY = /^(localhost|127\.[\d.]+|\[::1\])$/;

const REPLACE_QUESTION = {
  title: "devices.replace_title",
  warning: "devices.replace_warning",
  accept: "devices.replace_accept",
  decline: "devices.cancel",
};
const VOID_QUESTION = {
  title: "devices.void_title",
  warning: "devices.void_warning",
  accept: "devices.void_accept",
  decline: "devices.cancel",
};

/** @param {PrivateLink} link */
function linkToScanOrCopy({ url, qr }) {
  const isLocal = THIS_COMPUTER_ONLY.test(new URL(url).hostname);
  return [
    qrCode(qr, t("devices.qr")),
    copyable(t("devices.link"), url),
    isLocal ? make("p", { className: "quiet" }, t("devices.local")) : "",
  ];
}

export function open() {
  const { dialog, body } = makeSheet(t("devices.title"), "devices");
  const news = make("p", { role: "status", tabIndex: -1 });
  const problem = make("p", { className: "problem", role: "alert" });

  /**
   * @param {Devices} devices
   * @param {PrivateLink} [link] known only just after it is made: the server cannot show it again
   */
  function contents({ linked, browsers }, link) {
    const others = browsers - 1;
    const create = linked
      ? button(t("devices.replace"), requestLink)
      : button(t("devices.create"), requestLink, "primary");
    return [
      news,
      ...(link ? linkToScanOrCopy(link) : []),
      make("p", {}, t("devices.recovers")),
      make("p", {}, make("strong", {}, t("devices.private"))),
      others > 0 ? make("p", { className: "quiet" }, t("devices.others", { count: others })) : "",
      problem,
      actions(
        link ? "" : create,
        linked || others > 0 ? button(t("devices.void"), confirmVoiding, "danger") : "",
      ),
    ];
  }

  /**
   * @param {string} entry what has just happened
   * @param {Devices} devices
   * @param {PrivateLink} [link]
   */
  function showChange(entry, devices, link) {
    news.textContent = t(entry);
    problem.textContent = "";
    body.replaceChildren(...contents(devices, link));
    // The button that had the focus is gone, and a question may cover the screen until next frame.
    requestAnimationFrame(() => news.focus());
  }

  const requestLink = reporting(problem, async () => {
    const devices = await get("/devices"); // another tab or device may have made a link meanwhile
    const create = async () => {
      const link = await post("/link");
      showChange("devices.scan", { ...devices, linked: true }, link);
    };
    if (!dialog.open) return;
    if (devices.linked) confirmRequest(REPLACE_QUESTION, create);
    else await create();
  });

  const confirmVoiding = () =>
    confirmRequest(VOID_QUESTION, async () => {
      showChange("devices.voided", await post("/unlink"));
    });

  fill(body, async () => {
    const devices = await get("/devices");
    news.textContent = t(devices.linked ? "devices.linked" : "devices.about");
    return contents(devices);
  });
  return dialog;
}
