// A screen of lines, rows and buttons, and the list of saved rooms.

import { topBar } from "../../tui/web/page/bars.js";
import { h } from "../../tui/web/page/dom.js";
import {
  actionOf,
  button,
  doing,
  label,
  lineOf,
  meterOf,
  offeredIn,
  scrolling,
} from "../../tui/web/page/parts.js";
import { sectionOf } from "../../tui/web/page/screens/score.js";

/** @import {Child} from "../../tui/web/page/dom.js" */
/** @import {View} from "../../tui/web/page/stage.js" */

/** @type {View<ListShown>} */
export const listView =
  (stage) =>
  ({ shown }) => {
    stage.announce(shown.headline?.text ?? "");
    const rows = shown.rows.map(({ action, tag }) => rowOf(actionOf(shown, action), tag));
    return pageOf(
      shown,
      shown.headline && lineOf(shown.headline, "h2.verdict"),
      shown.progress && meterOf(shown.progress),
      shown.lines.map((line) => lineOf(line)),
      rows,
    );
  };

/** @type {View<SavedRoomsShown>} */
export const roomsView =
  () =>
  ({ shown }) => {
    const rooms = offeredIn(shown, shown.rooms).map((action) => {
      const row = rowOf(action);
      row?.setAttribute("aria-pressed", String(action.id === shown.chosen));
      return row;
    });
    const lines = [...shown.faults, ...shown.about].map((line) => lineOf(line));
    return pageOf(shown, rooms, lines, shown.score.map(sectionOf));
  };

/**
 * A wide button, with what it is for.
 * @param {Action | undefined} action
 * @param {Line | null} [tag]
 */
export function rowOf(action, tag, classes = "") {
  if (!action) return undefined;
  const about = action.about && h("small", {}, h("bdi", {}, action.about));
  const words = h("span", {}, label(action.label), about);
  return h(`button.button.list-row.${classes}`, doing(action), words, tag && lineOf(tag, "span"));
}

/**
 * @param {Presentation} shown
 * @param {Child[]} parts
 */
function pageOf(shown, ...parts) {
  const below = shown.actions.filter((each) => each.placement !== "body" && !each.refusal);
  const buttons = below.map((action, at) =>
    button(action, at === 0 && action.id !== "back" ? "primary" : ""),
  );
  return [
    topBar(shown),
    scrolling("div.page.list", shown.title, ...parts),
    h("div.buttons.page-foot", {}, buttons),
  ];
}
