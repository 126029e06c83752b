// The review of a game: a graph of the chances, every choice judged, and why.

import { monster } from "../art.js";
import { moreButton, topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, button, doing, lineOf, scrolling, stepButton } from "../parts.js";
import { chartOf, shareOf } from "./chart.js";
import { parade } from "./waiting.js";

/** @import {View} from "../stage.js" */
/** @typedef {(at: number) => void} Choose */

const PLACED = ["back", "previous", "next", "next_mistake", "table", "practise", "seat"];
const NEAR = 0.06; // of the graph's width: a tap this close to a turning point means that one

/** @type {View<ReviewShown>} */
export const reviewView = (stage) => {
  /** @type {Choose} */
  const choose = (at) => stage.act("choice", { text: String(at + 1) });
  let chosen = 0;
  return ({ shown }) => {
    if (chosen !== shown.chosen) requestAnimationFrame(followInTheList);
    chosen = shown.chosen;
    stage.announce(...[...shown.summary.slice(0, 1), ...shown.reason].map(({ text }) => text));
    const seat = actionOf(shown, "seat");
    const rows = shown.choices.map((choice, at) => {
      const current = { "aria-current": at === chosen, tabindex: at === chosen ? 0 : -1 };
      const attributes = { type: "button", ...current, onclick: () => choose(at) };
      return h("button.judged", attributes, choiceOf(choice, at));
    });
    const body = scrolling(
      "div.review",
      shown.title,
      shown.summary.slice(0, 1).map((line) => lineOf(line)),
      graphOf(shown, choose) ?? parade(),
      shown.summary.slice(1).map((line) => lineOf(line)),
      seat && h("button.button", doing(seat), seat.about),
      rows.length > 0 && h("h2.heading", { key: "choices" }, shown.heading),
      rows,
    );
    const more = moreButton(stage, () => PLACED);
    return [topBar(shown, more), h("div.two-parts", {}, body, chosenOf(shown))];
  };
};

/** Goes to the chosen row, for someone who is at the list and not at the graph. */
function followInTheList() {
  const row = document.querySelector(".judged[aria-current]");
  const graphTop = document.querySelector(".graph")?.getBoundingClientRect().top ?? 0;
  if (row instanceof HTMLElement && document.activeElement?.matches(".judged")) row.focus();
  else if (graphTop < 0) row?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {ReviewShown} shown
 * @param {Choose} choose
 */
function graphOf({ curves, turning_points, choices, chosen }, choose) {
  const own = curves.find((curve) => curve.own);
  if (!own?.chances.length) return null;
  const ordered = [...curves.filter((curve) => curve !== own), own];
  /** @type {(at: number, chances?: readonly number[]) => {"--x": number, "--y": number}} */
  const place = (at, chances = own.chances) => ({
    "--x": shareOf(at, chances),
    "--y": chances[at] ?? 0,
  });
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share = Math.max((event.clientX - left) / width, 0);
    const near = turning_points.find((at) => Math.abs(shareOf(at, own.chances) - share) < NEAR);
    choose(near ?? Math.min(Math.round(share * (own.chances.length - 1)), choices.length - 1));
  };
  const graph = h(
    "div.graph",
    { onclick, "aria-hidden": true },
    chartOf(ordered.map(({ avatar, chances, own }) => ({ avatar, values: chances, filled: own }))),
    h("span.graph-cursor", place(chosen)),
    ordered.map(({ avatar, chances }) =>
      h("span.on-graph", place(chances.indexOf(Math.max(...chances)), chances), monster(avatar)),
    ),
    turning_points.map((at, number) => h("b.on-graph", place(at), number + 1)),
  );
  const turns = turning_points.map((at, number) => {
    const attributes = { type: "button", "aria-current": at === chosen, onclick: () => choose(at) };
    return h("button.button", attributes, number + 1);
  });
  return h(
    "div.graph-box",
    { key: "graph" },
    h("h2.heading", {}, words.chances),
    graph,
    turns.length > 0 && h("div.turns", {}, h("h2.heading", {}, words.turning_points), turns),
  );
}

/**
 * @param {ChoiceShown} choice
 * @param {number} at
 */
function choiceOf({ chance, sign, grade, played, question }, at) {
  return [
    h("b.quiet", {}, at + 1),
    h("span", {}, question && h("small.quiet", {}, question), played),
    h(`span.${grade.tone}`, {}, h("b", {}, `${sign} ${grade.text}`), h("small.quiet", {}, chance)),
  ];
}

/** @param {ReviewShown} shown */
function chosenOf(shown) {
  const choice = shown.choices[shown.chosen];
  const why = scrolling(
    "div.why",
    shown.heading,
    choice && h("div.judged", {}, choiceOf(choice, shown.chosen)),
    shown.reason.map((line) => lineOf(line)),
  );
  why.dataset.key = shown.step; // so that each reason is read from its start
  return h(
    "div.chosen-choice",
    {},
    choice && why,
    h("div.buttons", {}, button(actionOf(shown, "table")), button(actionOf(shown, "practise"))),
    h(
      "div.review-steps",
      {},
      stepButton(shown, "previous"),
      button(actionOf(shown, "next_mistake"), "primary"),
      stepButton(shown, "next"),
    ),
  );
}
