// The layout of each game's board.

import { booLayout } from "./boo.js";
import { plainLayout } from "./plain.js";

/** @type {Record<string, import("../table/board.js").Layout>} by the game's key */
const LAYOUTS = { boo: booLayout };

/** @param {string} game */
export function layoutOf(game) {
  return LAYOUTS[game] ?? plainLayout;
}
