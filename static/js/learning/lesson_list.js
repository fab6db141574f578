/** The lessons by name, and as a list that shows what is done. */

/** @import {LessonProgress} from "api" */

import { boot, t } from "../boot.js";
import { make } from "../ui/dom.js";
import { section, textButton } from "../ui/parts.js";
import { icon } from "../ui/svg.js";

/**
 * A lesson on a habit goes by that habit's name and sentence.
 * @param {string} id
 */
const isHabit = (id) => `habit.${id}_name` in boot.words;

/** @param {string} id */
export const lessonName = (id) => t(isHabit(id) ? `habit.${id}_name` : `lesson.${id}`);

/** @param {string} id */
export const lessonAbout = (id) => t(isHabit(id) ? `habit.${id}` : `lesson.${id}_about`);

/**
 * @param {LessonProgress[]} lessons
 * @param {(id: string) => unknown} go
 */
export function lessonList(lessons, go) {
  const items = lessons.map(({ id, steps, solved, done }, index) => {
    const begun = solved ? t("lesson.step", { number: solved + 1, steps }) : "";
    const item = textButton(lessonName(id), done ? t("lesson.done") : begun, () => go(id));
    const mark = { className: done ? "lesson-mark done" : "lesson-mark", ariaHidden: "true" };
    item.prepend(make("span", mark, done ? icon("check") : `${index + 1}`));
    return item;
  });
  return section("learn.lessons", make("div", { className: "lessons" }, ...items));
}
