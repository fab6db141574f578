/** "Play on another device": making the private link, and turning it off. */

/** @import {Devices, PrivateLink} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { copyable } from "../ui/clipboard.js";
import { confirmRequest } from "../ui/confirmation.js";
import { button, make } from "../ui/dom.js";
import { actions, headline, quiet } from "../ui/parts.js";
import { fill, get, post, reporting } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { qrCode } from "./qr.js";
import { onTwoScreens } from "./two_screens.js";

const THIS_COMPUTER_ONLY = /^(localhost|127\.[\d.]+|\[::1\])$/;

const REPLACE_QUESTION = {
  title: "devices.replace_title",
  warning: "devices.replace_warning",
  accept: "devices.replace_accept",
  decline: "devices.cancel",
};
const UNLINK_QUESTION = {
  title: "devices.unlink_title",
  warning: "devices.unlink_warning",
  accept: "devices.unlink_accept",
  decline: "devices.cancel",
};

/** @param {PrivateLink} link */
function linkToScanOrCopy({ url, qr }) {
  const isLocal = THIS_COMPUTER_ONLY.test(new URL(url).hostname);
  return [
    qrCode(qr, t("devices.qr")),
    make("p", {}, make("strong", {}, t("devices.private"))),
    copyable(t("devices.link"), url),
    isLocal ? quiet(t("devices.local")) : "",
  ];
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("devices.title"));
  const news = make("div", { role: "status", tabIndex: -1 });
  const problem = make("p", { className: "problem", role: "alert" });

  /**
   * @param {"about" | "linked" | "scan" | "unlinked"} stage which names the headline
   * @param {Devices} devices
   * @param {PrivateLink} [link] known only just after it is made: the server cannot show it again
   */
  function contents(stage, { linked, browsers }, link) {
    const others = browsers - 1;
    const create = button(t(linked ? "devices.replace" : "devices.create"), requestLink, "primary");
    const unlink = button(t(others > 0 ? "devices.sign_out" : "devices.turn_off"), confirmUnlink);
    news.replaceChildren(headline(t(`devices.${stage}`), t(`devices.${stage}_detail`)));
    problem.textContent = "";
    return [
      news,
      ...(link ? linkToScanOrCopy(link) : [game.state ? onTwoScreens(game.state.board) : ""]),
      others > 0 ? quiet(t("devices.others", { count: others })) : "",
      problem,
      actions(link ? "" : create, linked || others > 0 ? unlink : ""),
    ];
  }

  /** @param {(Node | string)[]} parts */
  function showChange(parts) {
    body.replaceChildren(...parts);
    // The button that had the focus is gone, and a question may cover the screen until next frame.
    requestAnimationFrame(() => news.focus());
  }

  const requestLink = reporting(problem, async () => {
    const devices = await get("/devices"); // another tab or device may have made a link meanwhile
    const create = async () => {
      showChange(contents("scan", { ...devices, linked: true }, await post("/link")));
    };
    if (!dialog.open) return;
    if (devices.linked) confirmRequest(REPLACE_QUESTION, create);
    else await create();
  });

  const confirmUnlink = () =>
    confirmRequest(UNLINK_QUESTION, async () => {
      showChange(contents("unlinked", await post("/unlink")));
    });

  fill(body, async () => {
    const devices = await get("/devices");
    return contents(devices.linked ? "linked" : "about", devices);
  });
  return dialog;
}
