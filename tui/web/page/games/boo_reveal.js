// A Boo acted out: the shout, the card turning over, its stamp, and who takes the pile.

import { h } from "../dom.js";
import { cardFace } from "../table/card.js";
import { moodyMonster } from "../table/mood.js";
import { BACK, pilesOf } from "./boo_piles.js";

/** @import {Stage} from "../stage.js" */
/** @import {BoardContext} from "../table/board.js" */

const SUSPENSE = 750; // milliseconds until the card turns over
const LENGTH = 2800; // milliseconds in all
const GLIMPSE = 800; // milliseconds for which it stays once the player has the table to look at

/** It covers the far side of the table, where there is nothing to choose. A tap ends it. */
export class Reveal {
  /** @type {BoardContext | undefined} the table at the verdict that is being acted out */
  #verdict;
  /** @type {BoardContext | undefined} the latest table, or during the suspense, the one before */
  #before;
  #isTurned = true;
  /** @type {number[]} */
  #timers = [];
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * Returns what to draw: until the card has turned, a table that does not give the verdict away.
   * @param {BoardContext} context
   * @returns {BoardContext}
   */
  follow(context) {
    const { board, setting } = context;
    if (context.hasNewVerdict) this.#begin(context);
    if (setting.verdicts !== this.#verdict?.setting.verdicts) this.#end();
    if (this.#verdict && (board.cue || board.urgent)) {
      this.#isTurned = true;
      this.#after(GLIMPSE, () => this.#end());
    }
    if (this.#isTurned || !this.#before) {
      this.#before = context;
      return context;
    }
    const [before, piles] = [this.#before.board, pilesOf(this.#before.board)];
    const zones = [...piles, ...board.zones.slice(piles.length)];
    const headline = { ...board.headline, text: board.challenge?.text ?? "" };
    const cards = { ...this.#before.setting.cards, ...setting.cards };
    const held = { ...before, zones, headline, buttons: board.buttons, cue: "", time_left: null };
    return { ...context, board: held, setting: { ...setting, cards } };
  }

  /** @param {BoardContext} context as `follow` returned it */
  draw({ board }) {
    const { challenge, turned, seats } = this.#verdict?.board ?? {};
    if (!(this.#verdict && challenge && turned)) return null;
    const isTurned = this.#isTurned;
    /** @type {(seat: number, face: string, cry?: string) => Element | undefined} */
    const actor = (seat, face, cry) => {
      const shown = (isTurned ? seats : board.seats)?.[seat];
      const name = `div.boo-actor.${isTurned && seat === challenge.loser ? "loses" : ""}`;
      const body = shown && moodyMonster(isTurned ? shown : { ...shown, face });
      return h(name, {}, h("b", {}, cry), body, h("bdi", {}, shown?.you || shown?.name));
    };
    const onclick = () => this.#after(0, () => this.#end());
    return h(
      "div.boo-reveal",
      { key: `reveal:${this.#verdict.setting.verdicts}`, "aria-hidden": true, onclick },
      actor(challenge.challenger, ">O<", challenge.cry),
      h("div.boo-turning", { key: isTurned }, cardFace(this.#verdict, isTurned ? turned : BACK)),
      actor(challenge.accused, "o_O"),
      h("p", {}, isTurned && challenge.fate),
    );
  }

  /** @param {BoardContext} context */
  #begin(context) {
    this.#end();
    this.#verdict = context;
    this.#isTurned = false;
    this.#after(SUSPENSE, () => {
      this.#isTurned = true;
    });
    this.#after(LENGTH, () => this.#end());
  }

  #end() {
    this.#timers.splice(0).forEach(clearTimeout);
    this.#verdict = undefined;
    this.#isTurned = true;
  }

  /** @type {(time: number, change: () => void) => void} */
  #after(time, change) {
    const timer = setTimeout(() => {
      change();
      this.#stage.redraw();
    }, time);
    this.#timers.push(timer);
  }
}
