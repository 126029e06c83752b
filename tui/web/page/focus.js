// Keeps the focus where it was when the page is drawn again, and a typist's keys in the chat.

const CHAT_INPUT = ".chat-line input";

/** While `isCutOff`, keys are meant for a line of chat that has gone, and are no commands. */
export const typist = { isCutOff: false };

/**
 * Call it before drawing. What it returns puts the focus back, or else on the nearest part around
 * it that is still there, from which Tab goes on.
 */
export function noteFocus() {
  /** @type {HTMLElement[]} */
  const lineage = [];
  for (let at = document.activeElement; at?.closest(".layers > *"); at = at.parentElement) {
    if (at instanceof HTMLElement) lineage.push(at);
  }
  return () => {
    const nearest = lineage.find((each) => each.isConnected);
    if (!nearest || nearest === document.activeElement) return;
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
}

/** Whether typing is likely to need no keyboard on the screen, which would cover half of it. */
export function hasKeyboard() {
  return matchMedia("(pointer: fine)").matches;
}

/** Whether someone is typing chat. On a phone, an empty line keeps the focus for no reason. */
export function isTyping() {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement && input.matches(CHAT_INPUT))) return false;
  return Boolean(input.value) || hasKeyboard();
}

/** Takes a typist to the chat of what is now on top, if that has one. */
export function followTypist() {
  /** @type {(selector: string) => HTMLInputElement | null} */
  const find = (selector) => document.querySelector(`.layers > :last-child ${selector}`);
  find('[data-key="chat"]')?.click();
  const input = find(CHAT_INPUT);
  typist.isCutOff = !input;
  input?.focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}
