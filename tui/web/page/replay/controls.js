// A replay's controls: the timeline, and the buttons around it.

import { monster, sprite } from "../art.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, doing, label } from "../parts.js";

/** @import {Attributes, Child} from "../dom.js" */
/** @import {Stage} from "../stage.js" */

/** The ids of the actions that need no other button. */
export const IN_THE_CONTROLS = "previous next play later later_bluff view slower faster".split(" ");

const MOST_MARKS = 40; // of each kind
const SEEK_EVERY = 80; // milliseconds, so that a drag sends fewer taps than the web door allows
const drag = { to: "", isWaiting: false };

const PICTURES = {
  previous: "##...## ##..### ##.#### ####### ##.#### ##..### ##...##",
  next: "##...## ###..## ####.## ####### ####.## ###..## ##...##",
  play: ".##.... .###... .####.. .#####. .####.. .###... .##....",
  pause: ".##.##. .##.##. .##.##. .##.##. .##.##. .##.##. .##.##.",
  eye: "..#####.. .#.....#. #..###..# #..###..# .#.....#. ..#####..",
  bluff:
    "...........#... .###...##..##.. #####..##..###. ##..#####..#### ##...###...###. ...........##.. ...........#...",
  earlier: "...#..## ..##..## .###..## ####..## .###.... ..##..## ...#..##",
  later: "##..#... ##..##.. ##..###. ##..#### ....###. ##..##.. ##..#...",
};

/**
 * @param {Stage} stage
 * @param {ReplayShown} shown
 * @param {() => void} chooseViewpoint
 */
export function controls(stage, shown, chooseViewpoint) {
  /**
   * @param {string} id
   * @param {string} classes
   * @param {Child} face
   * @param {Attributes} [more]
   */
  const control = (id, classes, face, more = { "data-repeats": true }) => {
    const action = actionOf(shown, id);
    return action && h(`button.button.${classes}`, { ...doing(action), ...more }, face);
  };
  /** @type {(id: string, name: keyof typeof PICTURES, text: string, classes: string) => Child} */
  const pictured = (id, name, text, classes) => control(id, classes, picture(name), named(text));
  /** @type {(id: string, name: keyof typeof PICTURES, classes: string, like?: string) => Child} */
  const jump = (id, name, classes, like = id) => {
    const face = [picture(name), label(actionOf(shown, like)?.label ?? "")];
    return control(id, classes, face, named(actionOf(shown, id)?.label));
  };

  const view = actionOf(shown, "view");
  const state = shown.seconds ? "pause" : "play";
  const player = shown.board?.seats[shown.viewpoints[shown.viewpoint]?.seat ?? -1];
  const choosing = view?.refusal ? {} : { "data-action": null, onclick: chooseViewpoint };
  const eye = [player ? monster(player.avatar) : picture("eye"), label(view?.label ?? "")];
  const speed = [h("span.for-readers", {}, actionOf(shown, "speed")?.label), shown.speed];
  return h(
    "div.controls",
    {},
    control("view", "to-look", eye, choosing),
    timeline(stage, shown),
    control("speed", "to-hurry", speed),
    jump("later_bluff", "bluff", "to-bluff.magic") ??
      jump("earlier", "earlier", "to-bluff.accent", "later"),
    pictured("previous", "previous", words.step_back, "to-previous"),
    pictured("play", state, words[state], "to-play.primary"),
    pictured("next", "next", words.step_forward, "to-next"),
    jump("later", "later", "to-big.accent"),
  );
}

/** @param {string | undefined} text */
function named(text) {
  return { "aria-label": text, title: text, "data-repeats": true };
}

/** @param {keyof typeof PICTURES} name */
function picture(name) {
  return sprite(PICTURES[name].split(" "), "picture");
}

/**
 * The big moments are marked above the line, and the bluffs below it.
 * @param {Stage} stage
 * @param {ReplayShown} shown
 */
function timeline(stage, { stops, at }) {
  const last = Math.max(stops.length - 1, 1);
  /** @type {(kind: StopKind, sign: string, ink: string) => Element[]} */
  const marks = (kind, sign, ink) => {
    const shares = stops.flatMap((each, stop) => (each === kind ? [stop / last] : []));
    const spaced = new Map(shares.map((share) => [Math.round(share * MOST_MARKS), share]));
    return [...spaced.values()].map((share) => h(`b.${ink}`, { "--share": share }, sign));
  };
  const slider = h("input", {
    type: "range",
    max: last,
    value: at,
    "aria-label": words.moment,
    oninput: ({ target }) => seek(stage, target.value),
  });
  return h(
    "div.timeline",
    { "--share": at / last },
    h("div", { "aria-hidden": true }, marks("big", "!", "accent"), marks("bluff", "~", "magic")),
    slider,
  );
}

/**
 * @param {Stage} stage
 * @param {string} to a stop's place
 */
function seek(stage, to) {
  drag.to = to;
  if (drag.isWaiting) return;
  drag.isWaiting = true;
  stage.act("seek", { to });
  setTimeout(() => {
    drag.isWaiting = false;
    if (drag.to !== to) seek(stage, drag.to);
  }, SEEK_EVERY);
}
