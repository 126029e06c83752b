"""A lobby is where a spectator who is no member waits for the host's next game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from netcore.codec import Value, fields, flag, number, optional
from netcore.errors import Malformed, Problem
from netcore.games.limits import MAX_SEATS
from netcore.link.link import Link
from netcore.link.refusals import HOST_LOST, Unreachable, unless_refused
from netcore.link.streams import BROKEN
from netcore.node.chat import Taunt, read_chat
from netcore.phrases import phrase
from netcore.room.limits import MAX_WATCHERS
from netcore.table.charter import Place, SignedCharter, read_places
from netcore.table.terms import Terms
from netcore.text import CHAT, NAME


@dataclass(frozen=True, slots=True)
class Roster:
    """The next table, as it stands. Members are in it under their room keys."""

    terms: Terms
    places: tuple[Place, ...]  # the host's first
    capacity: int
    starts_when_full: bool
    watchers: int

    def listing(self) -> dict[str, str]:
        """Return what is announced on the local network."""
        free = max(self.capacity - len(self.places), 0)
        return {"game": self.terms.game, "host": self.places[0].member.name, "free": str(free)}

    def wire(self) -> Value:
        places = [place.wire() for place in self.places]
        return [self.terms.wire(), places, self.capacity, int(self.starts_when_full), self.watchers]

    @classmethod
    def read(cls, value: Value) -> Self:
        terms, places, capacity, starts, watchers = fields(value, 5)
        return cls(
            Terms.read(terms),
            read_places(places),
            number(capacity, MAX_SEATS + 1),
            flag(starts),
            number(watchers, MAX_WATCHERS + 1),
        )


async def wait_for_start(
    link: Link,
    on_roster: Callable[[Roster], None],
    on_chat: Callable[[str | Taunt, str | None], None],
) -> SignedCharter:
    """Wait as a spectator until a game starts, or raise a Problem. The link then carries it.

    `on_chat` is given what was said, and who said it if the host names another member.
    """
    try:
        while True:
            match unless_refused(await link.receive()):
                case ["roster", roster]:
                    on_roster(Roster.read(roster))
                case ["chat", text]:
                    on_chat(CHAT.read(text), None)
                case ["taunt", int(taunt), author]:
                    on_chat(read_chat(taunt), optional(NAME.read, author))
                case ["start", signed]:
                    return SignedCharter.read(signed)
                case _:
                    raise Malformed(phrase("a frame is of no known kind"))
    except Malformed as error:
        raise Problem(
            phrase("The host sent something wrong ({why}); ask for a new table.", why=error.reason)
        ) from error
    except BROKEN as error:
        raise Unreachable(HOST_LOST) from error
