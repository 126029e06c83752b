// A worker that makes one Argon2id hash and is then thrown away, with the memory that it took.

import { loadSodium } from "./libraries.js";

const HASH_SIZE = 32;
const SALT_SIZE = 16;
const ARGON2ID = 2;

/** @param {MessageEvent<[Uint8Array, Uint8Array, number, number]>} event */
self.onmessage = async ({ data: [text, salt, passes, memory] }) => {
  try {
    const sodium = await loadSodium();
    const hashAt = sodium._malloc(HASH_SIZE + SALT_SIZE + text.length);
    const [saltAt, textAt] = [hashAt + HASH_SIZE, hashAt + HASH_SIZE + SALT_SIZE];
    sodium.HEAPU8.set(salt, saltAt);
    sodium.HEAPU8.set(text, textAt);
    // Each 0 is the upper half of a 64-bit number.
    const inputs = [textAt, text.length, 0, saltAt, passes, 0, memory, ARGON2ID];
    if (sodium._crypto_pwhash(hashAt, HASH_SIZE, 0, ...inputs)) throw new Error("out of memory");
    self.postMessage(sodium.HEAPU8.slice(hashAt, hashAt + HASH_SIZE));
  } catch (error) {
    self.reportError(error);
  }
};
