"""A player's preferences, kept as TOML that they may also edit by hand."""

import codecs
import difflib
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, Relays, RelayUrl
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.pace import PACES, USUAL_PACE
from netcore.platform.home import Home
from netcore.text import NAME, WORD

FILE = "settings.toml"
MAX_FILE_BYTES = 1 << 16
MAX_BOO_WINDOW = 60
SPOKEN_WINDOW = 10  # in line mode, unless another is chosen: a screen reader has to say it first
RELAYS_VARIABLE = "MONSTERBOO_RELAYS"

THEMES = ("dark", "light", "terminal")
CHARACTERS = ("auto", "unicode", "ascii")

_RELAYS_LINE = re.compile(r"^\s*online.?relays?\s*[=:](.*)", re.IGNORECASE | re.MULTILINE)
_HEADING = "# Settings for monsterboo. Edit them here or in the app; your comments are kept.\n"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str | None = None
    theme: str = "dark"
    characters: str = "auto"
    animation: bool = True
    bell: bool = True
    table_talk: bool = True  # taunts, and what the bots say
    level: str = "normal"
    pace: str = USUAL_PACE
    boo_window: float | None = None  # a longer time to shout, for this player alone
    listen: Address | None = None
    relay: Address | None = None
    online: bool = False  # the menu's last answer; no command heeds it
    online_relays: str | None = None  # as written, so that a slip cannot mean the public relays

    @property
    def is_confined(self) -> bool:
        return self.listen is not None and self.listen.is_loopback

    def relays(self, named: RelayUrl | None = None) -> Relays:
        """For going online, unless an invite or a command has named one. Raises Problem."""
        if named:
            return (named,)
        variable = os.environ.get(RELAYS_VARIABLE, "").strip()
        try:
            return RelayUrl.parse_list(variable or self.online_relays or "")
        except Problem as problem:
            where = RELAYS_VARIABLE if variable else "the setting online_relays"
            raise Problem(f"In {where}, {problem}") from problem

    @property
    def listen_as_guest(self) -> Address | None:
        """On any port: the one in `listen` is for hosting, perhaps from this same machine."""
        return Address(self.listen.host, 0) if self.listen else None


def load(home: Home) -> tuple[Settings, list[str]]:
    """The settings, and a sentence on each part of the file that had to be ignored."""
    path = home.path / FILE
    try:
        text = _decode(_content(home))
    except Problem as problem:
        return Settings(), [str(problem)]
    table, faults = _table(text)
    if "online_relays" not in table and (slip := _RELAYS_LINE.search(text)):
        table["online_relays"] = re.sub(r"#.*|[\"'“”‘’]|\[(?=\W*http)|\]\s*$", " ", slip[1])
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in _READERS:
            # Any other key may be a later version's, so only a likely slip gets a warning.
            for meant in difflib.get_close_matches(key.lower(), _READERS, 1, cutoff=0.75):
                faults.append(f"{WORD.clean(key)} is not a setting; write {meant}")
            continue
        try:
            values[key] = _READERS[key](value)
        except ValueError as error:
            faults.append(f"{key} is ignored; write {error}")
    if values.get("name") and NAME.cut_notice(str(table["name"])):
        faults.append(f'name is too long, and is shortened to "{values["name"]}"')
    return Settings(**values), [f"In {path}, {fault}." for fault in faults]


def save(home: Home, settings: Settings) -> None:
    """Write what has changed and leave the rest. A file that is not TOML is set aside first."""
    import tomlkit  # slow to import, and most runs save nothing

    content = _content(home)
    text = _decode(content)
    try:
        tomllib.loads(text)
        document, stored = tomlkit.parse(text or _HEADING), load(home)[0]
    except (ValueError, RecursionError):
        home.set_aside(FILE, content)
        document, stored = tomlkit.parse(_HEADING), Settings()
    for key in (field.name for field in fields(Settings)):
        value = getattr(settings, key)
        if value == getattr(stored, key):
            continue
        if value is None:
            document.pop(key, None)
        else:
            document[key] = str(value) if isinstance(value, Address) else value
    line_end = "\r\n" if b"\r\n" in content else "\n"
    home.save(FILE, document.as_string().replace("\n", line_end).encode())


def change(home: Home, **changes: Any) -> None:
    """On top of any edit made by hand in the meantime."""
    save(home, replace(load(home)[0], **changes))


def read_typed(key: str, text: str) -> object:
    """A value as someone would type it. Raises Problem."""
    try:
        if key == "online_relays":
            RelayUrl.parse_list(text)
        return _READERS[key](text)
    except ValueError as error:
        raise Problem(f"That will not do; type {error}.") from error


def _content(home: Home) -> bytes:
    path = home.path / FILE
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror}); fix or remove it.") from error
    if len(content) > MAX_FILE_BYTES:
        raise Problem(f"{path} is too large to be a settings file; move it out of the way.")
    return content


def _decode(content: bytes) -> str:
    """Text as any common editor saves it."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _table(text: str) -> tuple[dict[str, object], list[str]]:
    """The file's keys. If it is not TOML, one slip should not cost the lines that are right."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text), []
    table: dict[str, object] = {}
    bad = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            entry = tomllib.loads(line)
        except (ValueError, RecursionError):
            bad.append(number)
            continue
        if entry.keys() & table.keys():
            bad.append(number)
        elif line.lstrip().startswith("["):
            break
        else:
            table |= entry
    where = f"line {bad[0]}" if bad else "some of the text"
    return table, [f'{where} is ignored; give each setting once, in the form theme = "dark"']


def _name(value: object) -> str | None:
    if not isinstance(value, str):
        raise ValueError("it in quotes")
    return NAME.clean(value) or None


def _one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise ValueError(" or ".join(f'"{choice}"' for choice in choices))
        return value.strip().lower()

    return read


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
        raise ValueError("true or false")
    return word in ("true", "on", "yes", "1")


def _seconds(value: object) -> float | None:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(value))) <= MAX_BOO_WINDOW:
            return seconds or None
    raise ValueError(f"a number of seconds up to {MAX_BOO_WINDOW}")


def _address(port: int) -> Callable[[object], Address | None]:
    def read(value: object) -> Address | None:
        if isinstance(value, str):
            with suppress(Problem):
                return Address.parse(value, port) if value.strip() else None
            if "://" in value:
                raise ValueError("a URL as online_relays")
        raise ValueError(f'an address such as "192.0.2.7:{port}"')

    return read


def _as_written(value: object) -> str | None:
    return " ".join(map(str, value if isinstance(value, list) else [value])).strip() or None


# Each raises ValueError with what to write instead.
_READERS: dict[str, Callable[[object], object]] = {
    "name": _name,
    "theme": _one_of(THEMES),
    "characters": _one_of(CHARACTERS),
    "animation": _switch,
    "bell": _switch,
    "table_talk": _switch,
    "level": _one_of(LEVELS),
    "pace": _one_of(tuple(PACES)),
    "boo_window": _seconds,
    "listen": _address(DEFAULT_PORT),
    "relay": _address(DEFAULT_RELAY_PORT),
    "online": _switch,
    "online_relays": _as_written,
}
