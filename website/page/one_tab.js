// Only one tab runs the game, since two that played one seat would sign twice.

import { site } from "./build.js";

const RELOAD_TIME = 700; // milliseconds, for which this tab's last page may still hold the lock

export class TabLock {
  #onTaken;
  #onLost;
  #waiting = new AbortController();
  /** @type {number | undefined} */
  #timer;
  #requests = 0;

  /**
   * @param {() => void} onTaken
   * @param {() => void} onElsewhere called when another tab has the lock, or has stolen it
   */
  constructor(onTaken, onElsewhere) {
    this.#onTaken = onTaken;
    this.#onLost = onElsewhere;
  }

  /** Takes the lock as soon as it is free. */
  wait() {
    this.#timer = setTimeout(this.#onLost, RELOAD_TIME);
    return this.#request({ signal: this.#waiting.signal }).finally(() => clearTimeout(this.#timer));
  }

  steal() {
    this.#waiting.abort();
    return this.#request({ steal: true });
  }

  /** @param {LockOptions} options */
  async #request(options) {
    const number = ++this.#requests;
    let isHeld = false;
    try {
      await navigator.locks.request(site, options, () => {
        isHeld = true;
        clearTimeout(this.#timer);
        this.#onTaken();
        return new Promise(() => {}); // held until the page goes
      });
    } catch (error) {
      if (number !== this.#requests) return; // this tab has asked again, and so ended it itself
      if (!isHeld) throw error;
      this.#onLost();
    }
  }
}
