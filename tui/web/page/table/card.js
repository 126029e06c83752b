// A card of any game.

import { sprite } from "../art.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { doing } from "../parts.js";

/** @import {Attributes, Child} from "../dom.js" */
/** @import {BoardContext} from "./board.js" */

/**
 * The picture of a card, which cannot be touched. It is `--card` wide. A tiny one has no words.
 * @param {BoardContext} context
 * @param {CardShown} card
 * @param {string} [classes] such as "tiny"
 * @param {Child[]} more to print on it
 */
export function cardFace({ setting }, card, classes = "", ...more) {
  const art = setting.cards[card.face ?? -1];
  const printed = card.traits.length
    ? card.traits.map((trait) => h(`span.card-words.${trait.tone}`, {}, h("span", {}, trait.text)))
    : card.name && h("span.card-words", {}, card.name);
  return h(
    `span.card.dark.${art?.ink ?? (card.name ? "text" : "magic.face-down")}.${classes}`,
    { role: "img", "data-face": card.face, "aria-label": aboutCard(card).join(". ") },
    art && sprite(art.sprite),
    printed,
    ...more,
    card.stamp && h(`span.stamp.${card.stamp.tone}`, { key: card.stamp.text }, card.stamp.text),
  );
}

/**
 * A card as a button, with its tag. It does the card's action, or else tells what the card is.
 * @param {BoardContext} context
 * @param {CardShown} card
 * @param {Attributes} [attributes]
 * @param {Child} [face]
 * @param {Child} [tag]
 */
export function cardButton(
  context,
  card,
  attributes = {},
  face = cardFace(context, card),
  tag = tagOf(card.tag),
) {
  const action = context.action(card.action);
  const does = action
    ? { ...doing(action), "aria-pressed": String(card.chosen) }
    : telling(context, aboutCard(card));
  const name = `button.card-button.${card.chosen ? "chosen" : ""}`;
  return h(name, { ...does, ...attributes }, face, tag);
}

/** @param {Line | null} tag */
export function tagOf(tag) {
  return tag && h(`span.card-tag.${tag.tone}`, {}, h("bdi", {}, tag.text));
}

/**
 * Returns a card's name, what it does and its stamp.
 * @param {CardShown} card
 */
export function aboutCard({ name, text, stamp }) {
  return [name || words.hidden_card, text, stamp?.text ?? ""].filter(Boolean);
}

/**
 * Returns the attributes that make a button show these lines for a moment.
 * @param {BoardContext} context
 * @param {string[]} lines
 */
export function telling({ stage }, lines) {
  return { type: "button", onclick: () => stage.note(lines.join("\n")) };
}
