"""All that protocol 2 does differently. It stays for its logs and its saved seats.

There, a removal drops a race with whatever was said in it, any stray message is evidence, nobody
can claim a game, and a log has no record of its open step.
"""

from collections.abc import Mapping

from netcore.games.needs import Answer, Choose, Seat
from netcore.phrases import Phrase
from netcore.table.messages import Message
from netcore.table.play import Play
from netcore.table.table import Table


class Protocol2Play(Play):
    """A game under protocol 2, where a removal drops a race with whatever was said in it."""

    def _close_race(self, race: Choose, answers: Mapping[Seat, Answer]) -> None:
        pass


class Protocol2Table(Table):
    """A table under protocol 2, which has no claims, and takes any stray message as evidence."""

    play_class = Protocol2Play
    logs_open_step = False

    @property
    def claimant(self) -> Seat | None:
        return None

    def _is_claim(self, move: Message) -> bool:
        return False

    def _fault(self, message: Message) -> Phrase | None:
        return self._why_stray(message) or super()._fault(message)
