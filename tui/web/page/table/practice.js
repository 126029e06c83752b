// Trying again from a choice of a review, against bots and with hints.

import { answersOf, topBar } from "../bars.js";
import { words } from "../constants.js";
import { actionOf, button, doing, iconButton } from "../parts.js";
import { boardView } from "./board.js";
import { noticeButton } from "./notices.js";

/** @import {View} from "../stage.js" */

/** @type {View<LocalTableShown>} */
export const practiceView = (stage) => {
  const draw = boardView(stage);
  /** @param {ScreenShown} screen */
  const more = ({ shown }) => answersOf(stage, shown, ["redeal", "story", "help"]);
  const onclick = () => stage.openSheet(words.more, more);

  return ({ shown, setting }) => {
    const [hint, leave, redeal] = ["hint", "leave", "redeal"].map((id) => actionOf(shown, id));
    const around = {
      notices: shown.coach ? [shown.coach, ...shown.notices] : shown.notices,
      instead: !hint && [button(leave), button(redeal, "primary")], // the game is over
    };
    const buttons = [
      noticeButton(stage, shown.board, around.notices),
      button(hint),
      iconButton("more", words.more, { onclick, "data-shortcut": "m" }),
      leave && iconButton("close", leave.label, doing(leave)),
    ];
    return [topBar(shown, buttons), setting && draw(shown, shown.board, setting, around)];
  };
};
