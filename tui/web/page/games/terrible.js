// The board of Terrible Monster: the opponent above, the player below, and the card between them.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { button, doing, label, lineOf, meterOf } from "../parts.js";
import { dock, newsArea } from "../table/areas.js";
import { cardList, cardsInHand, zoneOf } from "./terrible_cards.js";
import { fieldOf } from "./terrible_field.js";
import { knockoutOf } from "./terrible_hits.js";

/** @import {BoardContext} from "../table/board.js" */
/**
 * @typedef {object} DuelFacts
 * @property {number} near the seat at the bottom
 * @property {HitShown | null} hit while it is being acted out
 * @property {(zone: ZoneShown) => void} lookThrough lists a zone's cards on a sheet
 * @typedef {BoardContext & DuelFacts} DuelContext
 */

const HIT_TIME = 2500; // milliseconds, by when its animations have ended
const HIT_BUZZ = 120;
const MOST_HITS_AT_ONCE = 2; // a turn's last card, and a monster as the next turn starts
const DECLINING = ["pass", "end"];

/** @type {import("../table/board.js").Layout} */
export const duelLayout = (stage) => {
  /** @type {DuelContext} */
  let duel;
  let [hits, hitEnds] = [Number.NaN, 0];
  /** @type {CardShown["face"] | undefined} */
  let chosen;

  /** @param {ZoneShown} zone */
  const lookThrough = ({ id, title }) =>
    stage.openSheet(title, () => cardList(duel, [...zoneOf(duel, id).cards].reverse()));

  return (context) => {
    const { board, setting } = context;
    const isNew = setting.verdicts > hits && setting.verdicts <= hits + MOST_HITS_AT_ONCE;
    if (setting.verdicts !== hits) hitEnds = isNew ? performance.now() + HIT_TIME : 0;
    hits = setting.verdicts;
    if (isNew && board.seats[board.hit?.seat ?? -1]?.you) stage.buzz(HIT_BUZZ);
    const hit = performance.now() < hitEnds ? board.hit : null;
    duel = { ...context, near: setting.seat ?? 0, hit, lookThrough };
    const face = board.zones.flatMap((zone) => zone.cards).find((card) => card.chosen)?.face;
    if (face !== chosen) queueMicrotask(followChoice);
    chosen = face;
    const list = board.zones.find((zone) => zone.id === "list");
    return list ? listOver(duel, list) : tableOf(duel);
  };
};

/** Keeps the chosen card in sight, and the focus with it, as the arrow keys move on. */
function followChoice() {
  const card = document.querySelector(".duel .chosen");
  if (!(card instanceof HTMLElement)) return;
  card.scrollIntoView({ block: "nearest" });
  if (card.parentElement?.contains(document.activeElement)) card.focus();
}

/** @param {DuelContext} duel */
function tableOf(duel) {
  const { board, setting, near } = duel;
  const [mine, theirs] = [zoneOf(duel, `hand:${near}`), zoneOf(duel, `hand:${1 - near}`)];
  const held = [...mine.cards, ...theirs.cards];
  const isOpen = setting.seat === null && held.every((card) => card.face !== null);
  const knockout = !isOpen && knockoutOf(duel);
  const options = board.zones.find((zone) => zone.id === "options");
  const below = !knockout && (isOpen || setting.seat !== null) && (options ?? mine);
  return h(
    `div.duel.${isOpen ? "duel-open" : ""}.${board.seats[near]?.you ? "duel-playing" : ""}`,
    { key: "table" },
    fieldOf(duel, isOpen ? [mine, theirs] : [below]),
    h(
      "div.duel-side",
      {},
      isOpen && cardsInHand(duel, theirs, "duel-far"),
      newsArea(duel),
      messageOf(board),
      knockout || (below && cardsInHand(duel, below)),
      dock(duel, buttonsOf(duel)),
    ),
  );
}

/** @param {BoardShown} board */
function messageOf({ news, headline, progress }) {
  return h(
    "div.duel-message",
    { key: "message" },
    news && lineOf(news, "p.duel-news"),
    progress ? meterOf(progress) : lineOf(headline),
  );
}

/**
 * The throws, or else two places that never move: to decline on the left, to act on the right.
 * @param {DuelContext} duel
 */
function buttonsOf(duel) {
  const { board, action, near } = duel;
  const signs = zoneOf(duel, "signs").cards.flatMap((sign) => {
    const offered = action(sign.action);
    return offered
      ? h(
          "button.button.primary.duel-sign",
          doing(offered),
          sprite(sign.picture),
          label(offered.label),
        )
      : [];
  });
  if (signs.length || !board.seats[near]?.you) return signs;
  return [true, false].map((declines) => {
    const id = board.buttons.find((each) => DECLINING.includes(each) === declines);
    return button(action(id ?? ""), declines ? "" : "primary") ?? h("span.duel-place");
  });
}

/**
 * The discards or all the cards, which take the table's place.
 * @param {DuelContext} duel
 * @param {ZoneShown} zone
 */
function listOver(duel, { title, cards, action }) {
  const isReading = cards.some((card) => card.chosen);
  return h(
    "div.duel.duel-listing",
    { key: title },
    h("h2.accent", {}, title),
    h("div.scrolls", {}, !isReading && lineOf(duel.board.headline), cardList(duel, cards)),
    h("div.dock", {}, button(duel.action(action), "primary")),
  );
}
