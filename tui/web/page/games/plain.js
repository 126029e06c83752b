// The board of any game that has no layout of its own: its seats, and its zones one under another.

import { words } from "../constants.js";
import { h } from "../dom.js";
import { button, lineOf, meterOf, scrolling } from "../parts.js";
import { boardButtons, dock, headlineOf, newsArea } from "../table/areas.js";
import { cardButton } from "../table/card.js";
import { seatOf } from "../table/seat.js";

/** @type {import("../table/board.js").Layout} */
export const plainLayout = () => (context) => {
  const { board } = context;
  const seats = board.seats.map((_, at) => seatOf(board, at, "in-full.speaks-aside"));
  const zones = board.zones.map(({ id, title, note, cards }) =>
    h(
      "div.plain-zone",
      { key: id },
      title && h("h2", {}, h("bdi", {}, title), " ", h("span.quiet", {}, note)),
      cards.map((card) => cardButton(context, card)),
    ),
  );
  return h(
    "div.plain-board",
    {},
    scrolling("div.plain-zones", words.table, seats, zones),
    newsArea(context),
    board.progress && meterOf(board.progress),
    board.news && lineOf(board.news),
    headlineOf(board),
    dock(context, boardButtons(context), button(context.action("again"))),
  );
};
