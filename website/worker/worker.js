// The worker in which the game runs, so that no proof holds up the page.

import { Database, isFull } from "./database.js";
import { startPython } from "./python.js";
import { cacheOf, keepOnly, keepOnlyNewest, wholeVersions } from "./versions.js";

// Of a chosen file, which is copied into memory. No log is read further: see `MAX_FILE` and
// `MAX_RECORD` in `netcore/formats/framing.py`.
const MAX_CHOSEN_BYTES = 2 ** 26 + 2 ** 20;
const CHOSEN = "/chosen"; // the folder of that copy

/** @type {ToWorker[]} */
const inbox = [];
let onMessage = () => {};
/** @type {(isCopied: boolean) => void} */
let onCopied = () => {};

/** @param {FromWorker} message */
function tell(message) {
  self.postMessage(message);
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data: message }) => {
  if (message.type === "start") run(message).then((why) => tell({ type: "stop", why }));
  else if (message.type === "copied") onCopied(message.isCopied);
  else inbox.push(message);
  onMessage();
};

/**
 * Runs the game, and returns why it has stopped.
 * @param {{start: Start, storage: string, version: string}} given
 */
async function run({ start, storage, version }) {
  /** @type {Stop} */
  let why = "storage_refused";
  try {
    const database = new Database(storage);
    const files = await database.takeOver();
    why = "cannot_load";
    const python = await startPython({
      ...forThePage,
      ...updates(start.site, version),
      commit: (/** @type {Parameters<Database["commit"]>} */ ...all) => commit(database, all),
      receive: () => receive(python.FS),
    });
    why = "stopped";
    await new Promise((_resolve, reject) => {
      python._api.on_fatal = reject; // such as running out of memory
      python.pyimport("website.main").main(JSON.stringify(start), files).catch(reject);
    });
  } catch (error) {
    console.error(error);
    if (error instanceof WebAssembly.CompileError) return "lacks";
    if (isFull(error)) return "storage_full";
  }
  return why;
}

/**
 * @param {Database} database
 * @param {Parameters<Database["commit"]>} changes
 */
async function commit(database, changes) {
  const fault = await database.commit(...changes);
  if (fault === "taken") {
    tell({ type: "stop", why: "other_tab" });
    self.close(); // the page may be frozen, and the other tab needs our keys' places at the relay
  }
  return fault;
}

/**
 * Returns the page's next message, as JSON. In place of a file, it has the path of a copy.
 * @param {any} disk Python's, in memory
 * @returns {Promise<string>}
 */
async function receive(disk) {
  while (inbox.length === 0) {
    await new Promise((resolve) => {
      onMessage = () => resolve(undefined);
    });
  }
  const message = inbox.shift();
  if (message?.type !== "tap" || !message.file) return JSON.stringify(message);
  const { file, ...tap } = message;
  const content = await file
    .slice(0, MAX_CHOSEN_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  if (!content) {
    tell({ type: "unreadable_file" });
    return receive(disk);
  }
  disk.mkdirTree(CHOSEN);
  for (const name of disk.readdir(CHOSEN).slice(2)) disk.unlink(`${CHOSEN}/${name}`); // after . and ..
  const path = `${CHOSEN}/${file.name}`;
  disk.writeFile(path, new Uint8Array(content), { canOwn: true });
  return JSON.stringify({ ...tap, values: { file: path } });
}

const forThePage = {
  /** @param {string} line */
  send: (line) => tell({ type: "python", line }),
  /** @type {(name: string, content: Uint8Array<ArrayBuffer>) => void} */
  download: (name, content) => tell({ type: "download", name, content }),
  /** @param {string} text */
  copy: (text) =>
    new Promise((resolve) => {
      onCopied = resolve;
      tell({ type: "copy", text });
    }),
};

/**
 * @param {string} site
 * @param {string} version the one that is running
 */
function updates(site, version) {
  const own = cacheOf(site, version);

  async function hasUpdate() {
    const versions = await wholeVersions(site);
    // If a browser has passed the cache by, an older version must not come back afterwards.
    if (versions.indexOf(own) > 0) await keepOnly(site, [own]);
    return versions[0] === own && versions.length > 1;
  }

  return {
    hasUpdate: () => hasUpdate().catch(() => false), // some browsers have no caches
    /** @param {string} link */
    async update(link) {
      await keepOnlyNewest(site);
      tell({ type: "reload", link });
      await new Promise(() => {});
    },
  };
}
