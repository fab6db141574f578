/** A lesson: its steps one after another, and then the way on. */

/** @import {Lesson} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { nameOf } from "../navigation/browser_history.js";
import { addresses, close, leaveForBoard, readdress } from "../navigation/stack.js";
import { button, make } from "../ui/dom.js";
import { fill, get } from "../ui/requests.js";
import { makeSheet, retitle } from "../ui/sheet.js";
import { lessonName } from "./lesson_list.js";
import { playStep } from "./lesson_step.js";

const HABITS = ["corner", "order", "pairs", "danger"];

/**
 * @param {number} number of the step in hand, from 1
 * @param {number} count
 */
function stepBar(number, count) {
  const parts = Array.from({ length: count }, (_, index) =>
    make("i", { className: index < number ? "reached" : "" }),
  );
  const ariaLabel = t("lesson.step", { number, steps: count });
  return make("div", { className: "step-bar", role: "img", ariaLabel }, ...parts);
}

/** The four habits, a line each. */
function recap() {
  const lines = HABITS.map((habit) => make("li", {}, t(`habit.${habit}`)));
  return make("ol", { className: "recap", ariaLabel: t("lesson.recap") }, ...lines);
}

/**
 * @param {Game} _
 * @param {string} first the id of the lesson to begin with
 */
export function open(_, first) {
  const { dialog, body } = makeSheet(t("menu.learn"), "wide");

  /** @param {string} [following] the lesson to take after this one */
  function waysOn(following) {
    if (["review", "replay"].includes(nameOf(addresses().at(-2) ?? ""))) {
      return [button(t("lesson.to_review"), () => close(dialog), "primary")];
    }
    const play = button(t("lesson.to_game"), leaveForBoard, following ? "" : "primary");
    if (!following) return [play];
    const onward = () => {
      readdress(dialog, `lesson/${following}`);
      load(following);
    };
    return [button(t("learn.next", { lesson: lessonName(following) }), onward, "primary"), play];
  }

  /**
   * @param {Lesson} lesson
   * @param {number} number
   * @param {string | undefined} following
   * @returns {HTMLElement}
   */
  function stepOf(lesson, number, following) {
    const { id, steps } = lesson;
    const next = () => fill(body, async () => [stepOf(lesson, number + 1, following)]);
    function onward() {
      if (number < steps.length) return [button(t("lesson.next"), next, "primary")];
      return following ? waysOn(following) : [recap(), ...waysOn()];
    }
    return playStep(id, number, steps[number - 1], stepBar(number, steps.length), onward);
  }

  /** @param {string} id */
  function load(id) {
    fill(body, async () => {
      const [lesson, { lessons }] = await Promise.all([
        get("/lessons/{lesson}", { params: { lesson: id }, reasons: { not_found: "lesson.none" } }),
        get("/lessons"),
      ]);
      retitle(dialog, lessonName(id));
      const later = lessons.slice(lessons.findIndex((one) => one.id === id) + 1);
      // A lesson that was left goes on from there, and one that is done begins again.
      const number = (lesson.solved % lesson.steps.length) + 1;
      return [stepOf(lesson, number, later.find(({ done }) => !done)?.id)];
    });
  }

  load(first);
  return dialog;
}
