// The link to the web door, which comes back by itself when it is lost. A hidden page waits until
// it is seen again, so that a forgotten tab never takes the seat from the one in use.

// Its name in the browser's storage. A proxy may publish several doors, each under its own path.
const TOKEN = `monsterboo.token:${location.pathname}`;
const PING_EVERY = 2000; // milliseconds
const MAX_SILENCE = 5000;
const LONG_LOST = 15000;
const RETRY_DELAYS = [250, 1000, 2000];

/**
 * @typedef {{type: "frame", screens: ScreenShown[]}
 *   | {type: "note", text: string, tone: Tone}
 *   | {type: "admitted", token: string}
 *   | {type: "ended", text: string, retry: boolean}
 *   | {type: "question", text: string, answers: {id: string, label: string}[]}
 *   | {type: "pong"}
 *   | {type: "lost", isLong: boolean}} LinkEvent
 */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #token = "";
  #heardAt = 0;
  #failures = 0;
  #lostAt = 0;
  #retry = 0;
  #hasEnded = false;
  #tell;

  /** @param {(event: LinkEvent) => void} tell */
  constructor(tell) {
    this.#tell = tell;
    setInterval(() => this.#check(), PING_EVERY);
    window.addEventListener("online", () => this.#isWanted() && this.connect());
    document.addEventListener("visibilitychange", () => this.#check());
  }

  connect() {
    this.#drop();
    this.#hasEnded = false;
    this.#heardAt = Date.now();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () =>
      this.send({
        type: "knock",
        words: location.hash.slice(1),
        token: this.#storedToken(),
        language: document.documentElement.lang,
      });
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  /**
   * Returns whether the message could be sent. None is kept for later, when it might be stale.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {LinkEvent} message */
  #hear(message) {
    this.#heardAt = Date.now();
    this.#lostAt = 0;
    if (message.type === "admitted") {
      this.#failures = 0;
      this.#keepToken(message.token);
    }
    if (message.type === "ended" && !message.retry) {
      this.#hasEnded = true;
      this.#drop();
    }
    this.#tell(message);
  }

  #isWanted() {
    return !this.#hasEnded && !document.hidden;
  }

  #check() {
    if (!this.#isWanted()) return;
    if (!this.#socket) this.connect();
    else if (Date.now() - this.#heardAt > MAX_SILENCE) this.#lose();
    else this.send({ type: "ping" });
  }

  #lose() {
    this.#drop();
    this.#lostAt ||= Date.now();
    const delay = RETRY_DELAYS[this.#failures++] ?? RETRY_DELAYS.at(-1);
    this.#retry = setTimeout(() => this.#check(), delay);
    this.#tell({ type: "lost", isLong: Date.now() - this.#lostAt > LONG_LOST });
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
  }

  #storedToken() {
    try {
      return localStorage.getItem(TOKEN) ?? this.#token;
    } catch {
      return this.#token;
    }
  }

  /** @param {string} token */
  #keepToken(token) {
    this.#token = token;
    try {
      localStorage.setItem(TOKEN, token);
    } catch {
      // Storage is refused, so the token lasts only as long as this page.
    }
  }
}
