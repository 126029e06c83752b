// The story of a game, with the players and cards that it names in their colours.

import { inkOf } from "../art.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { scrolling } from "../parts.js";

/**
 * @param {{seats: readonly {avatar: Avatar}[]}} board
 * @param {StoryLine} line
 */
export function storyLine(board, { text, tone, speaker, mentions }) {
  /** @param {string} part */
  const coloured = (part) => {
    const mention = mentions.find((each) => each.words === part);
    const avatar = board.seats[mention?.seat ?? -1]?.avatar;
    return mention ? h(`bdi.bold.${avatar ? inkOf(avatar) : mention.ink}`, {}, part) : part;
  };
  if (speaker) return h("p", {}, h("b", {}, coloured(speaker), ": "), h("bdi", {}, text));
  const named = mentions.map((each) => each.words).sort((a, b) => b.length - a.length);
  const either = named.map((each) => each.replace(/[$(-+.?[-^{-}]/g, "\\$&")).join("|");
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])(${either})(?![\\p{L}\\p{N}])`, "u");
  return h(`p.${tone}`, {}, either ? text.split(whole).map(coloured) : text);
}

/**
 * The story, which stays scrolled to its end.
 * @param {BoardShown} board
 * @param {number} [most] lines
 */
export function storyOf(board, most = board.story.length) {
  const lines = board.story.slice(-most).map((line) => storyLine(board, line));
  return scrolling("div.story.from-the-end", words.story, h("div", {}, lines));
}
