// A game's board, by that game's layout. It serves a player, a spectator, a review and a replay.

import { h } from "../dom.js";
import { layoutOf } from "../games/catalog.js";
import { actionOf } from "../parts.js";
import { gistOf, noticesOf } from "./notices.js";
import { storyOf } from "./story.js";

/** @import {Child} from "../dom.js" */
/** @import {Stage} from "../stage.js" */
/**
 * What a screen adds to its board.
 * @typedef {object} Surroundings
 * @property {readonly Notice[]} [notices] the most urgent first
 * @property {Child} [remedies] buttons that belong with the notices
 * @property {Child} [instead] buttons that take the place of the game's own
 * @property {Child} [talk] what goes under the story, where that is beside the board
 * @property {string[]} [said] more for a screen reader to say
 */
/**
 * All that a layout draws from.
 * @typedef {object} BoardFacts
 * @property {Stage} stage
 * @property {BoardShown} board
 * @property {BoardSetting} setting
 * @property {(id: string) => Action | undefined} action
 * @property {boolean} isWide the story is beside the board
 * @property {boolean} hasNewVerdict in this drawing only, and never in the first
 * @typedef {BoardFacts & Surroundings} BoardContext
 */
/**
 * Called once for a board, so it can keep what the page alone knows. What it returns draws it.
 * @typedef {(stage: Stage) => (context: BoardContext) => Child} Layout
 */

export const wideWindow = matchMedia("(min-width: 56rem) and (min-height: 32rem)");

/**
 * Call it once for a screen. What it returns draws the board, which fills the room that is left.
 * @param {Stage} stage
 */
export function boardView(stage) {
  /** @type {ReturnType<Layout> | undefined} */
  let draw;
  let verdicts = Number.NaN;
  /** @type {string[]} the last two, since one often comes back after a question */
  let headlines = [];
  wideWindow.onchange = () => stage.redraw();

  /**
   * @param {Presentation} shown whose actions the board's ids name
   * @param {BoardShown} board
   * @param {BoardSetting} setting
   * @param {Surroundings} [around]
   */
  return (shown, board, setting, around = {}) => {
    const [isWide, hasNewVerdict] = [wideWindow.matches, setting.verdicts === verdicts + 1];
    const action = (/** @type {string} */ id) => actionOf(shown, id);
    const context = { stage, board, setting, action, isWide, hasNewVerdict, ...around };
    verdicts = setting.verdicts;
    draw ??= layoutOf(setting.game)(stage);
    headlines = [...new Set([...headlines, board.headline.text])].slice(-2);
    const said = [...sentencesOf(context), ...headlines, ...(around.said ?? [])];
    stage.announce(...new Set(said.filter(Boolean)));
    return h(
      "div.board",
      { key: "board", onclick: dropFocus },
      h("div.board-area.scrolls", {}, draw(context)),
      isWide && h("div.board-side", {}, noticesOf(context), storyOf(board), around.talk),
    );
  };
}

/**
 * A button that was clicked must not keep the focus, or Space would shout where it should pass.
 * @param {MouseEvent} event
 */
function dropFocus({ detail: clicks }) {
  if (clicks && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
}

/**
 * What a screen reader should say when it changes.
 * @param {BoardContext} context
 */
function sentencesOf({ board, notices = [] }) {
  const told = board.story.slice(-3).filter((line) => line.tone !== "quiet");
  return [
    ...told.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)),
    ...[...notices, ...board.notices].map(gistOf),
    board.news?.text ?? "",
    board.banner,
    board.cue,
  ];
}
