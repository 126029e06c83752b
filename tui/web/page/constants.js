// What the document holds apart from any screen: the page's own words, and the monsters.

/** @type {{words: PageWords, monsters: string[][], inks: string[]}} */
export const constants = JSON.parse(document.getElementById("constants")?.textContent ?? "");

export const words = constants.words;
/** The pixel art of each avatar's shape, by number. */
export const monsters = constants.monsters;
/** The name of each avatar's colour, by number. It is also a CSS class. */
export const inks = constants.inks;
