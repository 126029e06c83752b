// A player's monster, with its mood drawn on its face and in the way that it moves.

import { monster, sprite } from "../art.js";
import { h } from "../dom.js";

const CALM = "o.o";
/** Where each monster's face is: the left, the top, the width and the height, in its pixels. */
const FACES = ["1274", "2353", "2353", "2253", "4053", "2253", "2253", "2253"];
/** @type {Record<string, string>} by the signs of a mood */
const EYES = {
  o: "... .## .##",
  O: "### #.# ###",
  "@": "### #.# ###",
  ">": "#.. .## #..",
  "<": "..# ##. ..#",
  "-": "... ### ...",
  "^": ".#. #.# ...",
  "*": ".#. ### .#.",
  u: "... #.# .#.",
  T: "### .#. .#.",
  x: "#.# .#. #.#",
};
/** @type {Record<string, string>} */
const MOUTHS = { ".": ".##. ....", _: "#### ....", w: "#..# .##.", o: "#### .##.", O: "#### ####" };
const MOTIONS = { hop: "^o^ ^.^ *o*", shake: ">O< >w< @_@ >_< o_O", droop: "T_T x_x -.-" };

/**
 * It is `--monster` wide.
 * @param {{avatar: Avatar, face: string}} seat
 */
export function moodyMonster({ avatar, face }) {
  const body = monster(avatar);
  const [motion] = Object.entries(MOTIONS).find(([, faces]) => faces.includes(face)) ?? [""];
  if (face !== CALM) body.append(...faceOn(avatar.shape, face));
  return h(`span.mood.${motion}`, { key: face }, body);
}

/**
 * @param {number} shape
 * @param {string} mood an eye, a mouth and an eye
 */
function faceOn(shape, mood) {
  const [x = 0, y = 0, width = 0, height = 0] = [...(FACES[shape] ?? "")].map(Number);
  const [left, right] = [0, 2].map((at) => EYES[mood.charAt(at)]?.split(" ") ?? []);
  const eyes = left?.map((row, at) => `.${row}..${right?.[at]}.`) ?? [];
  const mouth = MOUTHS[mood.charAt(1)]?.split(" ").map((row) => `...${row}...`) ?? [];
  const place = { x, y: y + 0.15, width, height: height - 0.3 };
  const features = sprite([...eyes, "", ...mouth]);
  return [h("rect", { x, y, width, height }), h("svg.features", place, features)];
}
