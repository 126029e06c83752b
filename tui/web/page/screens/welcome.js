// The first thing that a guest sees: they give a name, and pick a monster and its colour.

import { icon, inkOf, monster } from "../art.js";
import { MAX_TYPED } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { hasKeyboard } from "../focus.js";
import { actionOf, doing, scrolling } from "../parts.js";

/** @import {View} from "../stage.js" */
/** @typedef {{name: string, shape: number, colour: number}} Wish */

const LAST_WISH = "monsterboo.monster"; // its name in the browser's storage

/** @type {View<WelcomeShown>} */
export const welcomeView = (stage) => {
  const { name: lastName, ...wish } = lastWish();
  /** @type {string | undefined} */
  let typed;
  return ({ shown }) => {
    const join = actionOf(shown, "join");
    const name = () => typed ?? (shown.name || String(lastName ?? ""));
    const looks = { shape: shown.shapes, colour: shown.colours };
    /** @param {keyof Avatar} part */
    const picked = (part) => {
      const wanted = wish[part] ?? -1;
      return looks[part][wanted]?.free ? wanted : shown.avatar[part];
    };
    const avatar = { shape: picked("shape"), colour: picked("colour") };

    /**
     * @param {keyof Avatar} part
     * @param {string} title
     */
    const picker = (part, title) => {
      const buttons = looks[part].map(({ label, free }, at) => {
        const onclick = () => {
          if (!free) return stage.note(words.taken);
          wish[part] = at;
          stage.redraw();
        };
        const state = { "aria-pressed": String(at === avatar[part]), "aria-disabled": !free };
        const like = { ...avatar, [part]: at };
        return h(
          `button.look.${inkOf(like)}`,
          { type: "button", "aria-label": label, title: label, ...state, onclick },
          part === "shape" ? monster(like) : h("span.swatch"),
          !free && icon("close"),
        );
      });
      return h("fieldset.looks", {}, h("legend", {}, title), h("div", {}, buttons));
    };

    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      keep({ name: name(), ...avatar });
      stage.act("join", { name: name(), shape: `${avatar.shape}`, colour: `${avatar.colour}` });
    };
    const input = h("input", {
      name: "name",
      value: name(),
      maxlength: MAX_TYPED,
      autocomplete: "nickname",
      autocapitalize: "words",
      spellcheck: "false",
      enterkeyhint: "go",
      "data-focus": hasKeyboard(),
      oninput: (event) => {
        typed = event.target.value;
      },
    });
    const preview = h("div.hopping", { key: Object.values(avatar).join() }, monster(avatar));
    return h(
      "form.welcome",
      { onsubmit },
      scrolling(
        "div",
        shown.title,
        h(`div.welcome-monster.${inkOf(avatar)}`, {}, h("h1", {}, shown.title), preview),
        picker("shape", shown.shapes_title),
        picker("colour", shown.colours_title),
        h("label.field", {}, h("b", {}, shown.question), input),
        h("p.caution", {}, shown.caution),
      ),
      join && h("button.button.primary.big", { ...doing(join), type: "submit" }, join.label),
    );
  };
};

/** @returns {Partial<Wish>} */
function lastWish() {
  try {
    return { ...JSON.parse(localStorage.getItem(LAST_WISH) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {Wish} wish */
function keep(wish) {
  try {
    localStorage.setItem(LAST_WISH, JSON.stringify(wish));
  } catch {
    // Storage is refused, so they will be asked afresh next time.
  }
}
