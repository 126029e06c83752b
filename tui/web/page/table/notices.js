// A table's notices. A phone has no room to spare, so they lie over the far side of the table,
// whole, until they are put away. A button in the top bar brings them back.

import { icon } from "../art.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { iconButton, lineOf, scrolling } from "../parts.js";

/** @import {BoardContext} from "./board.js" */
/** @import {Stage} from "../stage.js" */

/** @type {string[]} the notices that have been put away, for as long as they last */
let putAway = [];

/**
 * A notice's clock is never in its first line.
 * @param {Notice} notice
 */
export function gistOf({ lines }) {
  return lines[0]?.text ?? "";
}

/**
 * Whether any of these calls for attention and has not been put away.
 * @param {readonly Notice[]} notices
 */
function areOpen(notices) {
  return notices.some((each) => each.tone !== "quiet" && !putAway.includes(gistOf(each)));
}

/**
 * @param {Stage} stage
 * @param {readonly Notice[]} notices
 */
function toggle(stage, notices) {
  putAway = areOpen(notices) ? notices.map(gistOf) : [];
  stage.redraw();
}

/**
 * @param {Stage} stage
 * @param {BoardShown} board
 * @param {readonly Notice[]} notices the screen's own
 */
export function noticeButton(stage, board, notices) {
  const all = [...notices, ...board.notices];
  putAway = putAway.filter((gist) => all.map(gistOf).includes(gist));
  const does = { "aria-pressed": String(areOpen(all)), onclick: () => toggle(stage, all) };
  return all.some(({ tone }) => tone !== "quiet") && iconButton("notice", words.notices, does);
}

/**
 * The notices, if any is to be seen, with the buttons that they call for.
 * @param {BoardContext} context
 */
export function noticesOf({ stage, board, notices = [], remedies, isWide }) {
  const all = [...notices, ...board.notices];
  if (!(isWide ? all.length : areOpen(all))) return null;
  const told = all.map(({ title, tone, lines }) =>
    h(
      "p.notice",
      { "data-tone": tone },
      title && [h(`b.${tone}`, {}, title), " · "],
      lines.map((line) => [lineOf(line, "span"), " "]),
    ),
  );
  const canClose = !isWide && !remedies;
  /** @param {Event} event */
  const onclick = ({ target }) => {
    if (!isWide && !(/** @type {Element} */ (target).closest("button"))) toggle(stage, all);
  };
  const parts = [scrolling("div", words.notices, told), remedies, canClose && icon("close")];
  return h("div.notices", { role: "note", onclick }, ...parts);
}
