// The site's menu: a row for each entry, with a monster beside each game.

import { monster } from "../../tui/web/page/art.js";
import { h } from "../../tui/web/page/dom.js";
import { lineOf, offeredIn, scrolling } from "../../tui/web/page/parts.js";
import { parade } from "../../tui/web/page/screens/waiting.js";
import { siteWords } from "./build.js";
import { rowOf } from "./list.js";

/** @import {View} from "../../tui/web/page/stage.js" */

/** @type {View<MenuShown>} */
export const menuView =
  () =>
  ({ shown }) => {
    const status = shown.status.map((line) => lineOf(line, "span"));
    const top = h("header", {}, parade(), h("h1", {}, shown.title), h("p.status", {}, status));
    const entries = offeredIn(shown, shown.entries).map((action, at) => {
      const row = rowOf(action, null, action.id === shown.suggested ? "primary" : "");
      if (action.id.startsWith("play:")) row?.append(monster({ shape: at + 3, colour: at + 4 }));
      return row;
    });
    const credit = h("p.credit.quiet", {}, siteWords.credit);
    return scrolling("div.page.list.menu", shown.question, top, entries, credit);
  };
