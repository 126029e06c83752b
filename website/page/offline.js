// Has the service worker download the site, so that it starts from the cache from then on.

import { site } from "./build.js";

/**
 * Waits for the download on a first visit. If that cannot be kept, the game loads all the same.
 * @param {(share: number) => void} onProgress
 */
export async function keepForOffline(onProgress) {
  const progress = new BroadcastChannel(site);
  try {
    const registering = navigator.serviceWorker.register("service_worker.js");
    if (navigator.serviceWorker.controller) {
      registering.then((registration) => registration.update()).catch(() => {}); // if offline
      return;
    }
    const { active, installing } = await registering;
    if (active || !installing) return;
    onProgress(0);
    progress.onmessage = ({ data: share }) => onProgress(share);
    await new Promise((resolve) => {
      installing.onstatechange = () => {
        if (["activated", "redundant"].includes(installing.state)) resolve(undefined);
      };
    });
  } catch (error) {
    console.warn(error);
  } finally {
    progress.close();
  }
}
