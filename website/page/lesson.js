// A lesson: a game's board, with the coach's words above it.

import { topBar } from "../../tui/web/page/bars.js";
import { h } from "../../tui/web/page/dom.js";
import {
  actionOf,
  button,
  doing,
  iconButton,
  lineOf,
  scrolling,
} from "../../tui/web/page/parts.js";
import { boardView } from "../../tui/web/page/table/board.js";

/** @import {View} from "../../tui/web/page/stage.js" */

/** @type {View<LocalTableShown>} */
export const lessonView = (stage) => {
  const draw = boardView(stage);
  /** @type {Notice | null} the last words stay while the tutor moves, so that nothing jumps */
  let coach = null;

  return ({ shown, setting }) => {
    coach = shown.coach ?? (coach && { ...coach, lines: coach.lines.slice(0, 1) });
    const [goOn, help, leave] = ["go_on", "help", "leave"].map((id) => actionOf(shown, id));
    const lines = coach?.lines ?? [];
    const told = [
      h("b.good", {}, coach?.title, " · "),
      lines.map((each) => [lineOf(each, "span"), " "]),
    ];
    const around = { said: lines.map(({ text }) => text), instead: button(goOn, "primary.big") };
    const board = setting && draw(shown, shown.board, setting, around);
    const meant = board?.querySelector(`[data-action="${CSS.escape(shown.pointed_at)}"]`);
    if (shown.pointed_at) meant?.setAttribute("data-pointed-at", "");
    return [
      topBar(
        shown,
        help && iconButton("help", help.label, doing(help)),
        leave && iconButton("close", leave.label, doing(leave)),
      ),
      coach && scrolling("div.coach.notice", coach.title, ...told),
      board,
    ];
  };
};
