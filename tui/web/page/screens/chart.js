// A chart of how something went over a game, which stretches to any size.

import { inkOf } from "../art.js";
import { h } from "../dom.js";

/**
 * @typedef {object} Curve
 * @property {Avatar} avatar whose colour it has
 * @property {readonly number[]} values from 0 to 1
 * @property {boolean} filled
 */

/** @param {Curve[]} curves the one on top last */
export function chartOf(curves) {
  const paths = curves.map(({ avatar, values, filled }) => {
    const points = values.map((value, at) => `${shareOf(at, values)} ${1 - value}`).join(" ");
    return h(
      `g.${inkOf(avatar)}`,
      {},
      filled && h("path", { d: `M0 1 ${points} 1 1` }),
      h("polyline", { points }),
    );
  });
  const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg.chart", box, paths);
}

/**
 * Returns how far along a chart one of its values is, from 0 to 1.
 * @param {number} at
 * @param {readonly number[]} values
 */
export function shareOf(at, values) {
  return at / Math.max(values.length - 1, 1);
}
