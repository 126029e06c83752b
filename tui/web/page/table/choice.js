// The table as it was at one choice of a review, with the judgement of that choice.

import { moreButton, topBar } from "../bars.js";
import { actionOf, button, stepButton } from "../parts.js";
import { boardView } from "./board.js";
import { noticeButton } from "./notices.js";

/** @import {View} from "../stage.js" */

const PLACED = ["back", "previous", "next", "practise"];

/** @type {View<ChoiceTableShown>} */
export const choiceView = (stage) => {
  const draw = boardView(stage);
  return ({ shown, setting }) => {
    const instead = [
      stepButton(shown, "previous"),
      button(actionOf(shown, "practise"), "primary"),
      stepButton(shown, "next"),
    ];
    const around = { notices: [shown.judgement], instead, said: [shown.judgement.title] };
    return [
      topBar(
        shown,
        noticeButton(stage, shown.board, around.notices),
        moreButton(stage, () => PLACED),
      ),
      // Stepping past a verdict must not act it out over the judgement.
      setting && draw(shown, shown.board, { ...setting, verdicts: 0 }, around),
    ];
  };
};
