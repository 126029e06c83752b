// The layout of each game's board.

import { plainLayout } from "./plain.js";

/** @type {Record<string, import("../table/board.js").Layout>} by the game's key */
const LAYOUTS = {};

/** @param {string} game */
export function layoutOf(game) {
  return LAYOUTS[game] ?? plainLayout;
}
