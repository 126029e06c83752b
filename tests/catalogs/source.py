"""Finds the messages in the source.

Babel's own reader of Python misses a call that is deep inside another, and before Python 3.12 one
inside an f-string. So it is given one that reads the syntax tree.
"""

import ast
import re
from typing import NamedTuple

from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords

KEYWORDS = parse_keywords(
    ["_", "phrase", "ngettext:1,2", "plural:1,2", "pgettext:1c,2", "phrase_in:1c,2"]
)
COMMENT = re.compile(r"^ *# Translators:.*(?:\n *#.*)*", re.MULTILINE)
COMMENT_REACH = 4  # lines, from a comment to the message that it is about


class Found(NamedTuple):
    """One use of a message."""

    id: str | tuple[str, str]  # with its plural, if it has one
    context: str | None
    file: str
    comments: list[str]


def extracted(root, packages):
    paths = (path for package in packages for path in (root / package).rglob("*.py"))
    return [
        Found(message, context, name, comments)
        for name in sorted(path.relative_to(root).as_posix() for path in paths)
        for _, message, comments, context in extract_from_file(_calls, root / name, KEYWORDS)
    ]


def _calls(file, keywords, comment_tags, options):
    text = file.read().decode("utf-8")
    comments = {
        text.count("\n", 0, found.end()) + 1: " ".join(re.sub(r"(?m)^ *#", "", found[0]).split())
        for found in COMMENT.finditer(text)
    }
    calls = [
        (node.args[0].lineno, node.args[0].col_offset, name, tuple(map(_literal, node.args)))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and node.args and (name := _name(node.func)) in keywords
    ]
    for line, _, name, arguments in sorted(calls, key=lambda call: call[:2]):
        before = [comments.pop(at) for at in range(line - COMMENT_REACH, line) if at in comments]
        yield line, name, arguments, before


def _name(function):
    return getattr(function, "id", None) or getattr(function, "attr", None)


def _literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
