// Taps and keys. Each acts once, and on what was on screen when it was made.

import { typist } from "./focus.js";

/** @import {Stage} from "./stage.js" */

const DOUBLE_TAP_TIME = 350; // milliseconds
const DOUBLE_TAP_DISTANCE = 24; // pixels

/** The presenters' names for the keys that a browser names otherwise. */
const KEY_NAMES = new Map([
  [" ", "space"],
  ["?", "question_mark"],
  ["+", "plus"],
  ["-", "minus"],
  ["=", "equals_sign"],
]);

/** @param {Stage} stage */
export function listenToTaps(stage) {
  /** @type {{tap: Tap | undefined} | undefined} the press that the next click ends */
  let press;
  let last = { x: 0, y: 0, at: -DOUBLE_TAP_TIME };
  let isSecond = false;

  /** @param {Event} event */
  const tapAt = (event) => {
    // A form sends its own action, with its values.
    const button = targetOf(event).closest("[data-action]:not([type=submit])");
    const id = button?.getAttribute("data-action");
    return id ? stage.tapOn(id) : undefined;
  };

  document.addEventListener("pointerdown", (event) => {
    const distance = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    isSecond = event.timeStamp - last.at < DOUBLE_TAP_TIME && distance < DOUBLE_TAP_DISTANCE;
    press = { tap: tapAt(event) };
    typist.isCutOff = false;
    document.body.classList.remove("tabbing");
  });

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const pressed = event.detail > 0 ? press : undefined; // a key or a screen reader makes none
    if (pressed) press = undefined;
    if (pressed && isSecond && !targetOf(event).closest("input, label, [data-repeats]")) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    if (pressed) last = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    const tap = pressed ? pressed.tap : tapAt(event);
    if (tap) stage.send(tap);
  };
  document.addEventListener("click", onClick, { capture: true });
}

/** @param {Stage} stage */
export function listenToKeys(stage) {
  document.addEventListener("keydown", (event) => {
    const key = KEY_NAMES.get(event.key) ?? event.key.toLowerCase().replace(/^arrow/, "");
    const target = targetOf(event);
    if (key === "tab") document.body.classList.add("tabbing");
    if (typist.isCutOff && !target.matches("input")) {
      typist.isCutOff = !["enter", "escape", "tab"].includes(key);
      if (["enter", "space"].includes(key)) event.preventDefault();
      return;
    }
    // Within a part that is marked so, a screen's keys work whatever has the focus.
    const isFirst = !["enter", "tab"].includes(key) && target.closest("[data-keys-first]");
    const presses =
      !isFirst && ["enter", "space"].includes(key) && target.matches("button, summary, a");
    if (presses && event.repeat) event.preventDefault();
    if (presses || key === "tab" || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!isFirst && target.matches("input, select") && key !== "escape") return;
    const scrolls =
      target.matches('.scrolls[tabindex="0"]') && /^(up|down|page.*|home|end|space)$/.test(key);
    if (scrolls && !isFirst) return;
    const mayRepeat = /^(left|right|up|down)$/.test(key);
    if ((event.repeat && !mayRepeat) || stage.press(key)) event.preventDefault();
  });
}

/** @param {Event} event */
function targetOf(event) {
  return /** @type {Element} */ (event.target);
}
