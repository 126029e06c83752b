// The chat of a room or a result: its lines, with the newest in sight, and the line for typing.

import { inkOf } from "../art.js";
import { chatLine } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { lineOf, scrolling } from "../parts.js";

/** @import {Stage} from "../stage.js" */

/**
 * @param {Stage} stage
 * @param {RoomShown | ResultShown} shown
 * @param {readonly {name: string, avatar: Avatar}[]} people whose colours the speakers have
 */
export function chatOf(stage, shown, people) {
  const lines = shown.chat.map((line) => {
    const speaker = people.find(({ name }) => name === line.speaker);
    return h(`div.${speaker ? inkOf(speaker.avatar) : ""}`, {}, lineOf(line));
  });
  const log = scrolling("div.chat-log.from-the-end", words.chat, h("div", {}, lines));
  return h("div.chat-box", {}, lines.length > 0 && log, chatLine(stage, shown));
}
