"""The judgements of the reviews that were opened last, a file for each seat of a game."""

import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from netcore.analysis.review.judge import VERSION, Judgement
from netcore.errors import Problem
from netcore.games.needs import Seat
from netcore.platform.home import Home
from netcore.storage import lines

FOLDER = "reviews"
LATEST = f"{FOLDER}/latest.txt"  # the names of the files to keep, newest first
MAX_CACHED = 200  # reviews, of about 30 KB each
MAX_LIST_BYTES = 1 << 16

_OWN_NAME = re.compile(r"[0-9a-f]{16}-seat[0-9]\.jsonl")


class Cache:
    """What another version of the review has stored is never given back. Nothing here raises."""

    def __init__(self, home: Home, game_id: str, seat: Seat) -> None:
        name = f"{game_id[:16]}-seat{seat}.jsonl"
        self._home, self._file = home, f"{FOLDER}/{name}"
        _keep_the_latest(home, name)
        self._stored = lines.read(home, self._file, _judgement, _is_of_this_version)

    def get(self, key: str) -> Judgement | None:
        return self._stored.get(f"{VERSION} {key}")

    def add(self, key: str, judgement: Judgement) -> None:
        lines.add(self._home, self._file, f"{VERSION} {key}", asdict(judgement))


def _is_of_this_version(key: str) -> bool:
    return key.startswith(f"{VERSION} ")


def _judgement(stored: dict[str, Any]) -> Judgement:
    return Judgement(tuple(map(float, stored.pop("chances"))), **stored)


def _keep_the_latest(home: Home, newest: str) -> None:
    """Only files with names like ours are deleted, and nothing else in the folder counts."""
    names = [newest]
    with suppress(OSError), (home.path / LATEST).open("rb") as file:
        names += _OWN_NAME.findall(file.read(MAX_LIST_BYTES).decode(errors="replace"))
    kept = list(dict.fromkeys(names))[:MAX_CACHED]
    with suppress(Problem):
        home.save(LATEST, "\n".join(kept).encode())
    with suppress(OSError):
        for path in (home.path / FOLDER).iterdir():
            if _OWN_NAME.fullmatch(path.name) and path.name not in kept:
                with suppress(OSError):
                    path.unlink()
