// The view that draws each kind of screen, but for those that only the site has.

import { formView, questionView } from "./dialogs.js";
import { replayView } from "./replay/replay.js";
import { resultView } from "./screens/result.js";
import { reviewView } from "./screens/review.js";
import { roomView } from "./screens/room.js";
import { championView, scoreView } from "./screens/score.js";
import { textView } from "./screens/text.js";
import { waitingView } from "./screens/waiting.js";
import { welcomeView } from "./screens/welcome.js";
import { choiceView } from "./table/choice.js";
import { practiceView } from "./table/practice.js";
import { tableView } from "./table/table.js";

/** @type {Partial<Record<ScreenKind, import("./stage.js").View<any>>>} */
export const views = {
  welcome: welcomeView,
  waiting: waitingView,
  room: roomView,
  score: scoreView,
  champion: championView,
  result: resultView,
  review: reviewView,
  text: textView,
  table: tableView,
  choice: choiceView,
  practice: practiceView,
  replay: replayView,
  question: questionView,
  form: formView,
};
