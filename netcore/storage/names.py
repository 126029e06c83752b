"""The names in a store, and which of the files among them are the player's own.

Copying and syncing leave others beside them: hidden ones, such as macOS's `._NAME`, and second
copies, such as `NAME (1)` or `NAME.sync-conflict-20260101`.
"""

import re

from netcore.ports.store import Store

IDENTITY_FILE = "identity.key"
LOGS, SEATS, ROOMS = "logs", "seats", "rooms"
SUFFIXES = {ROOMS: ".room", SEATS: ".seat", LOGS: ".boolog"}  # by folder
LOG_SUFFIX = SUFFIXES[LOGS]

_GAME_STEM = r"\d{8}-\d{6}-\w+-[0-9a-f]{16}-(?:seat\d|watched)"
_ROOM_STEM = r"[0-9a-f]{32}-[0-9a-f]{8}"
_OWN_STEM = re.compile(f"{_GAME_STEM}|{_ROOM_STEM}")


def name_in(folder: str, stem: str) -> str:
    """Return the full name of a log, a seat or a room."""
    return f"{folder}/{stem}{SUFFIXES[folder]}"


def stem_of(name: str) -> str:
    """Return a name without its folder and its suffix."""
    return name.rpartition("/")[2].rpartition(".")[0]


def has_own_name(name: str) -> bool:
    """Whether a file still has the name that this program gave it."""
    return _OWN_STEM.fullmatch(stem_of(name)) is not None


def files_in(store: Store, folder: str) -> list[str]:
    """List the logs, seats or rooms. A second copy is listed only if the first is gone."""
    found: dict[str, str] = {}
    for entry in sorted(store.names_in(folder), key=lambda entry: (len(entry), entry)):
        if entry.endswith(SUFFIXES[folder]) and not entry.startswith("."):
            name, own = f"{folder}/{entry}", _OWN_STEM.search(entry)
            if has_own_name(name) or store.info(name):
                found.setdefault(own[0] if own else entry, name)
    return list(found.values())
