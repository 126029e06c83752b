"""The judgements of the reviews that were opened last, a file for each seat of a game."""

import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from netcore.analysis.review.judge import VERSION, Excuse, Judgement
from netcore.errors import Problem
from netcore.games.needs import Card, Move, Seat
from netcore.ports.store import Store
from netcore.storage import lines

FOLDER = "reviews"
LATEST = f"{FOLDER}/latest.txt"  # the names of the files to keep, newest first
MAX_CACHED = 200  # reviews, of about 30 KB each
MAX_LIST_BYTES = 1 << 16

_OWN_NAME = re.compile(r"[0-9a-f]{16}-seat[0-9]\.jsonl")


class Cache:
    """The stored judgements of one seat, by this version of the review. It never raises."""

    def __init__(self, store: Store, game_id: str, seat: Seat) -> None:
        name = f"{game_id[:16]}-seat{seat}.jsonl"
        self._store, self._file = store, f"{FOLDER}/{name}"
        _keep_the_latest(store, name)
        self._stored = lines.read(store, self._file, _judgement, _is_of_this_version)

    def get(self, key: str) -> Judgement | None:
        return self._stored.get(f"{VERSION} {key}")

    def add(self, key: str, judgement: Judgement) -> None:
        lines.add(self._store, self._file, f"{VERSION} {key}", asdict(judgement))


def _is_of_this_version(key: str) -> bool:
    return key.startswith(f"{VERSION} ")


def _judgement(stored: dict[str, Any]) -> Judgement:
    return Judgement(
        tuple(map(float, stored["chances"])),
        stored["played"] and _move(**stored["played"]),
        stored["best"] and _move(**stored["best"]),
        float(stored["loss"]),
        dict(stored["findings"]),
        stored["excuse"] and Excuse(stored["excuse"]),
        bool(stored["close_call"]),
    )


def _move(action: str, target: int, cards: list[Card]) -> Move:
    return Move(action, target, tuple(cards))


def _keep_the_latest(store: Store, newest: str) -> None:
    """Only files with names like ours are deleted, and nothing else in the folder counts."""
    names = [newest]
    with suppress(OSError), store.open(LATEST) as file:
        names += _OWN_NAME.findall(file.read(MAX_LIST_BYTES).decode(errors="replace"))
    kept = list(dict.fromkeys(names))[:MAX_CACHED]
    with suppress(Problem):
        store.save(LATEST, "\n".join(kept).encode())
    for name in store.names_in(FOLDER):
        if _OWN_NAME.fullmatch(name) and name not in kept and store.info(f"{FOLDER}/{name}"):
            store.delete(f"{FOLDER}/{name}")
