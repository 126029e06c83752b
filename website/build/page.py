"""The files at the top of the site: its page, what makes it an app, and its service worker."""

import hashlib
import json
import struct
import zlib
from collections.abc import Mapping
from html import escape
from pathlib import PurePath

from tui import locales
from tui.language import speaking
from tui.present.art import MONSTERS
from tui.present.page_words import page_words
from tui.web.document import as_one_script, document
from website.app.words import site_words
from website.build.tools import SOURCE

PAPER, INK = "#16161e", "#ffb347"
ICON_SIZES = (192, 512)
ICON_SHARE = 0.56  # of its width, that the monster takes: a phone may cut an icon to a circle
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".xz": "application/x-xz",
    ".zip": "application/zip",
}


def top_files(version: str, relays: str) -> dict[str, bytes]:
    """Return all of them but the service worker. `version` is the folder of the other files."""
    icons = {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    manifest = {
        "name": "monsterboo",
        "description": site_words()["tagline"],
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for name, size in zip(icons, ICON_SIZES, strict=True)
        ],
    }
    page = _page(version, relays, next(iter(icons)))
    return {**icons, "manifest.json": json.dumps(manifest).encode(), "index.html": page.encode()}


def service_worker(version: str, files: Mapping[str, bytes]) -> bytes:
    """Return the script that downloads and checks these files, the last of which is the page."""
    listed = [
        {
            "path": name.removesuffix("index.html"),
            "type": TYPES[PurePath(name).suffix],
            "size": len(content),
            "sha256": hashlib.sha256(content).hexdigest(),
        }
        for name, content in files.items()
    ]
    build = json.dumps({"version": version, "files": listed})
    return f"self.build = {build};\n{as_one_script(SOURCE / 'worker/service_worker.js')}".encode()


def _page(version: str, relays: str, icon: str) -> str:
    languages = {code: _words_in(code) for code in locales.codes()}
    needs = (f'<p lang="{c}">{escape(w["needs_scripts"])}</p>' for c, w in languages.items())
    links = {"manifest": "manifest.json", "icon": icon, "apple-touch-icon": icon}
    head = [f'<link rel="{kind}" href="{name}">' for kind, name in links.items()]
    return document(
        SOURCE / "page" / "site.js",
        "monsterboo",
        f'<div id="needs-scripts">{"".join(needs)}</div>',
        head="\n".join([*head, '<meta name="referrer" content="no-referrer">']),
        allows={"img-src": "'self' data:", "manifest-src": "'self'", "worker-src": "'self'"},
        constants={
            "words": {},
            "build": {"version": version, "relays": relays, "languages": languages},
        },
    ).html


def _words_in(code: str) -> dict[str, str]:
    with speaking(locales.catalog(code)):
        return page_words() | site_words()


def _icon(size: int) -> bytes:
    """Return the first monster as a PNG of two colours."""
    sprite = MONSTERS[0]
    scale = int(size * ICON_SHARE) // len(sprite[0])
    rows = [
        "".join(dot * scale for dot in row).center(size, ".")
        for row in sprite
        for _ in range(scale)
    ]
    above = (size - len(rows)) // 2
    rows = ["." * size] * above + rows + ["." * size] * (size - len(rows) - above)
    pixels = b"".join(bytes([0, *(dot == "#" for dot in row)]) for row in rows)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex(PAPER[1:] + INK[1:]),
        b"IDAT" + zlib.compress(pixels, 9),
        b"IEND",
    )
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
