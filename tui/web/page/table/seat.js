// A player at the table: their monster, their name, how they stand, and what they say.

import { inkOf } from "../art.js";
import { h } from "../dom.js";
import { moodyMonster } from "./mood.js";

/** @import {Attributes, Child} from "../dom.js" */

const MAX_SPEECH = 32; // characters in a bubble; the story has the rest

/**
 * Give it `--at`, from 0 at the left of the window to 1 at the right, to keep its bubble in sight.
 * @param {BoardShown} board
 * @param {number} at the seat's number
 * @param {string} [classes] "in-full" for a row with figures, "speaks-aside" for a bubble in it
 * @param {Attributes} [attributes]
 * @param {Child[]} more
 */
export function seatOf(board, at, classes = "", attributes = {}, ...more) {
  const seat = board.seats[at];
  if (!seat) return null;
  const { name, you, figures, presence, speech, active } = seat;
  const urgent = figures[0]?.tone === "bad" ? "bad" : "";
  return h(
    `div.seat.${active ? "active" : ""}.${classes}`,
    { key: `seat:${at}`, "aria-current": active, ...attributes },
    moodyMonster(seat),
    figures.length > 0 &&
      h(`b.seat-standing.${urgent}`, { key: seat.standing, "aria-hidden": true }, seat.standing),
    h(`bdi.seat-name.${inkOf(seat.avatar)}`, {}, you || name),
    h(
      "span.seat-figures",
      {},
      figures.map(({ tone, text }) => h(`span.${tone}`, {}, text)),
    ),
    presence && h(`span.seat-presence.${presence.tone}`, {}, presence.text),
    ...more,
    speech && bubbleOf(speech, board.speakers.indexOf(at)),
  );
}

/**
 * @param {string} speech
 * @param {number} order
 */
function bubbleOf(speech, order) {
  const text = [...speech].length > MAX_SPEECH ? [...speech].slice(0, MAX_SPEECH).join("") : speech;
  const attributes = { key: speech, "aria-hidden": true, "--order": order };
  return h("span.bubble", attributes, h("bdi", {}, text, text !== speech && "…"));
}
