import { topBar } from "../bars.js";
import { boardView } from "./board.js";

/** @import {View} from "../stage.js" */

/** @type {View<TableShown>} */
export const tableView = (stage) => {
  const draw = boardView(stage);
  return ({ shown, setting }) => [
    topBar(shown),
    setting && draw(shown, shown.board, setting, { notices: shown.notices }),
  ];
};
