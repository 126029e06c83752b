"""The page as one HTML document that fetches nothing: its modules, its styles and its words.

The script and the style are named by their hashes in a content security policy, which forbids all
else.
"""

import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from tui import locales
from tui.present.art import AVATAR_INKS, MONSTERS
from tui.present.page_words import page_words

FOLDER = Path(__file__).with_name("page")

# The only forms of import and export that the page's modules use.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function\*?|const|class) (\w+))", re.MULTILINE)
_TAKING = "const {names} = {module};"  # not translated
_MODULE = "const module{number} = (() => {{\n{code}return {{{names}}};\n}})();"  # not translated
_COMMENT_OR_INDENT = re.compile(r"^ *(?:/\*(?:[^*]|\*(?!/))*\*/\n|//.*\n)?", re.MULTILINE)


class WebDocument(NamedTuple):
    """A page, and the content security policy that it has in it."""

    html: str
    policy: str


def live_page() -> WebDocument:
    """Return the page of the web door, in the language that is being spoken."""
    words = escape(page_words()["needs_scripts"])
    body = f"<noscript><p>{words}</p></noscript>"
    return document("live.js", "monsterboo", body, connects=True)


def document(entry: str, title: str, body: str, *, connects: bool = False) -> WebDocument:
    """Return a page that runs the module `entry`. `body` is markup, and `title` is text."""
    script, style = _joined(entry)
    policy = "; ".join(
        (
            "default-src 'none'",  # not translated
            f"script-src '{_hash(script)}'",
            f"style-src '{_hash(style)}'",
            "img-src data:",  # not translated
            *["connect-src 'self'"] * connects,  # not translated
            "base-uri 'none'",  # not translated
            "form-action 'none'",  # not translated
        )
    )
    constants = {"words": page_words(), "monsters": MONSTERS, "inks": AVATAR_INKS}
    html = Template((FOLDER / "page.html").read_text(encoding="utf-8")).substitute(
        language=escape(locales.current_code()),
        policy=policy,
        title=escape(title),
        style=style,
        body=body,
        constants=json.dumps(constants, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )
    return WebDocument(html, policy)


@cache
def _joined(entry: str) -> tuple[str, str]:
    """Return a module and all that it imports as one script, and their styles as one sheet.

    Each module keeps a scope of its own. Its style, if any, has its name and ends in ".css".
    """
    numbers: dict[Path, int] = {}
    scripts, styles = list[str](), list[str]()

    def add(path: Path) -> str:
        def imported(line: re.Match[str]) -> str:
            return _TAKING.format(names=line[1], module=add((path.parent / line[2]).resolve()))

        if path not in numbers:
            source = _IMPORT.sub(imported, _source(path))
            names, code = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
            number = numbers[path] = len(numbers)
            scripts.append(_MODULE.format(number=number, code=code, names=names))
            if (sheet := path.with_suffix(".css")).is_file():
                styles.append(_source(sheet))
        return f"module{numbers[path]}"

    add((FOLDER / entry).resolve())
    return "\n".join(scripts), "".join(styles)


def _source(path: Path) -> str:
    """Return a file without its indents, and without the comments that have lines to themselves."""
    return _COMMENT_OR_INDENT.sub("", path.read_text(encoding="utf-8"))


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
