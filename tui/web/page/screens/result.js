// A game's result: who won, each player's award, how it went, and what can be done next.

import { inkOf, monster } from "../art.js";
import { moreButton, topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import { actionOf, button, iconButton, lineOf, meterOf, offeredIn, scrolling } from "../parts.js";
import { moodyMonster } from "../table/mood.js";
import { storyLine } from "../table/story.js";
import { celebration } from "./celebration.js";
import { chartOf } from "./chart.js";
import { chatOf } from "./chat.js";

/** @import {View} from "../stage.js" */

const LOOKING_BACK = ["review", "replay", "board"];

/** @type {View<ResultShown>} */
export const resultView = (stage) => {
  /** @param {{shown: ResultShown}} screen */
  const chat = ({ shown }) => chatOf(stage, shown, shown.players);
  const onclick = () => stage.openSheet(words.chat, chat);

  return ({ shown }) => {
    /** @param {string[]} ids */
    const offered = (ids) => offeredIn(shown, ids);
    const [say] = offered(["say"]);
    const onward = offered(actionOf(shown, "room") ? ["room", "rematch"] : ["leave", "rematch"]);
    const placed = ["say", ...LOOKING_BACK, ...onward.map(({ id }) => id)];
    const winner = shown.players[shown.winner ?? -1];
    const said = shown.chat.map(({ speaker, text }) => `${speaker} ${text}`);
    stage.announce(shown.headline, shown.next_game, ...said);
    const body = scrolling(
      "div.sections",
      shown.title,
      celebration(winner ? [winner.avatar] : [], shown.headline, shown.detail),
      lineOf(shown.verdict, "p.result-verdict"),
      h("ul.awards", {}, winnerFirst(shown).map(awardOf)),
      shown.chart_title ? standingsOf(shown) : highPointsOf(shown),
      figuresOf(shown),
    );
    const nextGame = shown.next_game && h("p.bold", {}, shown.next_game);
    const talk = [...shown.chat.map((line) => lineOf(line)), nextGame];
    const next = h(
      "div.result-next",
      {},
      talk.some(Boolean) &&
        scrolling("div.result-talk.from-the-end", words.chat, h("div", {}, talk)),
      h(
        "div.buttons",
        {},
        offered(LOOKING_BACK).map((action) => button(action)),
      ),
      h(
        "div.buttons",
        {},
        onward.map((action) => button(action, action === onward.at(-1) ? "big.primary" : "big")),
      ),
    );
    return [
      topBar(
        shown,
        say && iconButton("chat", words.chat, { onclick, "data-shortcut": say.keys[0] }),
        moreButton(stage, () => placed),
      ),
      h("div.two-parts.result", {}, body, next),
    ];
  };
};

/** @param {ResultShown} shown */
function winnerFirst({ players, winner }) {
  const first = players[winner ?? -1];
  return first ? [first, ...players.filter((player) => player !== first)] : players;
}

/** @param {PlayerResult} player */
function awardOf(player) {
  const { name, avatar, award, reason, wins } = player;
  return h(
    "li",
    {},
    moodyMonster(player),
    h(
      "div",
      {},
      h("p.heading", {}, h(`bdi.bold.${inkOf(avatar)}`, {}, name), h("small", {}, wins)),
      award && h("p", {}, h("b", {}, award), h("span.quiet", {}, " · ", reason)),
    ),
  );
}

/**
 * Each player has a strip, since lines that cross could be told apart only by their colours.
 * @param {ResultShown} shown
 */
function standingsOf({ players, chart_title, reading }) {
  const most = Math.max(1, ...players.map(({ course }) => Math.max(0, ...course)));
  if (!players[0]?.course.length) return reading && meterOf(reading);
  const strips = players.map(({ name, avatar, course, final }) => [
    namedMonster(name, avatar),
    chartOf([{ avatar, values: course.map((standing) => standing / most), filled: true }]),
    h("b", {}, final),
  ]);
  return h("section.answers", {}, h("h2.heading", {}, chart_title), h("div.strips", {}, strips));
}

/** @param {ResultShown} shown */
function highPointsOf({ players, high_points }) {
  const lines = high_points.map((line) => storyLine({ seats: players }, line));
  return lines.length > 0 && h("section.high-points.answers", {}, lines);
}

/**
 * Each player has a column, since six monsters fit side by side and six headings do not.
 * @param {ResultShown} shown
 */
function figuresOf({ players, columns }) {
  const heads = players.map(({ name, avatar }) =>
    h("th", { scope: "col" }, namedMonster(name, avatar)),
  );
  const rows = columns.map((title, at) => {
    const figures = players.map(({ figures }) => h("td", {}, figures[at]));
    return h("tr", {}, h("th", { scope: "row" }, title), figures);
  });
  return h("table.figures", {}, h("tr", {}, h("td"), heads), rows);
}

/**
 * @param {string} name
 * @param {Avatar} avatar
 */
function namedMonster(name, avatar) {
  return h("div.named-monster", { role: "img", "aria-label": name, title: name }, monster(avatar));
}
