// The table as it was at one choice of a review, with the judgement of that choice.

import { icon } from "../art.js";
import { moreButton, topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, button, doing } from "../parts.js";
import { boardView } from "./board.js";

/** @import {View} from "../stage.js" */

const PLACED = ["back", "previous", "next", "practise"];

/** @type {View<ChoiceTableShown>} */
export const choiceView = (stage) => {
  const draw = boardView(stage);
  return ({ shown, setting }) => {
    /** @type {(id: string, text: string) => Element | undefined} */
    const step = (id, text) => {
      const action = actionOf(shown, id);
      const named = { "aria-label": text, title: text, "data-repeats": true };
      return action && h(`button.button.step-${id}`, { ...doing(action), ...named }, icon("back"));
    };
    const instead = [
      step("previous", words.choice_before),
      button(actionOf(shown, "practise"), "primary"),
      step("next", words.choice_after),
    ];
    const around = { notices: [shown.judgement], instead, said: [shown.judgement.title] };
    return [
      topBar(
        shown,
        moreButton(stage, () => PLACED),
      ),
      // Stepping past a verdict must not act it out over the judgement.
      setting && draw(shown, shown.board, { ...setting, verdicts: 0 }, around),
    ];
  };
};
