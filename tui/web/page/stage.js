// Shows the screens that it is given, each by its view, with sheets and notes over them.

import { words } from "./constants.js";
import { h, patch } from "./dom.js";
import { arrows, markEdges } from "./edges.js";
import { followTypist, hasKeyboard, isTyping, noteFocus } from "./focus.js";
import { listenToKeys, listenToTaps } from "./input.js";
import { actionOf, iconButton } from "./parts.js";

/** @import {Child} from "./dom.js" */
/**
 * A screen whose presentation is of a known type.
 * @template P
 * @typedef {Omit<ScreenShown, "shown"> & {shown: P}} ScreenOf
 */
/**
 * Called once for a screen, so it can keep what the page alone knows. What it returns draws it.
 * @template P
 * @typedef {(stage: Stage) => (screen: ScreenOf<P>) => Child} View
 */

const NOTE_TIME = 2500; // milliseconds, and then some more for each letter
const NOTE_TIME_A_LETTER = 40;
const CALL_BUZZ = [60, 60, 60]; // milliseconds on and off

export class Stage {
  /** @type {readonly ScreenShown[]} */
  #screens = [];
  /** @type {Map<string, (screen: any) => Child>} by a screen's id */
  #drawers = new Map();
  /** @type {{title: string, draw: (screen: any) => Child} | undefined} */
  #sheet;
  /** @type {(Element | null)[]} what had a keyboard's focus when each layer but the lowest was opened */
  #openers = [];
  #noteTimer = 0;
  #layers = h("div.layers");
  #notes = h("div.notes", { role: "status" });
  #spoken = h("div.for-readers", { "aria-live": "polite" });
  #views;
  #send;

