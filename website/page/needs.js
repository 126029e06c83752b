// What the game needs of a browser.

/** Returns the names of what this one lacks. */
export function whatIsLacking() {
  const needed = {
    WebAssembly: window.WebAssembly,
    "Web Workers (type: module)": hasModuleWorkers(),
    "Web Locks": navigator.locks,
    IndexedDB: window.IDBFactory,
    BroadcastChannel: window.BroadcastChannel,
  };
  return Object.entries(needed).flatMap(([name, it]) => (it ? [] : [name]));
}

/** Only a browser that has them asks for the type, and the error keeps it from starting one. */
function hasModuleWorkers() {
  const asked = new Error();
  const options = {
    /** @returns {WorkerType} */
    get type() {
      throw asked;
    },
  };
  try {
    new Worker("", options).terminate();
  } catch (error) {
    return error === asked;
  }
  return false;
}
