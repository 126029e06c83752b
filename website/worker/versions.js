// The versions of the site that this browser has downloaded, each in a cache of its own.
//
// The oldest is the one in use. A newer one takes over only when the game deletes the older ones,
// which it does between games.

/** @param {string} site its URL */
export async function wholeVersions(site) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${site} `));
  // The page is cached last.
  const pages = await Promise.all(names.map((cacheName) => caches.match(site, { cacheName })));
  return names.filter((_name, at) => pages[at]);
}

/**
 * @param {string} site
 * @param {string} version
 */
export function cacheOf(site, version) {
  return `${site} ${version}`;
}

/**
 * Makes the newest whole version the one in use. One that is still being downloaded stays.
 * @param {string} site
 */
export async function keepOnlyNewest(site) {
  for (const name of (await wholeVersions(site)).slice(0, -1)) await caches.delete(name);
}

/**
 * Deletes every version of the site but those in these caches.
 * @param {string} site
 * @param {(string | undefined)[]} kept
 */
export async function keepOnly(site, kept) {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${site} `) && !kept.includes(name)) await caches.delete(name);
  }
}
