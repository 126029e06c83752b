// What the site's page and its workers say to each other. Python's own messages are in
// `website/app/page.py` and `tui/web/frames.py`.

/** What Python is started with, beside the stored files. */
type Start = {
  site: string;
  link: string;
  languages: readonly string[];
  whereabouts: object;
  relays: string;
};

type Tapped = { screen: string; step: string; action: string; values: Record<string, string> };

type ToWorker =
  | { type: "start"; start: Start; storage: string; version: string }
  | ({ type: "tap"; file?: File } & Tapped)
  | { type: "link"; link: string }
  | { type: "save_afresh" }
  | { type: "copied"; isCopied: boolean };

/** Why the worker cannot go on. */
type Stop =
  | "cannot_load"
  | "altered"
  | "stopped"
  | "other_tab"
  | "storage_refused"
  | "storage_full"
  | "lacks";

type FromWorker =
  | { type: "python"; line: string }
  | { type: "download"; name: string; content: Uint8Array<ArrayBuffer> }
  | { type: "copy"; text: string }
  | { type: "reload"; link: string }
  | { type: "unreadable_file" }
  | { type: "stop"; why: Stop };
