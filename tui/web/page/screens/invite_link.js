// The link that invites friends, its QR code, and who has come so far.
// Only the site has this view: a guest of the web door never has a link to give.

import { inkOf } from "../art.js";
import { topBar } from "../bars.js";
import { h } from "../dom.js";
import { button, lineOf, offeredIn, scrolling } from "../parts.js";

/** @import {View} from "../stage.js" */

const DARK_RUN = /#+/g;

/** @type {View<InviteCodeShown>} */
export const inviteLinkView =
  (stage) =>
  ({ shown }) => {
    const names = shown.arrivals.map(({ name }) => name);
    stage.announce(...shown.notes.map(({ text }) => text), shown.about_arrivals, ...names);
    const [warnings, notes] = [true, false].map((isBad) =>
      shown.notes.filter(({ tone }) => (tone === "bad") === isBad).map((line) => lineOf(line)),
    );
    const arrivals = shown.arrivals.map(({ name, avatar }, at) => [
      at ? ", " : " ",
      h(`bdi.bold.${inkOf(avatar)}`, {}, name),
    ]);
    const words = h(
      "div.link-words",
      {},
      warnings,
      shown.link && [h("p", {}, shown.to_scan), h("code.notable", {}, shown.link)],
      h("p", {}, shown.about_arrivals, arrivals),
      notes,
    );
    const buttons = offeredIn(shown, ["copy"]).map((action) => button(action, "primary"));
    return [
      topBar(shown),
      scrolling("div.invite-link", shown.title, shown.link && codeOf(shown.code), words),
      h("div.buttons.page-foot", {}, buttons),
    ];
  };

/**
 * A screen reader skips it, since the link is there as text.
 * @param {readonly string[]} modules row by row
 */
function codeOf(modules) {
  const runs = modules.flatMap((row, y) =>
    [...row.matchAll(DARK_RUN)].map(({ index, 0: run }) => {
      return `M${index} ${y}h${run.length}v1H${index}z`;
    }),
  );
  const viewBox = `0 0 ${modules.length} ${modules.length}`;
  return h("svg.qr-code", { viewBox, "aria-hidden": true }, h("path", { d: runs.join("") }));
}
