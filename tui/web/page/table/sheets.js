// The sheets over a table. Each says what the table asks, and a race can be answered from it.

import { answersOf, chatLine } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf } from "../parts.js";
import { boardButtons, headlineOf } from "./areas.js";
import { storyOf } from "./story.js";

/** @import {ScreenOf, Stage} from "../stage.js" */

const MORE = "story details pause away mute hint wait resign room leave".split(" ");

/** @param {Stage} stage */
export function openMore(stage) {
  open(stage, words.more, (shown) => answersOf(stage, shown, MORE, "pairs"));
}

/** @param {Stage} stage */
export function openTaunts(stage) {
  open(stage, words.taunts, (shown) => answersOf(stage, shown, tauntsOf(shown), "pairs"));
}

/**
 * @param {Stage} stage
 * @param {(shown: TableShown) => void} markRead
 */
export function openChat(stage, markRead) {
  open(stage, words.chat, (shown) => {
    markRead(shown);
    const refusal = actionOf(shown, "say")?.refusal;
    return [storyOf(shown.board), chatLine(stage, shown) ?? h("p.quiet", {}, refusal)];
  });
}

/**
 * @param {Stage} stage
 * @param {TableShown} asking
 */
export function openDilemma(stage, asking) {
  open(stage, asking.dilemma?.title ?? "", (shown) => [
    h("p", {}, shown.dilemma?.text),
    answersOf(stage, shown, shown.dilemma?.answers ?? []),
  ]);
}

/**
 * The taunts and the line for chat, for beside the board.
 * @param {Stage} stage
 * @param {TableShown} shown
 */
export function talkOf(stage, shown) {
  return [answersOf(stage, shown, tauntsOf(shown), "pairs"), chatLine(stage, shown)];
}

/** @param {TableShown} shown */
function tauntsOf(shown) {
  return shown.actions.map(({ id }) => id).filter((id) => id.startsWith("taunt:"));
}

/**
 * @param {Stage} stage
 * @param {string} title
 * @param {(shown: TableShown) => Element | (Element | null)[]} draw
 */
function open(stage, title, draw) {
  stage.openSheet(title, (/** @type {ScreenOf<TableShown>} */ { shown }) => {
    const { board } = shown;
    const action = (/** @type {string} */ id) => actionOf(shown, id);
    const race = board.urgent && h("div.dock", {}, boardButtons({ board, action }));
    const isAsked = !shown.dilemma && (board.urgent || board.time_left || shown.your_turn);
    return [isAsked && h("div.table-asks", { key: "asks" }, headlineOf(board), race), draw(shown)];
  });
}
