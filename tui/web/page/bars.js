// What is around a screen's body: its top bar, the sheet under "More", and the line for chat.

import { words } from "./constants.js";
import { h } from "./dom.js";
import { actionOf, button, doing, iconButton, lineOf, offeredIn } from "./parts.js";

/** @import {Child} from "./dom.js" */
/** @import {Stage} from "./stage.js" */

export const MAX_TYPED = 300; // characters in any field, so that a tap is never too large to send

let draft = ""; // of a line of chat, which outlasts the screen that it was begun on

/**
 * The way back if there is one, the title and the status, and then these buttons.
 * @param {Presentation} shown
 * @param {Child[]} buttons
 */
export function topBar(shown, ...buttons) {
  const back = actionOf(shown, "back");
  const status = shown.status.map((line) => lineOf(line, "span"));
  return h(
    "header.top-bar",
    {},
    back && iconButton("back", back.label, doing(back)),
    h("div.titles", {}, h("h1", {}, h("bdi", {}, shown.title)), h("p.status", {}, status)),
    ...buttons,
  );
}

/**
 * A button that lists the actions which can be done and have no button of their own.
 * @param {Stage} stage
 * @param {(shown: any) => string[]} placed gives the ids of those that have one, or need none
 */
export function moreButton(stage, placed) {
  /** @param {ScreenShown} screen */
  const list = ({ shown }) => {
    const offered = shown.actions.filter((each) => each.placement !== "body");
    const rest = offered.map(({ id }) => id).filter((id) => !placed(shown).includes(id));
    return answersOf(stage, shown, rest);
  };
  const onclick = () => stage.openSheet(words.more, list);
  return iconButton("more", words.more, { onclick, "data-shortcut": "m" });
}

/**
 * A button for each of these actions that can be done. Any of them closes the sheet.
 * @param {Stage} stage
 * @param {Presentation} shown
 * @param {readonly string[]} ids
 */
export function answersOf(stage, shown, ids, classes = "") {
  const buttons = offeredIn(shown, ids).map((action) => button(action));
  return h(`div.answers.${classes}`, { onclick: () => stage.closeSheet() }, buttons);
}

/**
 * The line for typing chat, if the screen offers that.
 * @param {Stage} stage
 * @param {Presentation} shown
 */
export function chatLine(stage, shown) {
  const say = actionOf(shown, "say");
  if (!say || say.refusal) return null;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!draft.trim() || !stage.act(say.id, { text: draft })) return;
    draft = "";
    for (const input of /** @type {Element} */ (event.target).querySelectorAll("input")) {
      input.value = "";
    }
  };
  const input = h("input", {
    value: draft,
    placeholder: say.asks,
    "aria-label": say.asks,
    "data-shortcut": say.keys[0],
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: MAX_TYPED,
    oninput: (event) => {
      draft = event.target.value;
    },
  });
  return h(
    "form.chat-line",
    { onsubmit },
    input,
    iconButton("send", words.send, { type: "submit" }),
  );
}
