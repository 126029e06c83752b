// Where the player is. The tab remembers it for a reload, and away from the menu stays awake.

import { site } from "./build.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;
let isAway = false;

/** @returns {Partial<Whereabouts>} */
export function whereabouts() {
  const place = JSON.parse(sessionStorage.getItem(site) ?? "{}");
  noteWhereabouts(place);
  return place;
}

/** @param {Partial<Whereabouts>} place */
export function noteWhereabouts(place) {
  sessionStorage.setItem(site, JSON.stringify(place));
  isAway = Boolean(place.room || place.game);
  // Asked only now, since Firefox puts it to the player.
  if (isAway) navigator.storage?.persist?.();
  stayAwake();
}

/** A phone whose screen locks drops its links. A browser ends this whenever the page is hidden. */
export function stayAwake() {
  awake?.then((lock) => lock?.release());
  const isWanted = isAway && !document.hidden;
  awake = isWanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}
