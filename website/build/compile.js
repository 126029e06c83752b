// Usage: node compile.js RUNTIME OUT. It runs `compile.py` on the site's own Python.

import { mkdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, out] = process.argv.slice(2);
/** @param {string} name */
const load = (name) => import(pathToFileURL(`${runtime}/${name}`).href);

// Left alone, node would print all of Pyodide's one line of source with the error.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const python = await (await load("pyodide.js")).loadPyodide({
  indexURL: `${runtime}/`,
  createPyodideModule: (await load("runtime.js")).default,
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
const sodium = await (await load("libsodium.js")).default({ getRandomValue: () => 0 });
python.registerJsModule("browser", { sodium });
python.unpackArchive(new Uint8Array(readFileSync(`${runtime}/sources.zip`)), "zip", {
  extractDir: "/app",
});
mkdirSync(out);
python.mountNodeFS("/out", out);
python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf-8"));
