"""A player's preferences, kept as TOML that they may also edit by hand."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, Relays, RelayUrl
from netcore.bots.levels import LEVELS
from netcore.errors import Problem, cause_of
from netcore.pace import PACES, USUAL_PACE
from netcore.phrases import Phrase, in_turn, phrase
from netcore.ports.store import Store
from netcore.storage.site_url import GIVE_A_URL, read_site_url
from netcore.text import NAME, WORD

FILE = "settings.toml"
MAX_FILE_BYTES = 1 << 16
MAX_BOO_WINDOW = 60
SPOKEN_WINDOW = 10  # in line mode, unless another is chosen: a screen reader has to say it first
RELAYS_VARIABLE = "MONSTERBOO_RELAYS"

THEMES = ("dark", "light", "terminal")
CHARACTERS = ("auto", "unicode", "ascii")

# Those for which the default is less private than anything that the player could have meant.
_PRIVACY_KEYS = ("listen", "online_relays")
_THIS_MACHINE_ONLY = Address("127.0.0.1", 0)
_WEB_URL = re.compile(r"(?P<origin>\w+://[^/]+)(?P<path>(/[\w.~-]*){0,8})", re.ASCII)
_HEADING = "# monsterboo's settings. The app keeps any comments that you add.\n"  # not translated


@dataclass(frozen=True, slots=True)
class Settings:
    """The preferences in force. All but the last two fields are keys of the file."""

    name: str | None = None
    language: str | None = None  # a code such as "de"; with none, the system's language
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
    web_url: str | None = None  # where a proxy serves the web door; it ends in a slash
    site: str | None = None  # where the static site is published; it ends in a slash
    relays_variable: str = ""  # which comes before `online_relays`
    fault: Phrase | None = None  # why the player has to stay off the network

    @property
    def is_confined(self) -> bool:
        return self.listen is not None and self.listen.is_loopback

    def relays(self, named: RelayUrl | None = None) -> Relays:
        """Return the relays to go online by, unless one is `named`, or raise a Problem."""
        if named:
            return (named,)
        if self.fault:
            raise Problem(self.fault)
        try:
            return RelayUrl.parse_list(self.relays_variable or self.online_relays or "")
        except Problem as problem:
            why = problem.reason
            wrong = phrase("In the setting {key}: {reason}", key="online_relays", reason=why)
            if self.relays_variable:
                wrong = phrase("In {variable}: {reason}", variable=RELAYS_VARIABLE, reason=why)
            raise Problem(wrong) from problem

    @property
    def listen_as_guest(self) -> Address | None:
        """Where a guest listens. The port in `listen` is for hosting, perhaps on this machine."""
        return Address(self.listen.host, 0) if self.listen else None


class _Unusable(Exception):
    """A value that its setting cannot have. `advice` is a sentence on what to give instead."""

    def __init__(self, advice: Phrase | str) -> None:
        self.advice = advice


def load(
    store: Store, is_language: Callable[[str], bool] | None = None
) -> tuple[Settings, list[Phrase]]:
    """Return the settings, and a warning on each part of the file that had to be ignored.

    A front end knows the installed languages, and gives `is_language` to be warned of others.
    """
    defaults = Settings(relays_variable=store.variable(RELAYS_VARIABLE).strip())
    try:
        _, table = _read(store)
    except Problem as problem:
        return _off_the_network(defaults, problem.reason, [])
    values, faults = _values_in(table)
    settings = replace(defaults, **values)
    if settings.name and NAME.cut_notice(str(table["name"])):
        faults["name"] = phrase(
            'Your name is too long, so it is shortened to "{name}".', name=settings.name
        )
    if is_language and settings.language and not is_language(settings.language):
        unknown = phrase(
            'There is no language "{name}", so this is in English.', name=settings.language
        )
        faults["language"] = in_turn(unknown, phrase('Give a code such as "de".'))
    warnings = {
        key: phrase("In {file}: {fault}", file=store.locate(FILE), fault=fault)
        for key, fault in faults.items()
    }
    for key in _PRIVACY_KEYS:
        if key in warnings and key not in values:
            return _off_the_network(settings, warnings.pop(key), list(warnings.values()))
    return settings, list(warnings.values())


def for_the_network(store: Store) -> Settings:
    """Return the settings, or raise a Problem if they may ask for privacy that cannot be read."""
    if fault := (settings := load(store)[0]).fault:
        raise Problem(fault)
    return settings


def save(store: Store, settings: Settings) -> None:
    """Write what has changed and leave the rest. Raise a Problem if the file cannot be read."""
    import tomlkit  # slow to import, and most runs save nothing

    text, stored = _read(store)[0], load(store)[0]
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n") or _HEADING)
    except (ValueError, RecursionError) as error:  # it takes less nesting than tomllib does
        cannot = phrase("Cannot change {file}. Please edit it by hand.", file=store.locate(FILE))
        raise Problem(cannot) from error
    for key in _READERS:
        value = getattr(settings, key)
        if value == getattr(stored, key):
            continue
        if value is None:
            document.pop(key, None)
        else:
            document[key] = str(value) if isinstance(value, Address) else value
    line_end = "\r\n" if "\r\n" in text else "\n"
    store.save(FILE, document.as_string().replace("\n", line_end).encode())


def change(store: Store, **changes: Any) -> None:
    """Save some settings, on top of any edit that was made by hand in the meantime."""
    save(store, replace(load(store)[0], **changes))


def read_typed(key: str, text: str) -> object:
    """Read a value as someone would type it, or raise a Problem."""
    try:
        if key == "online_relays":
            RelayUrl.parse_list(text)
        return _READERS[key](text)
    except _Unusable as error:
        raise Problem(in_turn(phrase("That will not do."), error.advice)) from error


def _read(store: Store) -> tuple[str, dict[str, Any]]:
    """Return the file's text and its keys, or raise a Problem with the cause and the place."""
    try:
        with store.open(FILE) as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) <= MAX_FILE_BYTES:
            return (text := content.decode("utf-8-sig")), tomllib.loads(text)
        why = phrase("It is too large to be a settings file. Fix or remove it.")
    except (FileNotFoundError, NotADirectoryError):
        return "", {}
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        why = phrase("Line {line} is not UTF-8. Save the file as UTF-8.", line=line)
    except OSError as error:
        why = phrase("The system says: {cause}. Fix or remove the file.", cause=cause_of(error))
    except (ValueError, RecursionError) as error:
        how = phrase("Give each setting once, in the form {example}.", example='theme = "dark"')
        why = in_turn(_mistake(error), how)
    raise Problem(in_turn(phrase("Cannot read {file}.", file=store.locate(FILE)), why))


