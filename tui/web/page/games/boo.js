// The board of Monster Boo: the others, the three piles under their rule, the hand, and BOO.

import { words } from "../constants.js";
import { h } from "../dom.js";
import { button, doing, iconButton, label, lineOf, meterOf } from "../parts.js";
import { dock, headlineOf, newsArea, raceButton } from "../table/areas.js";
import { cardButton, cardFace, telling } from "../table/card.js";
import { noticesOf } from "../table/notices.js";
import { seatOf } from "../table/seat.js";
import { countOf, matOf, pilesOf } from "./boo_piles.js";
import { Reveal } from "./boo_reveal.js";

/** @import {BoardContext, Layout} from "../table/board.js" */

const SHORT_NAME = 8; // letters of a name that fits where five seats are side by side
const FEW_SEATS = 3; // fit side by side with any names

/** @type {Layout} */
export const booLayout = (stage) => {
  const reveal = new Reveal(stage);
  return (latest) => {
    const context = reveal.follow(latest);
    const { board, setting, isWide } = context;
    const far = board.count
      ? [countOf(context, board.count), !isWide && noticesOf(context)]
      : [
          setting.seat === null ? openHands(context) : others(context, setting.seat),
          newsArea(context),
        ];
    return h(
      `div.boo.${setting.seat === null ? "boo-watched" : ""}`,
      {},
      h(
        "div.boo-far",
        {},
        far,
        isWide && board.news && lineOf(board.news),
        board.progress && meterOf(board.progress),
        reveal.draw(context),
      ),
      matOf(context),
      promptOf(context),
      handOf(context),
      dock(context, buttonsOf(context)),
    );
  };
};

/**
 * The other players, from the next to play.
 * @param {BoardContext} context
 * @param {number} own
 */
function others({ board, isWide }, own) {
  const seats = board.seats.slice(1).map((_, at) => (own + 1 + at) % board.seats.length);
  const isLong = seats.some((at) => (board.seats[at]?.name.length ?? 0) > SHORT_NAME);
  const inRows = isLong && !isWide && seats.length > FEW_SEATS;
  const drawn = seats.map((seat, at) =>
    inRows
      ? seatOf(board, seat, "speaks-aside")
      : seatOf(board, seat, "", { "--at": seats.length > 1 ? at / (seats.length - 1) : 0.5 }),
  );
  return h(`div.${inRows ? "boo-rows" : "boo-seats"}`, { "--seats": seats.length }, drawn);
}

/**
 * Every seat with its hand, for someone who has no seat. Touching one names its cards.
 * @param {BoardContext} context
 */
function openHands(context) {
  const { board } = context;
  const seats = board.seats.map(({ name }, seat) => {
    const zone = board.zones.find((each) => each.seat === seat);
    const { note = "", cards = [] } = zone ?? {};
    const known = cards.flatMap((card) => card.name || []);
    const attributes = { ...telling(context, [name, ...known]), "data-zone": zone?.id };
    const faces = cards.map((card) => cardFace(context, card, "tiny"));
    const hand = h(
      "button.boo-open-hand",
      attributes,
      h("span.for-readers", {}, note || name),
      faces,
    );
    return seatOf(board, seat, "speaks-aside", {}, hand);
  });
  return h("div.boo-hands", { key: "seats" }, seats);
}

/**
 * The player's own monster, what they can do, and the way to the count.
 * @param {BoardContext} context
 */
function promptOf(context) {
  const { board, setting, action } = context;
  const figures = board.seats[setting.seat ?? -1]?.figures.map(({ text }) => text) ?? [];
  const tells = { ...telling(context, figures), "aria-label": figures.join(", ") };
  const ownFigures = figures.length > 0 && h("button.boo-figures", tells);
  const count = action("count");
  const pressed = count && { ...doing(count), "aria-pressed": String(Boolean(board.count)) };
  return h(
    "div.boo-prompt",
    {},
    seatOf(board, setting.seat ?? -1, "", { "--at": 0 }, ownFigures),
    headlineOf(board),
    pressed && iconButton("count", count.label, pressed),
  );
}

/**
 * The hand. Under each card is a mark for each pile, which is ticked where it would be true.
 * @param {BoardContext} context
 */
function handOf(context) {
  const { board } = context;
  const [piles, hand] = [pilesOf(board), board.zones.find((zone) => zone.id === "hand")];
  if (!hand) return null;
  const cards = hand.cards.map((card) => {
    const marks = piles.map(({ id }) => h(card.fits.includes(id) ? "i.fits" : "i"));
    const trueOn = piles.filter(({ id }) => card.fits.includes(id)).map(({ title }) => title);
    const inWords =
      trueOn.length > 0 && h("span.for-readers", {}, words.true_on, " ", trueOn.join(", "));
    const attributes = { key: `${card.place}:${card.face}`, "--place": card.place + 1 };
    const key = h("kbd", {}, context.action(card.action)?.keys[0]);
    const tag = [h("span.boo-marks", { "aria-hidden": true }, key, marks), inWords];
    return cardButton(context, card, attributes, undefined, tag);
  });
  const isAsked = board.cue || board.buttons.includes("confirm");
  return h(`div.boo-hand.${isAsked ? "asked" : ""}`, { "data-zone": hand.id }, cards);
}

/**
 * BOO, which never moves, and beside it whatever else there is to say.
 * @param {BoardContext} context
 */
function buttonsOf({ board, action }) {
  const shout = action("boo");
  if (!shout) return [];
  const other = button(action("confirm"), "primary") ?? button(action("pass"));
  const idle = { key: "pass", "aria-disabled": true, type: "button", tabindex: -1 };
  return [raceButton(board, shout), other ?? h("button.button", idle, label(words.pass))];
}
