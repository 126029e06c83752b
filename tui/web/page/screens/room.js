// A room between games: what is next, who is here, their chat, and what the room waits for.

import { icon, inkOf, monster } from "../art.js";
import { moreButton, topBar } from "../bars.js";
import { words } from "../constants.js";
import { h } from "../dom.js";
import {
  actionOf,
  button,
  doing,
  iconButton,
  label,
  lineOf,
  offeredIn,
  scrolling,
} from "../parts.js";
import { chatOf } from "./chat.js";

/** @import {View} from "../stage.js" */

const ON_A_MEMBER = ["remove", "block", "unblock", "host:other"];
const BY_THE_PLAN = ["game", "bot"];
// The first of these that can be done is what the room waits for, unless it is never urged.
const UNDER_THE_THUMB = ["host", "finish", "agree", "forfeit", "start", "ready", "unready", "stop"];
const NEVER_URGED = ["finish", "forfeit", "unready", "stop"];

/** @type {View<RoomShown>} */
export const roomView = (stage) => {
  let countdown = "";
  return ({ shown }) => {
    if (shown.countdown && shown.countdown !== countdown) stage.buzz();
    const said = shown.chat.slice(-1).map(({ speaker, text }) => `${speaker} ${text}`);
    if (!shown.countdown) stage.announce(shown.next_step.text, ...said);
    else if (shown.countdown !== countdown) stage.announce(shown.next_step.text);
    countdown = shown.countdown;
    const [[help], [score]] = [inSight(shown, ["help"]), inSight(shown, ["score"])];
    return [
      topBar(
        shown,
        help && h("button.button.rules", doing(help), words.rules),
        score && iconButton("cup", score.label, doing(score)),
        moreButton(stage, placed),
      ),
      h(
        `div.room.${countdown && "counting"}`,
        {},
        scrolling(
          "div.room-body",
          shown.headings.members,
          shown.invite?.link && inviteOf(shown, shown.invite),
          planOf(shown),
          shown.banner && h("p.notice", {}, shown.banner),
          tablesOf(shown),
          membersOf(shown),
          shown.invite && !shown.invite.link && inviteOf(shown, shown.invite),
        ),
        chatOf(stage, shown, shown.members),
        nextStepOf(shown),
      ),
    ];
  };
};

/**
 * Returns those of these actions that are to be in sight just now.
 * @param {RoomShown} shown
 * @param {string[]} ids
 */
function inSight(shown, ids) {
  return offeredIn(shown, ids).filter((action) => action.placement === "main");
}

/** @param {RoomShown} shown */
function placed(shown) {
  const buttons = inSight(shown, [...BY_THE_PLAN, ...UNDER_THE_THUMB]).map(({ id }) => id);
  return ["help", "score", "say", "watch", "link", ...ON_A_MEMBER, ...buttons];
}

/** @param {RoomShown} shown */
function planOf(shown) {
  const buttons = inSight(shown, BY_THE_PLAN).map((action) => button(action));
  return h(
    "section.plan",
    { key: "plan" },
    shown.plan.map((line) => lineOf(line)),
    buttons.length > 0 && h("div.buttons", {}, buttons),
  );
}

/** @param {RoomShown} shown */
function tablesOf(shown) {
  const watch = actionOf(shown, "watch")?.label ?? "";
  const tables = shown.tables.map((table) => {
    const action = actionOf(shown, table.action);
    return (
      action &&
      h("button.button.open-table", doing(action), h("bdi", {}, table.label), label(watch))
    );
  });
  const heading = h("h2.heading", {}, shown.headings.tables);
  return tables.length > 0 && h("section.answers", { key: "tables" }, heading, tables);
}

/** @param {RoomShown} shown */
function membersOf(shown) {
  const { members, scores, free_seat } = shown.headings;
  const free = h("div.member.free-seat.quiet", {}, `${shown.free_seats} × ${free_seat}`);
  return h(
    "section.answers",
    { key: "members" },
    h("h2.heading", {}, members, h("small", {}, scores)),
    h("div.members", {}, shown.members.map(memberOf), shown.free_seats > 0 && free),
  );
}

/** @param {MemberShown} member */
function memberOf({ name, avatar, action, here, ready, score, tags }) {
  const state = here ? (ready ? "ready" : "here") : "away";
  return h(
    `button.member.${inkOf(avatar)}`,
    { type: "button", key: action, "data-action": action, "data-state": state },
    monster(avatar),
    h("bdi.bold", {}, name),
    ready && h("span.member-ready", { role: "img", "aria-label": words.ready }, icon("tick")),
    h(
      "span.member-tags",
      {},
      score && h("b.text", {}, score),
      tags.map((tag) => lineOf(tag, "span")),
    ),
  );
}

/**
 * @param {RoomShown} shown
 * @param {InviteShown} invite
 */
function inviteOf(shown, invite) {
  const isUrged = (/** @type {string} */ id) => id === "link" && !shown.countdown;
  const buttons = invite.actions.map((id) =>
    button(actionOf(shown, id), isUrged(id) ? "primary" : ""),
  );
  return h(
    "section.plan.invite",
    { key: "invite" },
    h("p", {}, invite.about_command),
    h("code.notable", {}, invite.command),
    h("div.buttons", {}, buttons),
  );
}

/** @param {RoomShown} shown */
function nextStepOf(shown) {
  const actions = inSight(shown, UNDER_THE_THUMB);
  const urged = actions.find(({ id }) => !NEVER_URGED.includes(id));
  const buttons = actions.map((action) => button(action, action === urged ? "big.primary" : ""));
  const isReady = !urged && actions.some(({ id }) => id === "unready");
  const ready = isReady && h("p.all-set", {}, icon("tick"), label(words.ready));
  return h("div.next-step", {}, lineOf(shown.next_step), h("div.buttons", {}, ready, buttons));
}
