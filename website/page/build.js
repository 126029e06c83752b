// What `make site` has put into the page, and the language of the page's own words.

import { constants, words } from "../../tui/web/page/constants.js";

/** @type {{version: string, relays: string, languages: Record<string, PageWords & SiteWords>}} */
export const build = Reflect.get(constants, "build");
/** The URL of the site's folder. Another site on the same host has a storage of its own. */
export const site = new URL(".", location.href).href;
export const siteWords = /** @type {PageWords & SiteWords} */ (words);

/**
 * Speaks the first of these languages that the site has, or else English.
 * @param {readonly string[]} wanted such as "de-AT"
 */
export function speak(wanted) {
  const codes = wanted.map((name) => name.toLowerCase().replace(/-.*/, ""));
  const code = codes.find((each) => Object.hasOwn(build.languages, each)) ?? "en";
  Object.assign(words, build.languages[code]);
  document.documentElement.lang = code;
}
