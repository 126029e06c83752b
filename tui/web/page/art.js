// Pixel art: the monsters, and the icons of buttons.

import { inks, monsters } from "./constants.js";
import { h } from "./dom.js";

const ICONS = {
  back: "....##... ...##.... ..##..... .##...... ..##..... ...##.... ....##...",
  close: "##...## ###.### .#####. ..###.. .#####. ###.### ##...##",
  more: "######## ######## ........ ######## ######## ........ ######## ########",
  chat: ".#######. ######### ##.#.#.## ######### .#######. ..##..... .##......",
  help: ".#####. ##...## .....## ...###. ..##... ....... ..##...",
  send: "...##... ..####.. .######. ######## ...##... ...##... ...##... ...##...",
  taunt:
    "..#####.. .#######. ##.###.## ##.###.## ######### #.#####.# ##.....## .#######. ..#####..",
  count: "......## ......## ...##.## ...##.## ##.##.## ##.##.## ##.##.##",
  cup: "######### #.#####.# #.#####.# .#######. ...###... ....#.... ..#####..",
  notice: "..##.. ..##.. ..##.. ..##.. ...... ..##..",
  tick: "......## .....### ##..###. ######.. .####... ..##....",
};

/**
 * Draws pixel art in the colour of the text. It is as wide as its CSS says.
 * @param {readonly string[]} rows in which "#" is ink
 * @param {string} [classes] such as "icon.red"
 */
export function sprite(rows, classes = "") {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const viewBox = `0 0 ${rows[0]?.length} ${rows.length}`;
  return h(
    `svg.sprite.${classes}`,
    { viewBox, "aria-hidden": true },
    h("path", { d: runs.join("") }),
  );
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return sprite(ICONS[name].split(" "), "icon");
}

/**
 * Returns the CSS class of a player's colour.
 * @param {Avatar} avatar
 */
export function inkOf(avatar) {
  return inks[avatar.colour] ?? "";
}

/**
 * Draws a player's monster.
 * @param {Avatar} avatar
 */
export function monster(avatar) {
  return sprite(monsters[avatar.shape] ?? [], `monster.${inkOf(avatar)}`);
}
