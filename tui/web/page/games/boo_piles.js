// The middle of a table of Monster Boo: the rule in force, the three piles, and the count.

import { monster, sprite } from "../art.js";
import { monsters } from "../constants.js";
import { h } from "../dom.js";
import { doing, lineOf, scrolling } from "../parts.js";
import { aboutCard, cardFace, telling } from "../table/card.js";

/** @import {BoardContext} from "../table/board.js" */

export const BACK = /** @type {CardShown} */ (/** @type {unknown} */ ({ traits: [] }));

/** @param {BoardShown} board */
export function pilesOf(board) {
  return board.zones.filter((zone) => zone.id.startsWith("pile:"));
}

/**
 * The rule and the piles or, until there are any, the shuffling.
 * @param {BoardContext} context
 */
export function matOf(context) {
  const { board } = context;
  const piles = pilesOf(board).map((pile) => pileOf(context, pile));
  const backs = [-1, 0, 1].map((by) => h("span", { "--by": by }, cardFace(context, BACK)));
  return h(
    "div.boo-mat",
    { "data-rule": board.rule },
    board.rule ? ruleOf(board) : h("p.boo-rule.quiet", {}, board.news?.text),
    piles.length ? h("div.boo-piles", {}, piles) : h("div.boo-piles.boo-shuffle", {}, backs),
  );
}

/**
 * Its words stand between shapes of no colour, or between colours of no shape.
 * @param {BoardShown} board
 */
function ruleOf({ rule, banner }) {
  const signs =
    rule === "shape"
      ? [0, 1, 6, 3].map((shape) => sprite(monsters[shape] ?? []))
      : ["red", "gold", "teal", "blue"].map((ink) => h(`i.${ink}`));
  return h("p.boo-rule.dark.text", { key: rule }, signs.slice(0, 2), banner, signs.slice(2));
}

/**
 * A pile's Monster, and beside it what lies on it. If no card can go there, it tells what it is.
 * @param {BoardContext} context
 * @param {ZoneShown} pile
 */
function pileOf(context, { id, title, note, cards, action: actionId, letter, laid_by: laidBy }) {
  const { board, setting, action } = context;
  const [[head, top], lay, layer] = [cards, action(actionId), board.seats[laidBy ?? -1]];
  const about = [`${title} ${note}`, ...cards.filter((card) => card.name).flatMap(aboutCard)];
  const tag = head?.tag ?? top?.stamp;
  const isOpen = lay && !lay.refusal;
  const does = isOpen
    ? doing(lay)
    : telling(context, [...about, ...(lay?.refusal ? [lay.refusal] : [])]);
  const laid = { key: note, "--from": laidBy === setting.seat ? 1 : -1 };
  return h(
    `button.boo-pile.${isOpen ? "open" : ""}.${layer ? "just-laid" : ""}`,
    { ...does, key: id, "data-zone": id, "data-fit": tag?.tone },
    h("span.for-readers", {}, title, " ", h("bdi", {}, layer?.name)),
    h("span.boo-head", { key: head?.face }, head && cardFace(context, head)),
    h(
      "span.boo-stack",
      {},
      h("span.boo-layer", {}, layer ? monster(layer.avatar) : lay && h("kbd", {}, letter)),
      h("span.boo-top", laid, top && cardFace(context, { ...top, stamp: null }, "tiny")),
      top && h("b", {}, note),
    ),
    tag && h("b.boo-fit", {}, tag.text),
  );
}

/**
 * What the player could have counted, with its table in two halves.
 * @param {BoardContext} context
 * @param {CountShown} count
 */
export function countOf({ action }, { title, rows: [headings = [], ...rows], lines }) {
  const half = Math.ceil(rows.length / 2);
  /** @type {(cells: readonly Line[], tag: string) => Element} */
  const rowOf = (cells, tag) => h("tr", {}, ...cells.map((c) => lineOf(c, c.text ? tag : "td")));
  const halves = [rows.slice(0, half), rows.slice(half)].map((part) =>
    h("table", {}, rowOf(headings, "th"), ...part.map((row) => rowOf(row, "td"))),
  );
  const below = lines.map((line) => lineOf(line));
  const name = action("count")?.label ?? title;
  return scrolling("div.boo-count", name, h("h2.accent", {}, title), halves, below);
}
