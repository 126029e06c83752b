"""The page as one HTML document that fetches nothing: its modules, its styles and its words.

The script and the style are named by their hashes in a content security policy, which forbids all
else.
"""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from types import MappingProxyType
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
_NO_ICON = '<link rel="icon" href="data:,">'  # not translated
_COMMENT_OR_INDENT = re.compile(r"^ *(?:/\*(?:[^*]|\*(?!/))*\*/\n|//.*\n)?", re.MULTILINE)


class WebDocument(NamedTuple):
    """A page, and the content security policy that it has in it."""

    html: str
    policy: str


def live_page() -> WebDocument:
    """Return the page of the web door, in the language that is being spoken."""
    words = escape(page_words()["needs_scripts"])
    body = f"<noscript><p>{words}</p></noscript>"
    return document("live.js", "monsterboo", body, allows={"connect-src": "'self'"})


def document(
    entry: str | Path,
    title: str,
    body: str,
    *,
    head: str = "",
    allows: Mapping[str, str] = MappingProxyType({}),
    constants: Mapping[str, object] = MappingProxyType({}),
) -> WebDocument:
    """Return a page that runs the module `entry`. `body` and `head` are markup; `title` is text.

    `allows` adds to the policy, and `constants` to what `page/constants.js` reads.
    """
    script, style = _joined(entry)
    sources = {
        "default-src": "'none'",
        "script-src": f"'{_hash(script)}'",
        "style-src": f"'{_hash(style)}'",
        "img-src": "data:",
        **allows,
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    policy = "; ".join(map(" ".join, sources.items()))
    constants = {"words": page_words(), "monsters": MONSTERS, "inks": AVATAR_INKS, **constants}
    html = Template((FOLDER / "page.html").read_text(encoding="utf-8")).substitute(
        language=escape(locales.current_code()),
        policy=policy,
        head=head or _NO_ICON,
        title=escape(title),
        style=style,
        body=body,
        constants=json.dumps(constants, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )
    return WebDocument(html, policy)


def as_one_script(entry: Path) -> str:
    """Return a module and all that it imports, for where modules cannot be used."""
    return _joined(entry)[0]


@cache
def _joined(entry: str | Path) -> tuple[str, str]:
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
