import { topBar } from "../bars.js";
import { button, scrolling } from "../parts.js";

/** @import {View} from "../stage.js" */

/** @type {View<ResultShown>} */
export const resultView =
  () =>
  ({ shown }) => [
    topBar(shown),
    scrolling(
      "div.answers",
      shown.title,
      shown.actions.map((action) => button(action)),
    ),
  ];
