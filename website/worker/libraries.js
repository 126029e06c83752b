// Loads what `make site` puts beside this file: Pyodide, libsodium and iroh.

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
function load(name) {
  return import(new URL(name, import.meta.url).href);
}

export async function loadPython() {
  // Where stacks can be switched, Pyodide would do so. This way every browser runs the same code.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const [{ loadPyodide }, runtime] = await Promise.all([load("pyodide.js"), load("runtime.js")]);
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: runtime.default,
  });
}

export async function loadSodium() {
  const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const sodium = await (await load("libsodium.js")).default({ getRandomValue });
  if (sodium._sodium_init() < 0) throw new Error("libsodium does not start");
  return sodium;
}

/** It contacts nothing until an endpoint is bound. */
export async function loadIroh() {
  const iroh = await load("iroh.js");
  await iroh.default();
  return iroh;
}
