// Acting out a duel's damage: the card that flies at its victim, and the knockout.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { moodyMonster } from "../table/mood.js";

/** @import {DuelContext} from "./terrible.js" */

/** @param {DuelContext} duel */
export function missileOf({ hit, near, setting }) {
  if (!hit) return null;
  const attributes = { key: setting.verdicts, "--to": hit.seat === near ? "100%" : "0%" };
  return h(`span.duel-missile.dark.${hit.source.ink}`, attributes, sprite(hit.source.sprite));
}

/**
 * The last blow, which stays once it has landed.
 * @param {DuelContext} duel
 */
export function knockoutOf({ board: { hit, seats }, hit: fresh }) {
  if (!hit?.knockout.length) return null;
  const [loser, winner] = [seats[hit.seat], seats[1 - hit.seat]];
  return h(
    `div.duel-knockout.dark.${fresh ? "duel-fresh" : ""}`,
    { key: "knockout", "aria-hidden": true },
    sprite(hit.knockout, "duel-letters.bad"),
    winner && moodyMonster(winner),
    sprite(hit.source.sprite, `duel-striker.${hit.source.ink}`),
    h("span.duel-loser", {}, loser && moodyMonster(loser)),
  );
}
