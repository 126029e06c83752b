// The parts that screens are made of: lines, buttons and meters.

import { icon } from "./art.js";
import { words } from "./constants.js";
import { h } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

/**
 * Returns the action that a presentation offers under this id, if any.
 * @param {Presentation} shown
 * @param {string} id
 */
export function actionOf(shown, id) {
  return shown.actions.find((action) => action.id === id);
}

/**
 * Returns those of these actions that can be done just now.
 * @param {Presentation} shown
 * @param {readonly string[]} ids
 */
export function offeredIn(shown, ids) {
  return ids.flatMap((id) => actionOf(shown, id) ?? []).filter((action) => !action.refusal);
}

/**
 * Returns the attributes that make a button do an action, or else say why it cannot be done.
 * @param {Action} action
 * @returns {Attributes}
 */
export function doing(action) {
  const refused = action.refusal !== null;
  return { type: "button", key: action.id, "data-action": action.id, "aria-disabled": refused };
}

/**
 * @param {Action | undefined} action
 * @param {string} [classes] "primary" for the one that the screen is waiting for
 */
export function button(action, classes = "") {
  return action && h(`button.button.${classes}`, doing(action), label(action.label));
}

/**
 * A label, which gets a capital if it was written for the terminal's bar of keys.
 * @param {string} text
 */
export function label(text) {
  return h("span.label", {}, text);
}

/**
 * A button that has only a picture.
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} text what it does
 * @param {Attributes} attributes
 */
export function iconButton(name, text, attributes) {
  const named = { type: "button", key: name, "aria-label": text, title: text };
  return h("button.icon-button", { ...named, ...attributes }, icon(name));
}

/**
 * A button for stepping through a review's choices, which may be tapped in quick succession.
 * @param {Presentation} shown
 * @param {"previous" | "next"} id
 */
export function stepButton(shown, id) {
  const [action, text] = [
    actionOf(shown, id),
    id === "next" ? words.choice_after : words.choice_before,
  ];
  const named = { "aria-label": text, title: text, "data-repeats": true };
  return action && h(`button.button.step-${id}`, { ...doing(action), ...named }, icon("back"));
}

/**
 * @param {Line} line
 * @param {string} [name] its tag and classes
 */
export function lineOf(line, name = "p") {
  const speaker = line.speaker && [h("b", {}, h("bdi", {}, line.speaker), ":"), " "];
  return h(`${name}.${line.tone}`, {}, speaker, h("bdi", {}, line.text));
}

/** @param {Meter} meter */
export function meterOf(meter) {
  const value = { role: "progressbar", "aria-valuenow": Math.round(100 * meter.share) };
  const bar = h("div.bar", { ...value, "aria-label": meter.label, "--share": meter.share });
  return h("div.meter", {}, h("p", { "aria-hidden": true }, meter.label), bar);
}

/**
 * A part of a screen that scrolls, by keyboard too.
 * @param {string} name its tag and classes
 * @param {string} text what it holds
 * @param {Child[]} children
 */
export function scrolling(name, text, ...children) {
  return h(`${name}.scrolls`, { tabindex: 0, role: "group", "aria-label": text }, ...children);
}
