// A game saved as one file. Its summary shows until the replay is ready, and then is a tap away.

import { topBar } from "../bars.js";
import { scrolling } from "../parts.js";
import { textView } from "../screens/text.js";
import { Stage } from "../stage.js";
import { Player } from "./player.js";
import { replayView } from "./replay.js";

const PLACE = /^#(\d{1,6})-(\d{1,2})$/; // in the address: a stop, and a viewpoint

const summary = /** @type {HTMLElement} */ (document.getElementById("summary"));

/** @type {import("../stage.js").View<Presentation>} */
const summaryView =
  () =>
  ({ shown }) => [topBar(shown), scrolling("div", shown.title, summary.cloneNode(true))];

/** @param {RecordedReplay} recording */
function start(recording) {
  const player = new Player(recording);
  const views = { replay: replayView, text: textView, result: summaryView };
  const stage = new Stage(document.body, views, act);
  /** @type {ScreenShown | undefined} what is open in place of the replay */
  let page;
  let timer = 0;

  /** @param {Pick<Tap, "action" | "values">} tap */
  function act({ action, values }) {
    page = pageFor(action);
    const said = page ? "" : player.act(action, values);
    show();
    if (said) stage.note(said);
    return true;
  }

  /** @param {string} action */
  function pageFor(action) {
    const opened = recording.pages[action];
    if (action !== "story" || !opened) return opened;
    return { ...opened, shown: { ...opened.shown, lines: player.story } };
  }

  function show() {
    const { screen } = player;
    const { seconds } = screen.shown;
    clearTimeout(timer);
    if (seconds && !page) timer = setTimeout(() => stage.act("tick"), 1000 * seconds);
    stage.show([page ?? screen]);
    document.body.dataset.step = String(player.stop.step);
    keepThePlace();
  }

  /** Also makes a phone's own button for going back close what is open. */
  function keepThePlace() {
    const address = `#${player.at}-${player.viewpoint}`;
    try {
      if (page && !history.state) history.pushState("open", "", address);
      else history.replaceState(history.state, "", address);
    } catch {
      // Some viewers of files forbid it, and Safari does if it is asked too often.
    }
  }

  function goToThePlace() {
    const [, at, viewpoint] = PLACE.exec(location.hash) ?? [];
    if (viewpoint) player.act(`view:${viewpoint}`);
    act({ action: "seek", values: { to: at ?? "0" } });
  }

  window.addEventListener("popstate", () => (page ? stage.goBack() : goToThePlace()));
  document.getElementById("no-replay")?.remove();
  summary.remove();
  goToThePlace();
}

/** @param {string} text gzip's output, in base64 */
function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** A large log is packed to fit the page, and is handed over as it was. */
async function unpackTheLog() {
  const link = document.getElementById("log");
  if (!(link instanceof HTMLAnchorElement) || !link.download.endsWith(".gz")) return;
  link.href = URL.createObjectURL(await unpacked(link.href.split(",")[1] ?? "").blob());
  link.download = link.download.replace(/\.gz$/, "");
}

unpackTheLog()
  .then(() => unpacked(document.getElementById("recording")?.textContent ?? "").json())
  .then(start);
