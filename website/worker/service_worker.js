// Downloads the site once, and from then on serves it from the cache, with or without a network.

import { cacheOf, keepOnly, wholeVersions } from "./versions.js";

/**
 * `make site` puts this in. The page's own path is empty, and comes last.
 * @type {{version: string, files: {path: string, type: string, size: number, sha256: string}[]}}
 */
const build = Reflect.get(self, "build");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const news = new BroadcastChannel(site); // the share that is downloaded, or why that has failed

// Any service worker serves any version, so this one can wait until the last has no page left.
// Replacing that at once can leave a page that is starting with a worker that never loads.
worker.oninstall = (event) => event.waitUntil(download());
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
  const versions = await wholeVersions(site).catch(() => []);
  for (const cacheName of versions) {
    const cached = await caches.match(url, { cacheName });
    if (cached) return cached;
  }
  if (url === site) event.waitUntil(download().catch(() => {})); // the caches have been cleared
  return fetch(event.request);
}

async function download() {
  const [own, [inUse]] = [cacheOf(site, build.version), await wholeVersions(site)];
  await keepOnly(site, [inUse, own]);
  const cache = await caches.open(own);
  const total = build.files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  for (const { path, type, size, sha256 } of build.files) {
    const [url, before] = [site + path, done];
    if (!(await cache.match(url))) {
      const content = await read(url, (bytes) => news.postMessage((before + bytes) / total)).catch(
        () => fail("cannot_load", url),
      );
      if ((await hashOf(content)) !== sha256) fail("altered", url);
      await cache.put(url, new Response(content, { headers: { "Content-Type": type } }));
    }
    done += size;
  }
}

/**
 * @param {Stop} why
 * @param {string} url
 * @returns {never}
 */
function fail(why, url) {
  news.postMessage(why);
  throw new Error(`${why}: ${url}`);
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress
 */
async function read(url, onProgress) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onProgress(bytes);
      onward.enqueue(chunk);
    },
  });
  const { ok, body } = await fetch(url, { cache: "no-store" });
  if (!ok) throw new Error(`${url} is not there`);
  return new Response(body?.pipeThrough(counter)).arrayBuffer();
}

/** @param {ArrayBuffer} content */
async function hashOf(content) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
