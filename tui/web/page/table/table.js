// A game in progress: its board, and all that any table has around it.

import { topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, button, doing, iconButton } from "../parts.js";
import { boardView, wideWindow } from "./board.js";
import { noticeButton } from "./notices.js";
import { openChat, openDilemma, openMore, openTaunts, talkOf } from "./sheets.js";

/** @import {Stage, View} from "../stage.js" */

const RACE_BUZZ = 30; // milliseconds

/** The chat that has been read, which outlasts a look at the rules. */
let read = { screen: "", lines: 0 };

/** @type {View<TableShown>} */
export const tableView = (stage) => {
  const draw = boardView(stage);
  /** @type {TableShown | undefined} */
  let before;

  return ({ id, shown, setting }) => {
    const markRead = (/** @type {TableShown} */ { chat_heard: lines }) => {
      read = { screen: id, lines };
    };
    if (read.screen !== id || wideWindow.matches) markRead(shown);
    if (shown !== before) react(stage, shown, before);
    before = shown;
    const around = {
      notices: shown.notices,
      remedies: button(actionOf(shown, shown.remedy), "primary"),
      instead: insteadOfMoves(stage, shown),
      talk: wideWindow.matches && talkOf(stage, shown),
    };
    return [
      topBar(
        shown,
        noticeButton(stage, shown.board, shown.notices),
        talkButtons(stage, shown, markRead),
        helpAndMore(stage, shown),
      ),
      setting && draw(shown, shown.board, setting, around),
    ];
  };
};

/**
 * Buzzes for a new question, and puts a dilemma or takes it back.
 * @param {Stage} stage
 * @param {TableShown} shown
 * @param {TableShown} [before]
 */
function react(stage, shown, before) {
  if (shown.step !== before?.step) {
    if (shown.your_turn) stage.buzz();
    else if (shown.board.time_left || shown.board.urgent) stage.buzz(RACE_BUZZ);
  }
  if (shown.dilemma && !before?.dilemma) queueMicrotask(() => openDilemma(stage, shown));
  const answered = !shown.dilemma && before?.dilemma;
  if (answered) queueMicrotask(() => stage.closeSheet(answered.title));
}

/**
 * The button under the thumb while the player has no moves to make, if any.
 * @param {Stage} stage
 * @param {TableShown} shown
 */
function insteadOfMoves(stage, shown) {
  const onclick = () => openDilemma(stage, shown);
  if (shown.dilemma) return h("button.button.primary", { onclick }, shown.dilemma.title);
  const onward = actionOf(shown, "result") ?? actionOf(shown, "play_on");
  const room = actionOf(shown, "room");
  if (onward) return button(onward, "primary");
  return room && h("button.button", doing(room), words.to_the_room);
}

/**
 * The ways to the taunts and to the chat, unless those are beside the board.
 * @param {Stage} stage
 * @param {TableShown} shown
 * @param {(shown: TableShown) => void} markRead
 */
function talkButtons(stage, shown, markRead) {
  const [taunt, isUnread] = [actionOf(shown, "taunt"), shown.chat_heard > read.lines];
  const taunts = { onclick: () => openTaunts(stage), "data-shortcut": taunt?.keys[0] };
  const chat = {
    onclick: () => openChat(stage, markRead),
    "data-shortcut": actionOf(shown, "say")?.keys[0],
    "data-unread": isUnread && Math.min(shown.chat_heard - read.lines, 9),
  };
  return [
    taunt && !taunt.refusal && iconButton("taunt", words.taunts, taunts),
    !wideWindow.matches && iconButton("chat", isUnread ? words.unread_chat : words.chat, chat),
  ];
}

/**
 * @param {Stage} stage
 * @param {TableShown} shown
 */
function helpAndMore(stage, shown) {
  const help = actionOf(shown, "help");
  return [
    help && iconButton("help", words.rules, doing(help)),
    iconButton("more", words.more, { onclick: () => openMore(stage), "data-shortcut": "m" }),
  ];
}
