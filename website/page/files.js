// Files that the player chooses, drops or is given.

import { h } from "../../tui/web/page/dom.js";

const DOWNLOAD_TIME = 60000; // milliseconds, for which a browser may still be reading one

const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file", hidden: true }));

/**
 * Has the player choose a file. A browser allows that only during a tap.
 * @param {(file: File) => void} take
 */
export function chooseFile(take) {
  document.body.append(picker);
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && take(picker.files[0]);
  picker.click();
}

/**
 * Takes every file that is dropped on the page. The browser would leave the game to show it.
 * @param {(file: File) => void} take
 */
export function listenToDrops(take) {
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
