// Plays the part of the replay's presenter over a recording, which tui/web/recording.py describes.

import { withMentions } from "./replay.js";

/** @typedef {Omit<RecordedStop, "caption"> & {caption: StoryLine[]}} UnpackedStop */

const TENTHS = 10;

export class Player {
  at = 0;
  viewpoint = 0;
  #speed;
  #isPlaying = false;
  #hasStepped = false;
  #recording;
  /** @type {Map<number, UnpackedStop[]>} by viewpoint, once it has been looked from */
  #unpacked = new Map();

  /** @param {RecordedReplay} recording */
  constructor(recording) {
    this.#recording = recording;
    this.#speed = recording.speeds.findIndex(({ label }) => label === recording.shown.speed);
  }

  get stop() {
    return /** @type {UnpackedStop} */ (this.#stops[this.at]);
  }

  /** All that has happened up to this stop. */
  get story() {
    return this.#stops.slice(0, this.at + 1).flatMap(({ caption }) => caption);
  }

  /** @returns {import("../stage.js").ScreenOf<ReplayShown>} */
  get screen() {
    const { shown: always, speeds } = this.#recording;
    const { at, viewpoint } = this;
    const { board, caption, setting } = this.stop;
    const speed = /** @type {Speed} */ (speeds[this.#speed]);
    /** @type {Line} */
    const whose = { text: always.viewpoints[viewpoint]?.label ?? "", tone: "plain", speaker: "" };
    const shown = {
      ...always,
      status: [whose, ...always.status],
      board: { ...board, story: this.story },
      caption,
      at,
      viewpoint,
      speed: speed.label,
      animated: this.#hasStepped && speed.animated,
      seconds: this.#isPlaying ? speed.seconds : null,
    };
    return { id: "replay", kind: "replay", shown, setting, rules: [], call: "" };
  }

  /**
   * Does an action, and returns whatever has to be said of it.
   * @param {string} id
   * @param {Tap["values"]} values
   */
  act(id, values = {}) {
    const [name = "", number] = id.split(":");
    const { shown, speeds, no_bluff } = this.#recording;
    const [at, last] = [this.at, shown.stops.length - 1];
    /** @type {Record<string, () => string | void>} */
    const effects = {
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      play: () => {
        this.#isPlaying = !this.#isPlaying;
        if (this.#isPlaying) this.#go(at === last ? 0 : at + 1);
      },
      tick: () => this.#go(at + 1),
      seek: () => this.#go(Number(values.to)),
      tenth: () => this.#go(Math.round((last * Number(number)) / TENTHS)),
      first: () => this.#go(0),
      last: () => this.#go(last),
      earlier: () => this.#go(this.#nearest("big", -1) ?? 0),
      later: () => this.#go(this.#nearest("big", 1) ?? last),
      earlier_bluff: () => this.#toBluff(-1, no_bluff[0]),
      later_bluff: () => this.#toBluff(1, no_bluff[1]),
      view: () => {
        this.#hasStepped = false;
        this.viewpoint = Number(number ?? this.viewpoint + 1) % shown.viewpoints.length;
      },
      speed: () => this.#setSpeed((this.#speed + 1) % speeds.length),
      slower: () => this.#setSpeed(this.#speed - 1),
      faster: () => this.#setSpeed(this.#speed + 1),
    };
    return shown.actions.find((action) => action.id === id)?.refusal ?? effects[name]?.();
  }

  /** @param {number} wanted */
  #go(wanted) {
    const last = this.#stops.length - 1;
    const at = Math.min(Math.max(wanted, 0), last);
    this.#hasStepped = at === this.at + 1;
    this.#isPlaying &&= at < last;
    this.at = at;
  }

  /** @param {number} by */
  #step(by) {
    this.#isPlaying = false;
    this.#go(this.at + by);
  }

  /**
   * @param {number} direction
   * @param {string} ifNone
   */
  #toBluff(direction, ifNone) {
    const at = this.#nearest("bluff", direction);
    return at === undefined ? ifNone : this.#go(at);
  }

  /**
   * @param {StopKind} kind
   * @param {number} direction
   */
  #nearest(kind, direction) {
    const { stops } = this.#recording.shown;
    let at = this.at + direction;
    while (stops[at] && stops[at] !== kind) at += direction;
    return stops[at] && at;
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    if (this.#recording.speeds[speed]) this.#speed = speed;
  }

  get #stops() {
    const { changes, parts } = this.#recording;
    /** @type {RecordedStop} */
    let stop;
    const stops =
      this.#unpacked.get(this.viewpoint) ??
      changes.map((byViewpoint) => {
        stop = changed(stop, byViewpoint[this.viewpoint], parts);
        const { caption, board, setting } = stop;
        return { ...stop, caption: caption.map((line) => withMentions(line, board, setting)) };
      });
    this.#unpacked.set(this.viewpoint, stops);
    return stops;
  }
}

/**
 * Returns what a change makes of a value, which it leaves as it was.
 * @param {any} old
 * @param {any} change
 * @param {readonly unknown[]} parts
 * @returns {any}
 */
function changed(old, change, parts) {
  if (typeof change === "number") return parts[change];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const key of Object.keys(change)) copy[key] = changed(old[key], change[key], parts);
  return copy;
}
