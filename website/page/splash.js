// What the page shows while Python is not running: that it is loading, or why it cannot.

import { h, patch } from "../../tui/web/page/dom.js";
import { meterOf } from "../../tui/web/page/parts.js";
import { parade } from "../../tui/web/page/screens/waiting.js";
import { siteWords } from "./build.js";

/** @import {Child} from "../../tui/web/page/dom.js" */

export const splash = h("div");

/** @param {number} [share] of the download, until that is over */
export function showLoading(share) {
  const meter = share !== undefined && meterOf({ label: siteWords.downloading, share });
  show("loading", meter || h("p.notable", { role: "status" }, siteWords.starting));
}

/**
 * @param {Stop | "needs_https"} why
 * @param {({label: string, onclick: () => void} | string)[]} more the ways on, or what is lacking
 */
export function showStop(why, ...more) {
  show(
    why,
    h("p.notice", { role: "alert" }, siteWords[why]),
    more.map((each, at) =>
      typeof each === "string"
        ? h("code", {}, each)
        : h(`button.button.${at ? "" : "primary.big"}`, { onclick: each.onclick }, each.label),
    ),
  );
}

export function hideSplash() {
  patch(splash);
}

/**
 * @param {string} kind
 * @param {Child[]} parts
 */
function show(kind, ...parts) {
  const top = [parade(), h("h1", {}, "monsterboo"), h("p", {}, siteWords.tagline)];
  const credit = h("p.credit.quiet", {}, siteWords.credit);
  patch(splash, h("main.screen.splash", { "data-kind": kind }, top, ...parts, credit));
}
