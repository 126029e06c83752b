// The duel's cards: one that is whole, those of a hand, and a list of them.

import { words } from "../constants.js";
import { h } from "../dom.js";
import { cardButton, cardFace, tagOf } from "../table/card.js";

/** @import {DuelContext} from "./terrible.js" */

const NO_ZONE = { id: "", title: "", note: "", action: "", cards: [], tokens: [] };

/**
 * @param {DuelContext} duel
 * @param {string} id
 */
export function zoneOf({ board }, id) {
  return /** @type {ZoneShown} */ (board.zones.find((zone) => zone.id === id) ?? NO_ZONE);
}

/**
 * A card that fills its place, and has as many of its words on it as there is room for.
 * @param {DuelContext} duel
 * @param {CardShown} card
 */
export function wholeCard(duel, card) {
  return cardFace(duel, card, "duel-card", h("span.duel-text", {}, card.text));
}

/**
 * A card that tells what it does when it is touched.
 * @param {DuelContext} duel
 * @param {CardShown} card
 * @param {Node} [badge]
 */
export function cardToRead(duel, card, badge) {
  const face = wholeCard(duel, card);
  return cardButton(duel, { ...card, action: "" }, { key: card.face }, face, badge);
}

/**
 * A hand, or what is on offer in its place.
 * @param {DuelContext} duel
 * @param {ZoneShown} zone
 * @param {string} [classes]
 */
export function cardsInHand(duel, { id, title, cards }, classes = "") {
  const draw = duel.board.buttons.includes("confirm") ? cardToChoose : cardToRead;
  return h(
    `div.duel-hand.scrolls.${classes}`,
    { key: id, "data-zone": id, role: "group", "aria-label": title, "--cards": cards.length },
    cards.map((card) => draw(duel, card)),
  );
}

/**
 * Only a key can confirm a card on the card itself, so that no second tap ever plays one.
 * @param {DuelContext} duel
 * @param {CardShown} card
 */
function cardToChoose(duel, card) {
  /** @param {MouseEvent} event */
  const onclick = (event) => event.detail === 0 && duel.stage.act(card.action);
  const confirms = card.action.startsWith("confirm");
  const byKey = confirms ? { "data-action": null, "aria-disabled": null, onclick } : {};
  const attributes = { key: card.face, "aria-pressed": String(confirms || card.tag !== null) };
  return cardButton(duel, card, { ...attributes, ...byKey }, wholeCard(duel, card));
}

/**
 * Cards one under another, each with all that it does.
 * @param {DuelContext} duel
 * @param {readonly CardShown[]} cards
 */
export function cardList(duel, cards) {
  const rows = cards.map((card) => {
    const name = h("b", {}, card.name || words.hidden_card);
    const face = h("span", { "aria-hidden": true }, cardFace(duel, card, "tiny"));
    const parts = [face, name, tagOf(card.tag), h("span.duel-text", {}, card.text)];
    return cardButton(duel, card, {}, parts, null);
  });
  return h("div.duel-list", {}, rows);
}
