// A page to read: some lines, a game's rules with its goal first, and what the keys do.

import { topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, button, lineOf, scrolling } from "../parts.js";

/** @import {View} from "../stage.js" */

const TAGS = "h2 h3 p ul ol li strong em code table thead tbody tr th td".split(" ");
const SOURCE = /^\[\w\]$/; // marks a rule as published, or as a house ruling

/** @type {View<TextShown>} */
export const textView =
  () =>
  ({ shown, rules }) => {
    const [goal, ...rest] = rules.filter(({ tag }) => tag !== "h1");
    const lines = shown.lines.map((line) => lineOf(line));
    const keys = shown.keys.map(([names, about]) => [h("dt", {}, names), h("dd", {}, about)]);
    const page = h(
      "div.prose",
      {},
      goal && h("div.goal", {}, nodeOf(goal)),
      lines.length > 0 && h("div.lines", {}, lines),
      keys.length > 0 && h("details.keys", {}, h("summary", {}, words.keys), h("dl", {}, keys)),
      rest.map(nodeOf),
    );
    const body = scrolling(`div.page.${shown.from_the_end && "from-the-end"}`, shown.title, page);
    body.dataset.focus = "";
    const others = shown.actions.filter(({ id }) => id !== "back");
    const buttons = [...others, actionOf(shown, "back")].map((action) => button(action));
    return [topBar(shown), body, h("div.buttons.page-foot", {}, buttons)];
  };

/**
 * @param {RulesNode} node
 * @returns {Node | string}
 */
function nodeOf({ tag, text, children }) {
  if (!tag) return text;
  const parts = children.map(nodeOf);
  const isSource = tag === "strong" && SOURCE.test(parts.join(""));
  return h(isSource ? "small.quiet" : TAGS.includes(tag) ? tag : "div", {}, text, parts);
}
