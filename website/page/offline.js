// Has the service worker download the site, so that it starts from the cache from then on.

import { cacheOf, keepOnlyNewest, wholeVersions } from "../worker/versions.js";
import { build, site } from "./build.js";

const LAST_WORD_TIME = 500; // milliseconds, for a service worker that has failed to say why
const RELOADED = `${site} reloaded`; // in the tab's storage
const own = cacheOf(site, build.version);

/**
 * Waits for the download on a first visit, and returns why the game cannot start, if so. Where a
 * browser keeps no copy, the game starts all the same.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Stop | undefined>}
 */
export async function keepForOffline(onProgress) {
  try {
    const known = await navigator.serviceWorker.getRegistration(site);
    if (known?.scope === site && known.active)
      known.update().catch(() => {}); // if offline
    else {
      const fault = await download(onProgress);
      if (fault) return fault;
    }
    await beTheVersionInUse();
  } catch {
    // It has no service workers or no caches, or refuses them.
  }
  return undefined;
}

/** Whether a version other than this page's has been downloaded whole. */
export async function hasNewVersion() {
  const versions = await wholeVersions(site).catch(() => []);
  return (versions.at(-1) ?? own) !== own;
}

export async function switchToNewVersion() {
  await keepOnlyNewest(site);
  location.reload();
}

/**
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Stop | undefined>}
 */
async function download(onProgress) {
  const news = new BroadcastChannel(site);
  return new Promise((resolve, reject) => {
    news.onmessage = ({ data }) => (typeof data === "number" ? onProgress(data) : resolve(data));
    navigator.serviceWorker.register("service_worker.js").then(({ installing }) => {
      if (!installing) return resolve(undefined);
      onProgress(0);
      installing.onstatechange = () => {
        if (installing.state === "activated") resolve(undefined);
        if (installing.state === "redundant") setTimeout(resolve, LAST_WORD_TIME);
      };
    }, reject);
  }).finally(() => news.close());
}

/**
 * A forced reload brings the server's version, and a tab that has waited may have an old one. An
 * ordinary reload asks the service worker. It is tried once, since a browser may pass that by.
 */
async function beTheVersionInUse() {
  const [inUse = own] = await wholeVersions(site);
  const hasTried = sessionStorage.getItem(RELOADED);
  sessionStorage.removeItem(RELOADED);
  if (inUse === own || hasTried) return;
  sessionStorage.setItem(RELOADED, "yes");
  location.reload();
  await new Promise(() => {});
}
