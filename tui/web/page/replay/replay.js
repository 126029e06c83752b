// A past game, stop by stop: its board, a caption, and controls that never move.

import { monster } from "../art.js";
import { moreButton, topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, doing, iconButton, label, meterOf, scrolling } from "../parts.js";
import { boardView, wideWindow } from "../table/board.js";
import { storyLine } from "../table/story.js";
import { controls, IN_THE_CONTROLS } from "./controls.js";

/** @import {Stage, View} from "../stage.js" */

const LONG_CAPTION = 160; // characters, above which it is set smaller

/** @type {View<ReplayShown>} */
export const replayView = (stage) => {
  let drawBoard = boardView(stage);
  let drawn = "";

  return ({ shown, setting }) => {
    const [{ board, caption }, help] = [shown, actionOf(shown, "help")];
    if (!board || !setting) return [topBar(shown), shown.checking && meterOf(shown.checking)];
    const place = `${shown.at} ${shown.viewpoint}`;
    if (place !== drawn && !shown.animated) drawBoard = boardView(stage); // it acts nothing out
    drawn = place;
    const story = wideWindow.matches ? board.story : [];
    const said = caption.map((line) => line.text);
    const headline = { ...board.headline, ...(said.includes(board.headline.text) && { text: "" }) };
    return h(
      "div.replay",
      { "data-keys-first": true },
      topBar(
        shown,
        resultButton(shown),
        help && iconButton("help", help.label, doing(help)),
        moreButton(stage, () => [...IN_THE_CONTROLS, "back", "help", "result"]),
      ),
      drawBoard(shown, { ...board, story, headline }, setting, { said }),
      captionOf(shown, board, setting),
      controls(stage, shown, () => stage.openSheet(words.whose_view, viewpoints(stage))),
    );
  };
};

/**
 * Returns a line in which the players and the cards on the board have their colours.
 * @param {Line} line
 * @param {BoardShown} board
 * @param {BoardSetting} setting
 * @returns {StoryLine}
 */
export function withMentions(line, { seats }, { cards }) {
  const mentions = [
    ...seats.map(({ name }, seat) => ({ words: name, seat, ink: "" })),
    ...Object.values(cards).map(({ name, ink }) => ({ words: name, seat: null, ink })),
  ];
  return { ...line, mentions: mentions.filter((each) => line.text.includes(each.words)) };
}

/**
 * At the start, the game's goal takes the place of who drew what, which the board shows anyway.
 * @param {ReplayShown} shown
 * @param {BoardShown} board
 * @param {BoardSetting} setting
 */
function captionOf({ at, goal, caption }, board, setting) {
  const lines = caption.map((line) => {
    const told = storyLine(board, withMentions(line, board, setting));
    told.classList.add("told");
    told.classList.toggle("for-readers", at === 0 && line.tone === "quiet");
    return told;
  });
  const text = h("div", {}, at === 0 && goal && h("p.caption-goal", {}, goal), lines);
  const isLong = (text.textContent?.length ?? 0) > LONG_CAPTION;
  return scrolling(`div.caption.${isLong ? "long" : ""}`, words.caption, text);
}

/** @param {ReplayShown} shown */
function resultButton(shown) {
  const result = actionOf(shown, "result");
  return result && iconButton("cup", result.label, doing(result));
}

/** @param {Stage} stage */
function viewpoints(stage) {
  /** @param {{shown: ReplayShown}} screen */
  return ({ shown }) =>
    h(
      "div.answers.viewpoints",
      { onclick: () => stage.closeSheet() },
      shown.viewpoints.map(({ seat, action: id }, at) => {
        const [action, player] = [actionOf(shown, id), shown.board?.seats[seat ?? -1]];
        const isChosen = at === shown.viewpoint;
        const marks = { "aria-pressed": String(isChosen), "data-focus": isChosen };
        const face = player && monster(player.avatar);
        return (
          action && h("button.button", { ...doing(action), ...marks }, face, label(action.label))
        );
      }),
    );
}
