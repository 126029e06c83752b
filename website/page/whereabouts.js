// Where the player is. The tab remembers it for a reload, and away from the menu stays awake.

import { site } from "./build.js";

const AT_THE_MENU = "menu";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;

export function whereabouts() {
  return sessionStorage.getItem(site) ?? AT_THE_MENU;
}

/** @param {Whereabouts} place */
export function noteWhereabouts(place) {
  sessionStorage.setItem(site, place);
  // Asked only now, since Firefox puts it to the player.
  if (place !== AT_THE_MENU) navigator.storage?.persist?.();
  stayAwake();
}

/** A phone whose screen locks drops its links. A browser ends this whenever the page is hidden. */
export function stayAwake() {
  awake?.then((lock) => lock?.release());
  const isWanted = whereabouts() !== AT_THE_MENU && !document.hidden;
  awake = isWanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}
