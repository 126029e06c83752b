// The page of the web door: it shows what comes over the link, and sends back the taps.

import { monster } from "./art.js";
import { words } from "./constants.js";
import { h, patch } from "./dom.js";
import { Link } from "./link.js";
import { Stage } from "./stage.js";
import { views } from "./views.js";

/** @import {LinkEvent} from "./link.js" */

const entrance = h("div");
const trouble = h("div.trouble", { role: "alert" });
const link = new Link(hear);
const stage = new Stage(document.body, views, (tap) => link.send({ type: "tap", ...tap }));
let isInside = false;

/** @param {LinkEvent} event */
function hear(event) {
  if (event.type === "frame") {
    isInside = true;
    patch(entrance);
    patch(trouble);
    stage.show(event.screens);
  } else if (event.type === "note") {
    stage.note(event.text, event.tone);
  } else if (event.type === "ended" && !event.retry) {
    const onclick = () => knock();
    showEntrance("ended", event.text, h("button.button.primary", { onclick }, words.try_again));
  } else if (event.type === "question") {
    showEntrance("claim", event.text, ...event.answers.map(answerButton));
  } else if (event.type === "ended") {
    patch(trouble, h("p", {}, event.text));
  } else if (event.type === "lost" && (event.isLong || !trouble.textContent)) {
    patch(trouble, h("p", {}, event.isLong ? words.host_lost : words.link_lost));
  }
  // So that a phone's own button for going back closes what is open, and does not leave the page.
  if (isInside && stage.canGoBack && !history.state) history.pushState("open", "");
}

function knock() {
  showEntrance("connecting", words.connecting);
  link.connect();
}

/** @param {{id: string, label: string}} answer */
function answerButton({ id, label }) {
  const onclick = () => link.send({ type: "answer", id });
  return h("button.button", { key: id, onclick }, label);
}

/**
 * @param {"connecting" | "claim" | "ended"} kind
 * @param {string} text
 * @param {Element[]} buttons
 */
function showEntrance(kind, text, ...buttons) {
  isInside = false;
  stage.show([]);
  patch(trouble);
  const parts = [monster({ shape: 0, colour: 0 }), h("h1", {}, "monsterboo")];
  const attributes = { "data-kind": kind };
  patch(
    entrance,
    h("main.screen.entrance", attributes, parts, h("p", { role: "alert" }, text), buttons),
  );
}

document.body.append(entrance, trouble);
window.addEventListener("popstate", () => stage.goBack());
window.addEventListener("hashchange", knock);
knock();
