"""Writes the TypeScript types of all that Python sends the page, so that tsc compares the two."""

import dataclasses
import json
import pkgutil
from collections.abc import Mapping, Sequence
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

import tui.present
import tui.web
from tui.present.data import Presentation
from tui.present.page_words import page_words
from tui.web import frames
from tui.web.recording import RecordedReplay, RecordedStop
from website.app import page
from website.app.listing import ListShown
from website.app.words import site_words

TARGET = Path(tui.web.__file__).with_name("page") / "shown.d.ts"
SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
SCALARS |= {object: "unknown", Any: "unknown"}


def is_record(kind):
    return isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"))


class Declarations:
    """The declaration of each type that has been named, and of each that it leads to."""

    def __init__(self):
        self.by_name = {}

    def name(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if kind in SCALARS:
            return SCALARS[kind]
        if origin in (Union, UnionType):
            return " | ".join(map(self.name, parts))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (dict, Mapping):
            return f"Readonly<Record<{self.name(parts[0])}, {self.name(parts[1])}>>"
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            return f"ReadonlyArray<{self.name(parts[0])}>"
        if origin is tuple:
            return f"readonly [{', '.join(map(self.name, parts))}]"
        if kind.__name__ not in self.by_name:
            self.by_name[kind.__name__] = ""  # it may lead to itself
            self.by_name[kind.__name__] = self._definition(kind)
        return kind.__name__

    def _definition(self, kind):
        if is_record(kind):
            left_out = frames.LEFT_OUT.get(kind, ())
            sent = (each for each in get_type_hints(kind).items() if each[0] not in left_out)
            return record({name: self._field(kind, name, hint) for name, hint in sent})
        if isinstance(kind, type) and issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        raise TypeError(f"The page cannot be sent a {kind}; use plain data.")

    def _field(self, kind, name, hint):
        """A class's own constant, which is a message's type, tells the kinds of message apart."""
        return json.dumps(getattr(kind, name)) if get_origin(hint) is ClassVar else self.name(hint)


def record(fields):
    lines = (f"  readonly {json.dumps(name)}: {kind};\n" for name, kind in fields.items())
    return f"{{\n{''.join(lines)}}}"


def with_subclasses(kind):
    yield kind
    for subclass in kind.__subclasses__():
        yield from with_subclasses(subclass)


def declarations():
    for package in (tui.present, tui.web):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    found = Declarations()
    sent = (*filter(is_record, vars(frames).values()), RecordedReplay, RecordedStop)
    sent += (page.LanguageMessage, page.StorageMessage, page.WhereaboutsMessage, ListShown)
    for kind in (*with_subclasses(Presentation), *sent):
        found.name(kind)
    found.by_name["PageWords"] = record(dict.fromkeys(page_words(), "string"))
    found.by_name["SiteWords"] = record(dict.fromkeys(site_words(), "string"))
    return "".join(f"type {name} = {body};\n" for name, body in sorted(found.by_name.items()))


if __name__ == "__main__":
    TARGET.write_text(f"// Written by `make lint-js`.\n{declarations()}", encoding="utf-8")
