"""Which files in a folder of logs, seats or rooms are the player's.

Copying and syncing leave others beside them: hidden ones, such as macOS's `._NAME`, and second
copies, such as `NAME (1)` or `NAME.sync-conflict-20260101`.
"""

import os
import re
from pathlib import Path

LOG_SUFFIX, SEAT_SUFFIX, ROOM_SUFFIX = ".boolog", ".seat", ".room"

_GAME_STEM = r"\d{8}-\d{6}-\w+-[0-9a-f]{16}-(?:seat\d|watched)"
_ROOM_STEM = r"[0-9a-f]{32}-[0-9a-f]{8}"
_OWN_STEM = re.compile(f"{_GAME_STEM}|{_ROOM_STEM}")


def has_own_name(path: Path) -> bool:
    """Whether it still has the name that this program gave it."""
    return _OWN_STEM.fullmatch(path.stem) is not None


def files_in(folder: Path, suffix: str) -> list[Path]:
    """A second copy is listed only if the first is gone."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (most of the names never become a Path)
    except OSError:
        return []
    found: dict[str, Path] = {}
    for name in sorted(names, key=lambda name: (len(name), name)):
        if name.endswith(suffix) and not name.startswith("."):
            path, own = folder / name, _OWN_STEM.search(name)
            if has_own_name(path) or os.path.isfile(path):  # noqa: PTH113 (never raises)
                found.setdefault(own[0] if own else name, path)
    return list(found.values())
