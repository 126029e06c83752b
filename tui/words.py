"""Phrases that the app's screens and line mode share."""

import math
from collections.abc import Iterator, Sequence

from netcore.node.scenes import Player
from netcore.record.friends import Acquaintance
from netcore.record.home import Home
from netcore.table.terms import Terms


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(math.ceil(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def terms_in_words(terms: Terms) -> str:
    turns = f"{terms.turn_clock:g} s a turn" if terms.turn_clock else "No turn clock"
    options = "".join(f" · {name}: {value}" for name, value in terms.options.items())
    return f"{turns} · {terms.grace:g} s of grace if a link drops{options}"


def cautions(players: Sequence[Player]) -> Iterator[str]:
    """What everyone should know about whom they are trusting."""
    for player in players:
        if player.acquaintance is Acquaintance.NEW_KEY:
            yield f"! {player.name} has a new key. Ask whether it is really them."
        if player.kept_by:
            yield f"! {player.name} is on SSH, so {player.kept_by}'s machine holds their cards."


def for_a_guest(text: str, home: Home) -> str:
    """An SSH guest is not told where things lie on the host's disk."""
    return text.replace(str(home.path), "the host's disk")
