import { topBar } from "../bars.js";
import { button, scrolling } from "../parts.js";

/** @import {View} from "../stage.js" */

/** @type {View<TextShown>} */
export const textView =
  () =>
  ({ shown }) => [
    topBar(shown),
    scrolling(
      "div.answers",
      shown.title,
      shown.actions.map((action) => button(action)),
    ),
  ];
