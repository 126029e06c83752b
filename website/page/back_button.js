// A phone's own button for going back closes what is open, and leaves the site only from the menu.

import { offeredIn } from "../../tui/web/page/parts.js";

/** @import {Stage} from "../../tui/web/page/stage.js" */

const WAYS_OUT = ["room", "leave"]; // the nearest first; leaving a game or a room asks

/** @type {ScreenShown | undefined} unless it is the menu */
let onTop;

/**
 * Puts a step into the tab's history while there is something to go back from.
 * @param {readonly ScreenShown[]} screens
 */
export function keepBackButton(screens) {
  onTop = screens.at(-1)?.kind === "menu" ? undefined : screens.at(-1);
  if (onTop && !history.state) history.pushState("open", "");
}

/** @param {Stage} stage */
export function followBackButton(stage) {
  window.addEventListener("popstate", () => {
    if (location.hash || history.state) return; // a link was followed, or the way was forward
    if (!onTop) return history.back(); // that step was left over
    history.pushState("open", "");
    const [wayOut] = offeredIn(onTop.shown, WAYS_OUT);
    if (stage.canGoBack) stage.goBack();
    else if (wayOut) stage.act(wayOut.id);
  });
}
