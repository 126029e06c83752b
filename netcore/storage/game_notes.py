"""What this machine knows of a past game that its log does not say. Each file is by game id."""

from collections.abc import Sequence

from netcore.avatars import KINDS, Avatar, by_name
from netcore.ports.store import Store
from netcore.storage import lines

AVATARS_FILE = "avatars.jsonl"  # safe to delete
LEVELS_FILE = "bot-levels.jsonl"
CARD_KEYS_FILE = "card-keys.jsonl"


def note_avatars(store: Store, game_id: str, avatars: Sequence[Avatar]) -> None:
    lines.add(store, AVATARS_FILE, game_id, avatars)


def noted_avatars(store: Store, game_id: str | None, seats: int) -> tuple[Avatar, ...]:
    """Return the avatars that a game was played with, or none if it was not played here."""

    def read(stored: list[list[int]]) -> tuple[Avatar, ...]:
        return tuple(Avatar(int(shape) % KINDS, int(colour) % KINDS) for shape, colour in stored)

    found = lines.read(store, AVATARS_FILE, read).get(str(game_id), ())
    return found if len(found) == seats else ()


def avatars_of(store: Store, game_id: str | None, names: Sequence[str]) -> tuple[Avatar, ...]:
    """Return the avatars to show a past game with, wherever it was played."""
    return noted_avatars(store, game_id, len(names)) or by_name(names)


def note_bot_levels(store: Store, game_id: str, levels: set[str]) -> None:
    lines.add(store, LEVELS_FILE, game_id, sorted(levels))


def bot_levels(store: Store) -> dict[str, list[str]]:
    """Return the levels of the bots that this machine ran, by game id."""
    return lines.read(store, LEVELS_FILE, lambda stored: list(map(str, stored)))


def note_card_keys(store: Store, game_id: str, keys: Sequence[bytes]) -> None:
    """A player who leaves a game publishes no card key, so theirs are kept for their review."""
    lines.add(store, CARD_KEYS_FILE, game_id, [key.hex() for key in keys])


def noted_card_keys(store: Store, game_id: str) -> list[bytes]:
    noted = lines.read(store, CARD_KEYS_FILE, lambda stored: list(map(bytes.fromhex, stored)))
    return noted.get(game_id, [])
