// The winners of a game or a series, large and in confetti, over the news.

import { inkOf } from "../art.js";
import { inks } from "../constants.js";
import { h } from "../dom.js";
import { moodyMonster } from "../table/mood.js";

const PIECES = 36;
const TRIUMPHANT = "^o^";

/**
 * @param {readonly Avatar[]} winners with none, there is nothing to celebrate
 * @param {string} headline
 * @param {string} [detail]
 */
export function celebration(winners, headline, detail) {
  const confetti = Array.from({ length: PIECES }, (_, at) =>
    h(`i.${inks[at % inks.length]}`, { "--x": at / PIECES, "--y": (at * at * 0.618) % 1 }),
  );
  const monsters = winners.map((avatar, at) =>
    h("div.hopping", { "--turn": at }, moodyMonster({ avatar, face: TRIUMPHANT })),
  );
  const ink = winners.length === 1 && winners[0] ? inkOf(winners[0]) : "accent";
  return h(
    "div.celebration",
    {},
    winners.length > 0 && h("div.parade", { "--winners": winners.length }, confetti, monsters),
    h(`h2.${ink}`, {}, h("bdi", {}, headline)),
    detail && h("p", {}, detail),
  );
}
