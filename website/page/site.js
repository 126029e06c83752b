// The site's page: it starts the game in a worker, shows what that sends, and sends back the taps.

import { h, patch } from "../../tui/web/page/dom.js";
import { inviteLinkView } from "../../tui/web/page/screens/invite_link.js";
import { Stage } from "../../tui/web/page/stage.js";
import { views } from "../../tui/web/page/views.js";
import { followBackButton, keepBackButton } from "./back_button.js";
import { build, site, siteWords, speak } from "./build.js";
import { chooseFile, download, listenToDrops } from "./files.js";
import { lessonView } from "./lesson.js";
import { listView, roomsView } from "./list.js";
import { menuView } from "./menu.js";
import { whatIsLacking } from "./needs.js";
import { hasNewVersion, keepForOffline, switchToNewVersion } from "./offline.js";
import { TabLock } from "./one_tab.js";
import { hideSplash, showLoading, showStop, splash } from "./splash.js";
import { noteWhereabouts, stayAwake, whereabouts } from "./whereabouts.js";

const NEEDS_A_FILE = "file:"; // how the id of such an action begins
const OPEN_LOG = `${NEEDS_A_FILE}log`;

const own = { menu: menuView, list: listView, rooms: roomsView, lesson: lessonView };
const storageNews = h("div.storage-news", { role: "alert" });
const stage = new Stage(document.body, { ...views, ...own, invite_link: inviteLinkView }, onTap);
const lock = new TabLock(start, () => stop("other_tab"));
/** @type {Worker | undefined} */
let worker;
let starts = 0;
let isAtTheMenu = false;

async function start() {
  const number = ++starts;
  showLoading();
  const fault = await keepForOffline((share) => number === starts && showLoading(share));
  if (number !== starts) return;
  if (fault) return stop(fault);
  showLoading();
  worker = new Worker(`${build.version}/worker.js`, { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => (event.message && !splash.hasChildNodes()) || stop("cannot_load");
  const visit = { site, link: location.hash.slice(1), languages: navigator.languages };
  send({
    type: "start",
    start: { ...visit, whereabouts: whereabouts(), relays: build.relays },
    storage: site,
    version: build.version,
  });
}

/** @param {Stop} why */
function stop(why) {
  starts += 1;
  worker?.terminate();
  worker = undefined;
  stage.show([]);
  keepBackButton([]);
  patch(storageNews);
  const steal = { label: siteWords.use_this_tab, onclick: () => lock.steal() };
  const reload = { label: siteWords.reload, onclick: () => location.reload() };
  if (why === "stopped") noteWhereabouts({}); // or the same fault might stop it again
  if (why === "lacks") return showStop(why, "WebAssembly 2.0");
  if (why === "other_tab") return showStop(why, steal);
  showStop(why, reload);
  // A version that cannot reach its menu would never give way by itself.
  const update = { label: siteWords.use_new_version, onclick: switchToNewVersion };
  const number = starts;
  hasNewVersion().then((has) => has && number === starts && showStop(why, reload, update));
}

/** @param {ToWorker} message */
function send(message) {
  worker?.postMessage(message);
  return Boolean(worker);
}

/** @param {Tap} tap */
function onTap(tap) {
  if (!tap.action.startsWith(NEEDS_A_FILE)) return send({ type: "tap", ...tap });
  chooseFile((file) => send({ type: "tap", ...tap, file }));
  return true;
}

/** @param {File} file */
function onDrop(file) {
  if (isAtTheMenu) send({ type: "tap", ...stage.tapOn(OPEN_LOG), file });
  else stage.note(siteWords.drop_on_the_menu);
}

/** @param {FromWorker} message */
async function hear(message) {
  switch (message.type) {
    case "python":
      return hearPython(JSON.parse(message.line));
    case "download":
      return download(message.name, message.content);
    case "copy": {
      const [{ status }] = await Promise.allSettled([navigator.clipboard.writeText(message.text)]);
      return send({ type: "copied", isCopied: status === "fulfilled" });
    }
    case "reload":
      history.replaceState(null, "", message.link ? `#${message.link}` : site);
      return location.reload();
    case "unreadable_file":
      return stage.note(siteWords.unreadable_file, "bad");
    case "stop":
      return stop(message.why);
  }
}

/**
 * @param {ScreensMessage | NoteMessage | LanguageMessage | WhereaboutsMessage | StorageMessage} message
 */
function hearPython(message) {
  switch (message.type) {
    case "frame":
      hideSplash();
      stage.show(message.screens);
      isAtTheMenu = message.screens.at(-1)?.kind === "menu";
      if (location.hash) history.replaceState(null, "", site); // Python has the link by now
      return keepBackButton(message.screens);
    case "note":
      return stage.note(message.text, message.tone);
    case "language":
      return speak([message.code]);
    case "whereabouts":
      return noteWhereabouts(message.whereabouts);
    case "storage": {
      const onclick = () => send({ type: "save_afresh" });
      const remedy = message.remedy && h("button.button", { onclick }, message.remedy);
      return patch(storageNews, message.text && h("p", {}, message.text), remedy);
    }
  }
}

document.getElementById("needs-scripts")?.remove();
document.body.prepend(storageNews, splash);
speak(navigator.languages);
const lacking = whatIsLacking();
if (!window.isSecureContext) showStop("needs_https");
else if (lacking.length > 0) showStop("lacks", ...lacking);
else {
  showLoading();
  lock.wait().catch(() => stop("storage_refused"));
  listenToDrops(onDrop);
  document.addEventListener("visibilitychange", stayAwake);
  followBackButton(stage);
  window.addEventListener("hashchange", ({ newURL }) => {
    const link = new URL(newURL).hash.slice(1);
    if (link) send({ type: "link", link });
  });
}
