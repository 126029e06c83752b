// Downloads the site once, and from then on serves it from the cache, with or without a network.

import { cacheOf, keepOnly, wholeVersions } from "./versions.js";

/**
 * `make site` puts this in. The page's own path is empty, and comes last.
 * @type {{version: string, files: {path: string, type: string, size: number, sha256: string}[]}}
 */
const build = Reflect.get(self, "build");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;

// This may replace the last one at once, since which version is served does not depend on it.
worker.oninstall = (event) => event.waitUntil(download().then(() => worker.skipWaiting()));
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && url.startsWith(site)) event.respondWith(serve(url, event));
};

/**
 * @param {string} url
 * @param {FetchEvent} event
 */
async function serve(url, event) {
  const versions = await wholeVersions(site);
  for (const cacheName of versions) {
    const cached = await caches.match(url, { cacheName });
    if (cached) return cached;
  }
  if (url === site) event.waitUntil(download()); // the browser has cleared the caches
  return fetch(event.request);
}

async function download() {
  const [own, [inUse]] = [cacheOf(site, build.version), await wholeVersions(site)];
  await keepOnly(site, [inUse, own]);
  const [cache, progress] = [await caches.open(own), new BroadcastChannel(site)];
  const total = build.files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  for (const { path, type, size, sha256 } of build.files) {
    const [url, before] = [site + path, done];
    if (!(await cache.match(url))) {
      const content = await read(url, (bytes) => progress.postMessage((before + bytes) / total));
      if ((await hashOf(content)) !== sha256) throw new Error(`${url} is not what was built`);
      await cache.put(url, new Response(content, { headers: { "Content-Type": type } }));
    }
    done += size;
  }
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress
 */
function read(url, onProgress) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onProgress(bytes);
      onward.enqueue(chunk);
    },
  });
  return fetch(url, { cache: "no-cache" }).then(({ body }) =>
    new Response(body?.pipeThrough(counter)).arrayBuffer(),
  );
}

/** @param {ArrayBuffer} content */
async function hashOf(content) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
