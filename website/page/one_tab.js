// Only one tab runs the game, since two that played one seat would sign twice.

import { site } from "./build.js";

const RELOAD_TIME = 700; // milliseconds, for which this tab's last page may still hold the lock

export class TabLock {
  #onTaken;
  #onLost;
  #waiting = new AbortController();

  /**
   * @param {() => void} onTaken
   * @param {() => void} onElsewhere called when another tab has the lock, or has stolen it
   */
  constructor(onTaken, onElsewhere) {
    const timer = setTimeout(onElsewhere, RELOAD_TIME);
    this.#onTaken = () => {
      clearTimeout(timer);
      onTaken();
    };
    this.#onLost = onElsewhere;
  }

  /** Takes the lock as soon as it is free. */
  wait() {
    return this.#request({ signal: this.#waiting.signal });
  }

  steal() {
    this.#waiting.abort();
    return this.#request({ steal: true });
  }

  /** @param {LockOptions} options */
  async #request(options) {
    let isHeld = false;
    try {
      await navigator.locks.request(site, options, () => {
        isHeld = true;
        this.#onTaken();
        return new Promise(() => {}); // held until the page goes
      });
    } catch (error) {
      if (isHeld) this.#onLost();
      else if (!options.signal?.aborted) throw error;
    }
  }
}
