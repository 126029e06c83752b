// A room's score, and the end of a series.

import { monster } from "../art.js";
import { topBar } from "../bars.js";
import { h } from "../dom.js";
import { actionOf, button, lineOf, scrolling } from "../parts.js";
import { celebration } from "./celebration.js";

/** @import {View} from "../stage.js" */

/** @type {View<ScoreShown>} */
export const scoreView =
  () =>
  ({ shown }) => [
    topBar(shown),
    scrolling("div.page.sections", shown.title, shown.sections.map(sectionOf)),
    h("div.buttons.page-foot", {}, button(actionOf(shown, "back"))),
  ];

/** @type {View<ChampionShown>} */
export const championView =
  (stage) =>
  ({ shown }) => {
    stage.announce(shown.headline.text);
    const top = celebration(shown.winners, shown.headline.text);
    return [
      topBar(shown),
      scrolling("div.page.sections", shown.title, top, sectionOf(shown.standings)),
      h("div.buttons.page-foot", {}, button(actionOf(shown, "back"), "primary.big")),
    ];
  };

/** @param {ScoreSection} section */
export function sectionOf({ title, columns, rows, lines }) {
  const headings = columns.map((text) => h("th", { scope: "col" }, text));
  const table = h("table.figures", {}, h("tr", {}, h("td"), headings), rows.map(rowOf));
  return h(
    "section.answers",
    {},
    title && h("h2.heading", {}, title),
    rows.length > 0 && table,
    lines.map((line) => lineOf(line, "p.score-note")),
  );
}

/** @param {ScoreLine} row */
function rowOf({ name, avatar, figures, note, own }) {
  const who = h("span", {}, h("bdi", {}, name), note && h("small.quiet", {}, note));
  return h(
    "tr",
    { "aria-current": own },
    h("th", { scope: "row" }, h("div.scorer", {}, avatar && monster(avatar), who)),
    figures.map((figure) => h("td", {}, figure)),
  );
}
