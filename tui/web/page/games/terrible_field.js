// What both players of a duel see: their seats, their monsters, the middle and the stacks.

import { inkOf, monster, sprite } from "../art.js";
import { h } from "../dom.js";
import { doing, label } from "../parts.js";
import { cardFace, tagOf } from "../table/card.js";
import { seatOf } from "../table/seat.js";
import { cardToRead, wholeCard, zoneOf } from "./terrible_cards.js";
import { missileOf } from "./terrible_hits.js";

/** @import {Child} from "../dom.js" */
/** @import {DuelContext} from "./terrible.js" */

const PIXELS = {
  heart: ".##...##. ####.#### ######### ######### .#######. ..#####.. ...###... ....#....",
  lost: ".##...##. #..#.#..# #...#...# #.......# .#.....#. ..#...#.. ...#.#... ....#....",
  chip: "..###.. .#####. ###.### ##.#.## ###.### .#####. ..###..",
  cards: "##.##.## ##.##.## ##.##.## ........ ##.##.## ##.##.## ##.##.##",
};
const HAND_FIGURES = 2; // a seat's figures, from this one on, are about its hand

/**
 * @param {DuelContext} duel
 * @param {(ZoneShown | false)[]} laidOut the hands whose cards are shown elsewhere
 */
export function fieldOf(duel, laidOut) {
  const seats = [1 - duel.near, duel.near];
  const [far, near] = seats.map((at) => playerOf(duel, at, laidOut));
  const monsters = seats.map((at) => monstersOf(duel, at));
  const arena = [h("div.duel-monsters", {}, monsters), middleOf(duel), stacksOf(duel)];
  return h("div.duel-field", {}, far, h("div.duel-arena", {}, arena, missileOf(duel)), near);
}

/**
 * @param {keyof typeof PIXELS} name
 * @param {string} classes
 * @param {number} [count]
 */
function icons(name, classes, count = 1) {
  return Array.from({ length: count }, () => sprite(PIXELS[name].split(" "), classes));
}

/** @param {TokensShown} chips */
function chipsOf({ left, words }) {
  const each = icons("chip", "gold", left).map((chip) => h("span", {}, chip));
  return [h("span.duel-chips", { key: left }, each), h("span", {}, words)];
}

/**
 * @param {DuelContext} duel
 * @param {number} at
 * @param {(ZoneShown | false)[]} laidOut
 */
function playerOf(duel, at, laidOut) {
  const { board, hit, near } = duel;
  const hand = zoneOf(duel, `hand:${at}`);
  const [life, chips] = hand.tokens;
  const isHit = hit?.seat === at;
  const hearts = life && [
    ...icons("heart", "bad", life.left),
    ...icons("lost", "muted", life.lost),
  ];
  const figures = board.seats[at]?.figures.slice(HAND_FIGURES) ?? [];
  const counts = figures.map(({ tone, text }) => h(`span.${tone}`, {}, text));
  const all = at === near && duel.action("count");
  return seatOf(
    board,
    at,
    `in-full.duel-seat.speaks-aside.${isHit ? "duel-hurt" : ""}`,
    {},
    h(
      "span.duel-tokens",
      { key: "tokens", "aria-hidden": true },
      h("span.duel-hearts", {}, hearts),
      chips && chipsOf(chips),
    ),
    h(
      "span.duel-seat-buttons",
      { key: "buttons" },
      !laidOut.includes(hand) && stackButton(duel, hand, fanOf(duel, hand.cards), counts),
      all && h("button.duel-stack", doing(all), icons("cards", "icon.magic"), label(all.label)),
    ),
    isHit && h("b.duel-damage", { key: duel.setting.verdicts, "aria-hidden": true }, -hit.amount),
  );
}

/**
 * @param {DuelContext} duel
 * @param {readonly CardShown[]} cards
 */
function fanOf(duel, cards) {
  const faces = cards.map((card) => h("span", {}, cardFace(duel, card, "tiny")));
  return h("span.duel-fan", { "aria-hidden": true }, faces);
}

/**
 * A button that lists a zone's cards.
 * @param {DuelContext} duel
 * @param {ZoneShown} zone
 * @param {Child[]} children
 */
function stackButton(duel, zone, ...children) {
  const action = duel.action(zone.action);
  const onclick = () => duel.lookThrough(zone);
  const does = action ? doing(action) : { key: zone.id, onclick, disabled: !zone.cards.length };
  return h("button.duel-stack", { ...does, "data-zone": zone.id }, ...children);
}

/**
 * @param {DuelContext} duel
 * @param {number} at
 */
function monstersOf(duel, at) {
  const { id, title, note, cards } = zoneOf(duel, `monsters:${at}`);
  const avatar = duel.board.seats[at]?.avatar;
  return h(
    `div.duel-camp.${avatar ? inkOf(avatar) : ""}`,
    { "data-zone": id, role: "group", "aria-label": `${title}: ${note}`, "--cards": cards.length },
    cards.map((card) => cardToRead(duel, card, avatar && monster(avatar))),
    !cards.length && h("span.quiet", {}, note),
  );
}

/** @param {DuelContext} duel */
function middleOf(duel) {
  const { turn, banner } = duel.board;
  const [card] = zoneOf(duel, "middle").cards;
  const attributes = { key: card?.face, "data-zone": "middle" };
  return h(
    "div.duel-middle",
    {},
    banner &&
      h("p.duel-turn", {}, h("span.quiet", {}, turn), " · ", h("b", { key: banner }, banner)),
    card
      ? h("div.duel-played", attributes, wholeCard(duel, card), tagOf(card.tag))
      : throwsOf(duel),
  );
}

/**
 * What each player has thrown, which at first is a secret.
 * @param {DuelContext} duel
 */
function throwsOf(duel) {
  const { cards, note } = zoneOf(duel, "throws");
  const { seats, story } = duel.board;
  const thrown = [1 - duel.near, duel.near].map((at, row) => {
    const sign = cards.length === seats.length ? cards[1 - row] : undefined;
    const avatar = seats[at]?.avatar;
    const shown = sign
      ? [sprite(sign.picture), label(sign.name)]
      : h("b", { "aria-hidden": true }, "?");
    return avatar && h(`div.duel-throw.${inkOf(avatar)}`, {}, monster(avatar), shown);
  });
  const tie = note && h("b.accent", {}, note);
  return h("div.duel-throws", { key: story.length }, thrown[0], tie, thrown[1]);
}

/** @param {DuelContext} duel */
function stacksOf(duel) {
  const piles = ["deck", "discards"].map((id) => {
    const zone = zoneOf(duel, id);
    const top = zone.cards.at(id === "deck" ? 0 : -1);
    const pile = h("span.duel-pile", {}, fanOf(duel, top ? [top] : []), h("b", {}, zone.note));
    return stackButton(duel, zone, pile, h("span", {}, zone.title));
  });
  const { title, tokens } = zoneOf(duel, "stock");
  const stock = h("p.duel-stock", {}, tokens.map(chipsOf), h("span", {}, title));
  return h("div.duel-stacks", {}, piles, stock);
}
