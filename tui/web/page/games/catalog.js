// The layout of each game's board.

import { booLayout } from "./boo.js";
import { plainLayout } from "./plain.js";
import { duelLayout } from "./terrible.js";

/** @type {Record<string, import("../table/board.js").Layout>} by the game's key */
const LAYOUTS = { boo: booLayout, terrible: duelLayout };

/** @param {string} game */
export function layoutOf(game) {
  return LAYOUTS[game] ?? plainLayout;
}
