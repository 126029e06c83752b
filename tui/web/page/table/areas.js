// The parts that every layout places: the news, the headline, and the buttons under the thumb.

import { h } from "../dom.js";
import { button, doing, label, lineOf } from "../parts.js";
import { noticesOf } from "./notices.js";
import { storyOf } from "./story.js";

/** @import {Child} from "../dom.js" */
/** @import {BoardContext} from "./board.js" */

const LATEST_LINES = 12;

/**
 * The notices or, with none, the end of the story. It takes the room that it is given, and scrolls.
 * In a wide window it is empty, since both are beside the board.
 * @param {BoardContext} context
 */
export function newsArea(context) {
  const { board, notices = [], isWide } = context;
  // A quiet notice can last a whole game, so it ends the story and does not hide it.
  const quiet = [...notices, ...board.notices].filter(({ tone }) => tone === "quiet");
  const lasting = quiet.flatMap(({ lines }) => lines.map((line) => ({ ...line, mentions: [] })));
  const story = storyOf({ ...board, story: [...board.story, ...lasting] }, LATEST_LINES);
  return h("div.news-area", {}, !isWide && (noticesOf(context) ?? story));
}

/**
 * What is happening, or what to do.
 * @param {BoardShown} board
 */
export function headlineOf({ cue, headline }) {
  const shout = cue && [h("b.cue", { key: cue }, cue), " "];
  return h("div.headline", { key: "headline" }, shout, lineOf(headline, "span"));
}

/**
 * A row of buttons that is always as high: these, unless the screen has others in their place.
 * @param {BoardContext} context
 * @param {Child[]} buttons
 */
export function dock({ instead }, ...buttons) {
  const row = h("div.dock", { key: "dock" }, ...(instead ? [instead] : buttons));
  return row.hasChildNodes() ? row : null;
}

/**
 * A button that empties as the time to answer a race runs out.
 * @param {BoardShown} board
 * @param {Action} action
 */
export function raceButton({ time_left: left }, action) {
  const timed = { ...doing(action), "--share": left?.share ?? 1, "data-shortcut": action.keys[0] };
  const seconds = left && h("small", { "aria-hidden": true }, left.label);
  return h("button.button.race", timed, label(action.label), seconds);
}

/**
 * The board's own buttons, the first of them foremost.
 * @param {Pick<BoardContext, "board" | "action">} context
 */
export function boardButtons({ board, action }) {
  return board.buttons.map((id, at) => {
    const offered = action(id);
    if (offered && board.time_left && at === 0) return raceButton(board, offered);
    return button(offered, at === 0 ? "primary" : "");
  });
}