  /**
   * @param {Element} parent
   * @param {Record<string, View<any>>} views by the kind of screen
   * @param {(tap: Tap) => boolean} send returns whether the tap could be sent
   */
  constructor(parent, views, send) {
    this.#views = views;
    this.#send = send;
    parent.append(this.#layers, arrows, this.#notes, this.#spoken);
    listenToTaps(this);
    listenToKeys(this);
  }

  /** @param {readonly ScreenShown[]} screens a screen, and any dialogs over it */
  show(screens) {
    if (screens.at(-1)?.id !== this.#top?.id) this.#sheet = undefined;
    const call = screens.at(-1)?.call;
    if (call && call !== this.#top?.call) this.buzz();
    this.#screens = screens;
    this.#drawers = new Map(
      screens.flatMap(({ id, kind }) => {
        const draw = this.#drawers.get(id) ?? this.#views[kind]?.(this);
        return draw ? [[id, draw]] : [];
      }),
    );
    this.redraw();
  }

  /** Draws again, for a view that has changed something of its own. */
  redraw() {
    const [depth, before, wasTyping] = [this.#depth, this.#topLayer, isTyping()];
    const [opener, restoreFocus] = [document.querySelector(":focus-visible"), noteFocus()];
    const layers = this.#screens.map((screen, at) => {
      const attributes = { key: screen.id, "data-kind": screen.kind, tabindex: -1 };
      const body = this.#drawers.get(screen.id)?.(screen);
      if (at === 0) return h("main.screen", attributes, body);
      return overlay(attributes, screen.shown.title, body, () => this.goBack());
    });
    if (this.#sheet) {
      const { title, draw } = this.#sheet;
      const attributes = { key: title, "data-kind": "sheet", tabindex: -1 };
      layers.push(overlay(attributes, title, draw(this.#top), () => this.closeSheet()));
    }
    if (this.#top?.call) layers.at(-1)?.append(callButton(this.#top.call));
    for (const layer of layers.slice(0, -1)) layer.inert = true;
    patch(this.#layers, layers);
    if (this.#depth > depth) this.#openers[depth] = opener;
    if (this.#topLayer === before) restoreFocus();
    else this.#focusTop(depth);
    if (wasTyping && !isTyping()) followTypist();
    markEdges();
  }

  /**
   * Opens a sheet of the page's own over the screen. Its buttons act on that screen.
   * @param {string} title
   * @param {(screen: any) => Child} draw
   */
  openSheet(title, draw) {
    this.#sheet = { title, draw };
    this.redraw();
    if (hasKeyboard()) this.#topLayer?.querySelector("input")?.focus();
  }

  /** @param {string} [title] of the one to close, if no other is meant */
  closeSheet(title) {
    if (!this.#sheet || (title && title !== this.#sheet.title)) return;
    this.#topLayer?.focus(); // whoever was typing in it has finished
    this.#sheet = undefined;
    this.redraw();
  }

  /** Whether there is a sheet or a dialog to close, or a screen to go back from. */
  get canGoBack() {
    return this.#depth > 1 || Boolean(this.#top && actionOf(this.#top.shown, "back"));
  }

  goBack() {
    if (this.#sheet) this.closeSheet();
    else if (this.canGoBack) this.act(this.#depth > 1 ? "dismiss" : "back");
  }

  /**
   * Returns what choosing an action would send just now.
   * @param {string} action
   * @param {Record<string, string>} values
   * @returns {Tap}
   */
  tapOn(action, values = {}) {
    return { screen: this.#top?.id ?? "", step: this.#top?.shown.step ?? "", action, values };
  }

  /**
   * Does an action, and returns whether it could be sent.
   * @param {string} action
   * @param {Record<string, string>} [values]
   */
  act(action, values) {
    return this.send(this.tapOn(action, values));
  }

  /** @param {Tap} tap */
  send(tap) {
    patch(this.#notes);
    return this.#send(tap);
  }

  /**
   * Does what a key stands for, and returns whether it stands for anything.
   * @param {string} key as the presenters name it
   */
  press(key) {
    const focused = document.activeElement;
    const own = this.#topLayer?.querySelector(`[data-shortcut~="${CSS.escape(key)}"]`);
    const keyed = this.#sheet ? [] : (this.#top?.shown.actions ?? []);
    const actions = keyed.filter((action) => action.keys.includes(key) && !action.asks);
    const action = actions.find((each) => !each.refusal) ?? actions[0];
    if (key === "escape" && this.#depth > 1) this.goBack();
    else if (key === "escape" && focused instanceof HTMLInputElement) this.#topLayer?.focus();
    else if (own instanceof HTMLInputElement) own.focus();
    else if (own?.matches('[data-key="chat"]')) followTypist();
    else if (own instanceof HTMLElement) own.click();
    else if (action) this.act(action.id);
    else return false;
    return true;
  }

  /**
   * Shows a sentence for a moment, or until the next tap.
   * @param {string} text
   * @param {Tone} tone
   */
  note(text, tone = "plain") {
    clearTimeout(this.#noteTimer);
    patch(this.#notes, h("p.note", { key: text, "data-tone": tone }, text));
    const time = NOTE_TIME + NOTE_TIME_A_LETTER * text.length;
    this.#noteTimer = setTimeout(() => patch(this.#notes), time);
  }

  /**
   * Has a screen reader say these sentences, or those of them that were not there the last time.
   * @param {string[]} sentences
   */
  announce(...sentences) {
    patch(
      this.#spoken,
      sentences.map((text) => h("p", { key: text }, text)),
    );
  }

  /** @param {number | number[]} pattern in milliseconds; by default, the player is wanted */
  buzz(pattern = CALL_BUZZ) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  }

  get #top() {
    return this.#screens.at(-1);
  }

  get #depth() {
    return this.#layers.childElementCount;
  }

  get #topLayer() {
    return /** @type {HTMLElement | null} */ (this.#layers.lastElementChild);
  }

  /** @param {number} depthBefore */
  #focusTop(depthBefore) {
    const opener = this.#depth < depthBefore ? this.#openers[this.#depth] : undefined;
    const wanted = opener?.isConnected ? opener : this.#topLayer?.querySelector("[data-focus]");
    (wanted instanceof HTMLElement ? wanted : this.#topLayer)?.focus({ preventScroll: true });
  }
}

/**
 * The way back to a table that is asking for an answer while something covers it.
 * @param {string} question
 */
function callButton(question) {
  const attributes = { type: "button", "data-action": "uncover" };
  const parts = [h("span", { role: "alert" }, question), h("small", {}, words.to_the_table)];
  return h("button.button.primary.call", attributes, parts);
}

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {string} title
 * @param {Child} body
 * @param {() => void} close
 */
function overlay(attributes, title, body, close) {
  const modal = { role: "dialog", "aria-modal": true, "aria-label": title };
  /** @param {Event} event */
  const onclick = (event) => {
    if (event.target === event.currentTarget) close();
  };
  const top = [
    h("h2", {}, h("bdi", {}, title)),
    iconButton("close", words.close, { onclick: close }),
  ];
  const sheet = h(
    "div.sheet",
    {},
    h("div.sheet-top", {}, top),
    h("div.sheet-body.scrolls", {}, body),
  );
  return h("div.overlay", { ...attributes, ...modal, onclick }, sheet);
}
