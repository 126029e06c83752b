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
  /** @type {(id: string, classes: string, face: Child, more?: Attributes) => Child} */
  const control = (id, classes, face, more) => {
    const action = actionOf(shown, id);
    const attributes = action && { ...doing(action), "data-repeats": true, ...more };
    return attributes && h(`button.button.${classes}`, attributes, face);
  };
  const labelOf = (/** @type {string} */ id) => actionOf(shown, id)?.label ?? "";
  const named = (/** @type {string} */ text) => ({ "aria-label": text, title: text });

  const state = shown.seconds ? "pause" : "play";
  const player = shown.board?.seats[shown.viewpoints[shown.viewpoint]?.seat ?? -1];
  const eye = [player ? monster(player.avatar) : picture("eye"), label(labelOf("view"))];
  const choosing = { "data-action": null, "data-repeats": null, onclick: chooseViewpoint };
  const earlier = [picture("earlier"), label(labelOf("later"))];
  return h(
    "div.controls",
    {},
    control("view", "to-look", eye, actionOf(shown, "view")?.refusal ? {} : choosing),
    timeline(stage, shown),
    control("speed", "to-hurry", [h("span.for-readers", {}, labelOf("speed")), shown.speed]),
    control("later_bluff", "to-bluff.magic", [picture("bluff"), label(words.next_bluff)]) ??
      control("earlier", "to-bluff.accent", earlier, named(labelOf("earlier"))),
    control("previous", "to-previous", picture("previous"), named(words.step_back)),
    control("play", "to-play.primary", picture(state), named(words[state])),
    control("next", "to-next", picture("next"), named(words.step_forward)),
    control("later", "to-big.accent", [picture("later"), label(labelOf("later"))]),
  );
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
