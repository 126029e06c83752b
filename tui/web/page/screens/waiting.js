// A session that has no room or table to show yet.

import { monster } from "../art.js";
import { h } from "../dom.js";
import { actionOf, button, lineOf } from "../parts.js";

/** @import {View} from "../stage.js" */

/** @type {View<WaitingShown>} */
export const waitingView =
  (stage) =>
  ({ shown }) => {
    stage.announce(...shown.lines.map(({ text }) => text));
    return h(
      "div.waiting",
      {},
      parade(),
      h("h1.notable", {}, shown.title),
      shown.lines.map((line) => lineOf(line)),
      button(actionOf(shown, "leave")),
    );
  };

/** Some monsters, to look at while there is nothing else. */
export function parade() {
  const monsters = [0, 1, 2].map((at) =>
    h("div.hopping", { "--turn": at }, monster({ shape: at, colour: at })),
  );
  return h("div.parade", { key: "parade" }, monsters);
}
