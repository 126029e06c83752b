// The player's files in IndexedDB.
//
// The tab that opened them last is their owner, and the database notes which that is. Every write
// checks it in the same transaction. So a tab that has been replaced cannot save, and so cannot
// send a new move, even if it was frozen and has not heard.

const FILES = "files";
const OWNER = "owner";

/** @typedef {[name: string, content: Uint8Array, modified: number]} StoredFile */
/** @typedef {"full" | "refused" | "cleared" | "taken"} StorageFault */

export class Database {
  #name;
  #owner = crypto.randomUUID();
  /** @type {IDBDatabase | undefined} */
  #connection;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Becomes the owner, and returns every file.
   * @returns {Promise<StoredFile[]>}
   */
  async takeOver() {
    const transaction = await this.#begin();
    transaction.objectStore(OWNER).put(this.#owner, OWNER);
    const files = transaction.objectStore(FILES).getAll();
    await ended(transaction);
    return files.result;
  }

  /**
   * Makes all of the changes, durably, or none.
   * @param {StoredFile[]} written
   * @param {string[]} deleted
   * @param {boolean} afresh whether to write even if the database has been cleared
   * @returns {Promise<StorageFault | undefined>}
   */
  async commit(written, deleted, afresh) {
    try {
      const transaction = await this.#begin();
      const [owners, files] = [transaction.objectStore(OWNER), transaction.objectStore(FILES)];
      const owner = await answer(owners.get(OWNER));
      if (owner === undefined && !afresh) return "cleared";
      if (owner !== undefined && owner !== this.#owner) return "taken";
      try {
        if (owner === undefined) owners.put(this.#owner, OWNER);
        for (const file of written) files.put(file, file[0]);
        for (const name of deleted) files.delete(name);
      } catch (error) {
        transaction.abort(); // or the requests before the one that threw would be committed
        throw error;
      }
      await ended(transaction);
      return undefined;
    } catch (error) {
      this.#close(); // a browser that clears its storage breaks the connection
      return isFull(error) ? "full" : "refused";
    }
  }

  async #begin() {
    this.#connection ??= await this.#open();
    return this.#connection.transaction([FILES, OWNER], "readwrite", { durability: "strict" });
  }

  async #open() {
    const opening = indexedDB.open(this.#name);
    opening.onupgradeneeded = () => {
      for (const name of [FILES, OWNER]) opening.result.createObjectStore(name);
    };
    const connection = await answer(opening);
    connection.onversionchange = connection.onclose = () => this.#close();
    return connection;
  }

  #close() {
    this.#connection?.close();
    this.#connection = undefined;
  }
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof Error && error.name === "QuotaExceededError";
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Do not hasten this by the transaction's own `commit`: Chromium may then report the end before it
 * has read a large file.
 * @param {IDBTransaction} transaction
 */
function ended(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
