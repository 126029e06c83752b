// Starts Python with our package, and with the module `browser`, which its libraries call.

import { loadIroh, loadPython, loadSodium } from "./libraries.js";

const PROBE_TIMEOUT = 3000; // milliseconds
const UNPACK = `
import io, lzma, pathlib, sys, zipfile
packed = pathlib.Path("/app.zip.xz")
zipfile.ZipFile(io.BytesIO(lzma.decompress(packed.read_bytes()))).extractall("/app")
packed.unlink()
sys.path.insert(0, "/app")
`;

/** @param {object} more what else the module `browser` is to have */
export async function startPython(more) {
  const [python, sodium, ours] = await Promise.all([loadPython(), loadSodium(), fetchOurs()]);
  const browser = { sodium, loadIroh, slowHash, cancellation, relayAnswers, ...more };
  python.registerJsModule("browser", browser);
  python.FS.writeFile("/app.zip.xz", new Uint8Array(ours), { canOwn: true });
  python.runPython(UNPACK);
  python.pyimport("website.libraries").install();
  return python;
}

async function fetchOurs() {
  const response = await fetch(new URL("monsterboo.zip.xz", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {[text: Uint8Array, salt: Uint8Array, passes: number, memory: number]} inputs
 * @returns {Promise<Uint8Array>}
 */
function slowHash(...inputs) {
  const worker = new Worker(new URL("slow_hash.js", import.meta.url), { type: "module" });
  worker.postMessage(inputs);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
  }).finally(() => worker.terminate());
}

/** Returns a promise, as `signal`, which `cancel` settles. iroh's calls take one. */
function cancellation() {
  let cancel;
  const signal = new Promise((resolve) => {
    cancel = resolve;
  });
  return { cancel, signal: () => signal };
}

/**
 * Returns whether anything answers iroh's own probe at a relay's URL.
 * @param {string} relay
 */
function relayAnswers(relay) {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT);
  return fetch(`${relay}/ping`, { mode: "no-cors", credentials: "omit", signal }).then(
    () => true,
    () => false,
  );
}
