"""How good the bots of each past game were, which its log does not say."""

from netcore.formats.journal import Seating
from netcore.platform.home import Home
from netcore.storage import lines

FILE = "bot-levels.jsonl"


def note_levels(home: Home, seating: Seating) -> None:
    if seating.levels:
        game_id = seating.signed.charter.game_id.hex()
        lines.add(home, FILE, game_id, sorted(set(seating.levels.values())))


def bot_levels(home: Home) -> dict[str, list[str]]:
    """Those of the bots that this machine ran, by game id."""
    return lines.read(home, FILE, lambda stored: list(map(str, stored)), lambda _: True)
