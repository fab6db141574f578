/** "Play on another device": making or pasting the private link, and the list of devices. */

/** @import {DeviceList, PrivateLink} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { copyable } from "../ui/clipboard.js";
import { askFirst } from "../ui/confirmation.js";
import { button, make } from "../ui/dom.js";
import { actions, fold, headline } from "../ui/parts.js";
import { Failure, fill, get, post, problemText, reporting } from "../ui/requests.js";
import { keepFresh, makeSheet } from "../ui/sheet.js";
import { deviceList } from "./device_list.js";
import { pasteForm } from "./paste.js";
import { qrCode } from "./qr.js";
import { onTwoScreens } from "./two_screens.js";

const THIS_COMPUTER_ONLY = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Milliseconds between looks for a device that has joined or left. */
const REFRESH_INTERVAL = 3000;

const REPLACE_QUESTION = {
  title: "devices.replace_title",
  warning: "devices.replace_warning",
  accept: "devices.replace",
};
const UNLINK_QUESTION = {
  title: "devices.unlink_title",
  warning: "devices.unlink_warning",
  accept: "devices.unlink",
};

/** @param {PrivateLink} privateLink */
function toScanOrCopy({ url, qr }) {
  const isLocal = THIS_COMPUTER_ONLY.test(new URL(url).hostname);
  return [
    isLocal ? make("p", {}, t("devices.local")) : "",
    qrCode(qr, t("devices.qr")),
    make("p", {}, make("strong", {}, t("devices.private"))),
    copyable(t("devices.link"), url),
  ];
}

/** @param {DeviceList} list */
const idsOf = ({ devices }) => `${devices.map(({ id }) => id).sort()}`;

/**
 * Which headline the screen opens with.
 * @param {DeviceList} list
 */
function stageOf({ has_progress, linked }) {
  if (!has_progress) return "empty";
  return linked ? "linked" : "about";
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("devices.open"));
  const news = make("div", { role: "status", tabIndex: -1 });
  const problem = problemText();

  /** What the screen says now. @type {{list: DeviceList, privateLink?: PrivateLink} | undefined} */
  let shown;

  /**
   * @param {"empty" | "about" | "linked" | "scan" | "joined" | "unsure" | "unlinked" | "voided"}
   *   stage names the headline
   * @param {DeviceList} list
   * @param {PrivateLink} [privateLink] known only just after it is made, and never again
   * @returns {(Node | string)[]}
   */
  function contents(stage, list, privateLink) {
    const { linked, has_progress, signed_out } = list;
    const hasOthers = list.devices.length > 1;
    const create = button(
      t(linked ? "devices.replace" : "devices.create"),
      requestPrivateLink,
      "primary",
    );
    const unlink = button(t("devices.unlink"), () => confirmUnlink(list));
    const paste = pasteForm(game, !has_progress);
    const picture = game.state && !hasOthers ? onTwoScreens(game.state.board) : "";
    const start = has_progress ? [picture, create, fold("devices.have_link", paste)] : [paste];
    news.replaceChildren(
      headline(t(`devices.${stage}`), t(privateLink ? "devices.save" : `devices.${stage}_detail`)),
    );
    problem.textContent = "";
    shown = { list, privateLink };
    return [
      news,
      signed_out ? make("p", {}, make("strong", {}, t("devices.signed_out"))) : "",
      problem,
      ...(privateLink ? toScanOrCopy(privateLink) : start),
      has_progress || hasOthers || linked ? deviceList(list.devices, signOut) : "",
      linked || hasOthers ? actions(unlink) : "",
    ];
  }

  /** @param {(Node | string)[]} parts */
  function showChange(parts) {
    body.replaceChildren(...parts);
    // The button that had the focus is gone, and a question may cover the screen until next frame.
    requestAnimationFrame(() => news.focus());
  }

  /**
   * Make a change that voids the private link, if there is one, and show the screen that it gives.
   * @param {DeviceList} list
   * @param {() => Promise<(Node | string)[]>} change
   */
  async function voidingPrivateLink(list, change) {
    try {
      showChange(await change());
    } catch (error) {
      if (!(error instanceof Failure) || error.refusal || !list.linked) throw error;
      // The server may have made the change before its answer was lost.
      showChange(contents("unsure", list));
      throw new Failure(`${error.message} ${t("devices.unsure_detail")}`);
    }
  }

  /** @param {DeviceList} list */
  const makePrivateLink = (list) =>
    voidingPrivateLink(list, async () =>
      contents("scan", { ...list, linked: true }, await post("/link")),
    );

  /**
   * @param {DeviceList} before
   * @param {() => Promise<void>} request
   */
  const signOut = (before, request) =>
    voidingPrivateLink(before, async () => {
      await request();
      const list = await get("/devices/list");
      const wasVoided = (before.linked || shown?.list.linked) && !list.linked;
      return contents(wasVoided ? "voided" : stageOf(list), list);
    });

  /** Devices join, and are signed out, while the screen is open. */
  async function catchUp() {
    const before = shown;
    const list = await get("/devices/list");
    if (!before || shown !== before) return;
    const { privateLink } = before;
    if (before.list.linked && !list.linked) {
      showChange(contents(list.has_progress ? "voided" : "empty", list));
    } else if (
      idsOf(list) !== idsOf(before.list) ||
      list.has_progress !== before.list.has_progress
    ) {
      showChange(contents(privateLink ? "joined" : stageOf(list), list, privateLink));
    }
  }

  const requestPrivateLink = reporting(problem, async () => {
    const list = await get("/devices/list"); // another tab or device may have made one meanwhile
    if (!dialog.open) return;
    if (!list.has_progress) showChange(contents("empty", list));
    else if (list.linked) askFirst(REPLACE_QUESTION, () => makePrivateLink(list));
    else await makePrivateLink(list);
  });

  /** @param {DeviceList} list */
  const confirmUnlink = (list) =>
    askFirst(UNLINK_QUESTION, () =>
      voidingPrivateLink(list, async () => contents("unlinked", await post("/unlink"))),
    );

  keepFresh(dialog, REFRESH_INTERVAL, catchUp);
  fill(body, async () => {
    const list = await get("/devices/list");
    return contents(stageOf(list), list);
  });
  return dialog;
}