def _mistake(error: Exception) -> Phrase:
    """Before Python 3.14, tomllib gives the place of a mistake only in its English message."""
    if place := re.search(r"line (\d+), column (\d+)", str(error)):
        line, column = place.groups()
        return phrase(
            "There is a mistake at line {line}, column {column}.", line=line, column=column
        )
    if isinstance(error, tomllib.TOMLDecodeError):
        return phrase("There is a mistake at its end.")
    return phrase("Something in it is too long, or nested too deeply.")


def _values_in(table: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Phrase]]:
    """Return the values that can be used, and what is wrong with others, by the key meant."""
    values, faults = {}, {}
    for key, value in table.items():
        if key not in _READERS:
            # Any other key may be a later version's, so only a likely slip gets a warning.
            for meant in difflib.get_close_matches(key.lower(), _READERS, 1, cutoff=0.75):
                faults[meant] = phrase(
                    "There is no setting {key}. Write {meant}.", key=WORD.clean(key), meant=meant
                )
            continue
        try:
            values[key] = _READERS[key](value)
        except _Unusable as error:
            faults[key] = in_turn(phrase("The setting {key} is ignored.", key=key), error.advice)
    return values, faults


def _off_the_network(
    settings: Settings, why: Phrase | str, warnings: list[Phrase]
) -> tuple[Settings, list[Phrase]]:
    fault = phrase("{fault} Until then you can play only against bots.", fault=why)
    return replace(settings, listen=_THIS_MACHINE_ONLY, fault=fault), [fault, *warnings]


def _quoted(choices: Collection[str]) -> str:
    return ", ".join(f'"{choice}"' for choice in choices)


def _name(value: object) -> str | None:
    if not isinstance(value, str):
        raise _Unusable(phrase("Put it in quotes."))
    return NAME.clean(value) or None


def _language(value: object) -> str | None:
    if not isinstance(value, str):
        raise _Unusable(phrase("Put it in quotes."))
    return WORD.clean(value) or None


def _one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise _Unusable(_use_one_of(_quoted(choices)))
        return value.strip().lower()

    return read


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
        raise _Unusable(_use_one_of(", ".join(("true", "false"))))
    return word in ("true", "on", "yes", "1")


def _use_one_of(choices: str) -> Phrase:
    return phrase("Use one of these: {choices}.", choices=choices)


def _seconds(value: object) -> float | None:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(value))) <= MAX_BOO_WINDOW:
            return seconds or None
    raise _Unusable(phrase("Give a number of seconds up to {most}.", most=MAX_BOO_WINDOW))


def _address(port: int) -> Callable[[object], Address | None]:
    def read(value: object) -> Address | None:
        if isinstance(value, str):
            with suppress(Problem):
                return Address.parse(value, port) if value.strip() else None
            if "://" in value:
                raise _Unusable(phrase("A URL goes in the setting {key}.", key="online_relays"))
        raise _Unusable(phrase('Give an address such as "192.0.2.7:{port}".', port=port))

    return read


def _web_url(value: object) -> str | None:
    if isinstance(value, str) and not value.strip():
        return None
    if form := _WEB_URL.fullmatch(str(value).strip()):
        with suppress(Problem):
            return f"{RelayUrl.parse(form['origin'])}{form['path'].rstrip('/')}/"
    raise _Unusable(GIVE_A_URL)


def _site(value: object) -> str | None:
    if not isinstance(value, str):
        raise _Unusable(GIVE_A_URL)
    try:
        return read_site_url(value) if value.strip() else None
    except Problem as problem:
        raise _Unusable(problem.reason) from problem


def _as_written(value: object) -> str | None:
    return " ".join(map(str, value if isinstance(value, list) else [value])).strip() or None


_READERS: dict[str, Callable[[object], object]] = {
    "name": _name,
    "language": _language,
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
    "web_url": _web_url,
    "site": _site,
}
