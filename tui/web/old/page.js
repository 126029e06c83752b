// Shows the frames that tui/present/replay_page.py makes, which has all the words too.
// Text is only ever set as text, never as markup.

const MILLISECONDS_A_MOMENT = 1400;
const STORY_FRAMES = 60;
const SVG = "http://www.w3.org/2000/svg";

const byId = (id) => document.getElementById(id);
const [scrub, chooser] = [byId("scrub"), byId("viewpoint")];
const { viewpoints, looks, frames, speeds, letters, words } = await unpack(byId("frames").textContent);
const last = frames.length - 1;
let [position, speed, player] = [0, 0, null];

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

const sees = (audience) => Boolean(audience & (1 << chooser.selectedIndex));
const told = (frame) => frame.lines.filter((line) => sees(line.seen));

function picture(sprite) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  const pixels = sprite.flatMap((row, y) => [...row].map((ink, x) => (ink === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  path.setAttribute("d", pixels.join(""));
  svg.setAttribute("viewBox", `0 0 ${sprite[0].length} ${sprite.length}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

function drawCard(card) {
  if (!("look" in card)) {
    const back = make("div", "card back");
    back.setAttribute("role", "img");
    back.setAttribute("aria-label", words.hidden);
    return back;
  }
  const look = looks[card.look];
  const face = make("div", `card ${look.ink}`, picture(look.sprite), make("span", "name", look.name));
  face.title = look.text;
  if (card.stamp) face.append(make("span", card.stamp.bluff ? "stamp bluff" : "stamp", card.stamp.text));
  return face;
}

function drawZone(zone) {
  const title = make("h3", "", make("bdi", "", zone.title), make("span", "note", zone.note));
  const faces = zone.cards.filter((card) => sees(card.seen)).map(drawCard);
  // A hand is shuffled at every pick, and would jump about.
  if (zone.seat !== null) faces.sort((a, b) => a.textContent.localeCompare(b.textContent));
  const cards = make("div", "cards", ...faces);
  const element = make("div", `zone ${zone.ink}`, title, cards);
  element.classList.toggle("active", zone.active);
  element.classList.toggle("small", zone.small);
  return element;
}

function drawRow(zones) {
  const row = make("div", "row", ...zones.map(drawZone));
  row.classList.toggle("seats", zones.every((zone) => zone.seat !== null));
  row.classList.toggle("stacks", zones.every((zone) => zone.small));
  return row;
}

function drawStory(frame) {
  const recent = frames.slice(Math.max(position - STORY_FRAMES, 0), position + 1);
  const items = recent.flatMap((each) =>
    told(each).map((line) => make("li", line.big ? "big" : each === frame ? "new" : "", line.text)));
  const story = byId("story");
  story.firstElementChild.replaceChildren(...items);
  story.scrollTop = story.scrollHeight;
  byId("now").replaceChildren(...told(frame).map((line) => make("span", line.big ? "big" : "", `${line.text} `)));
}

function drawMarks() {
  const marks = frames.flatMap((frame, at) => {
    if (!frame.big && !sees(frame.bluff)) return [];
    const mark = sees(frame.bluff) ? make("span", "magic", "~") : make("span", "accent", "!");
    mark.style.left = `${(100 * at) / Math.max(last, 1)}%`;
    return [mark];
  });
  byId("marks").replaceChildren(...marks);
}

function go(wanted) {
  position = scrub.value = Math.min(Math.max(wanted, 0), last);
  const frame = frames[position];
  scrub.setAttribute("aria-valuetext", frame.place);
  byId("board").dataset.step = frame.step;
  byId("board").replaceChildren(make("p", "banner", frame.banner), ...frame.rows.map(drawRow));
  drawStory(frame);
  if (position === last) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(player);
  player = playing ? setInterval(() => go(position + 1), MILLISECONDS_A_MOMENT / speeds[speed].times) : null;
  byId("play").textContent = playing ? words.pause : words.play;
  byId("speed").textContent = speeds[speed].label;
}

function stopAt(wanted) {
  setPlaying(false);
  go(wanted);
}

function jump(by) {
  let at = position + by;
  while (frames[at] && !frames[at].big) at += by;
  stopAt(at);
}

function lookAfresh() {
  drawMarks();
  go(position);
}

const buttons = {
  first: () => stopAt(0),
  back: () => stopAt(position - 1),
  forward: () => stopAt(position + 1),
  last: () => stopAt(last),
  play() {
    setPlaying(!player);
    if (player) go(position === last ? 0 : position + 1);
  },
  speed() {
    speed = (speed + 1) % speeds.length;
    setPlaying(Boolean(player));
  },
};

const keys = {
  home: buttons.first,
  arrowleft: buttons.back,
  arrowright: buttons.forward,
  end: buttons.last,
  " ": buttons.play,
  [letters.earlier]: () => jump(-1),
  [letters.later]: () => jump(1),
  [letters.view]() {
    chooser.selectedIndex = (chooser.selectedIndex + 1) % viewpoints.length;
    lookAfresh();
  },
};

function onKey(event) {
  const action = keys[event.key.toLowerCase()];
  const itsOwn = event.key === " " && event.target.matches("button, select");
  if (action && !itsOwn && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    action();
  }
}

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", onKey);
scrub.addEventListener("input", () => stopAt(Number(scrub.value)));
chooser.addEventListener("change", lookAfresh);
chooser.append(...viewpoints.map((label) => new Option(label)));
scrub.max = last;
byId("no-replay").hidden = true;
chooser.hidden = byId("replay").hidden = false;
setPlaying(false);
lookAfresh();
