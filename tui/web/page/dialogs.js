// The dialogs that any screen may open: a question, and a form.

import { monster } from "./art.js";
import { MAX_TYPED } from "./bars.js";
import { h } from "./dom.js";
import { hasKeyboard } from "./focus.js";
import { actionOf, button, label } from "./parts.js";

/** @import {View} from "./stage.js" */

/** @type {View<QuestionShown>} */
export const questionView =
  () =>
  ({ shown }) => [
    shown.text && h("p.question", {}, shown.avatar && monster(shown.avatar), shown.text),
    h(
      "div.answers",
      {},
      shown.actions.map((action) => button(action)),
    ),
  ];

/** @type {View<FormShown>} */
export const formView =
  (stage) =>
  ({ shown }) => {
    /** @param {string} action */
    const sending = (action) => (/** @type {Event} */ event) => {
      event.preventDefault();
      const form = /** @type {Element} */ (event.target).closest("form") ?? undefined;
      const values = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
      stage.act(action, Object.fromEntries(values));
    };
    const [more, submit] = [actionOf(shown, "more"), actionOf(shown, "submit")];
    const takesFocus = shown.fields.length === 1 || hasKeyboard();
    return h(
      "form.answers",
      { onsubmit: sending("submit") },
      shown.text && h("p", {}, shown.text),
      shown.fields.map((field) => fieldOf(field, sending("change"), takesFocus)),
      more && h("button.button", { type: "button", onclick: sending("more") }, more.label),
      submit && h("button.button.primary", { key: submit.id }, label(submit.label)),
    );
  };

/**
 * @param {Field} field
 * @param {(event: Event) => void} onchange
 * @param {boolean} takesFocus
 */
function fieldOf(
  { id: name, label, value, note, choices, placeholder, cells },
  onchange,
  takesFocus,
) {
  const typing = {
    maxlength: Math.max(cells, MAX_TYPED),
    autocapitalize: name === "name" ? "words" : "none",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  };
  const options = choices.map(([each, text]) =>
    h("option", { value: each, selected: each === value }, text),
  );
  const input = options.length
    ? h("select", { name, onchange }, options)
    : h("input", { name, value, placeholder, ...typing, "data-focus": takesFocus });
  return h(
    "label.field",
    { key: name },
    h("b", {}, label),
    input,
    note && h("span.quiet", {}, note),
  );
}
