"""When the bots speak. It rests on public events and the game's id, so all hear the same."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from netcore.client.scenes import TableScene
from netcore.games.base import Event
from netcore.games.events import Ended
from netcore.games.needs import Seat
from netcore.text import untold
from tui.talk.moods import Mood, Reactions
from tui.talk.patter import PATTER, Patter

CHANCE = 0.4  # that a bot with something to say says it
LULL = 20  # events after a remark, in which no bot makes another


class Banter:
    def __init__(self, reactions: Reactions[Any], seed: str, bots: Mapping[Seat, str]) -> None:
        self._reactions, self._rng = reactions, Random(seed)
        self._patter = {seat: PATTER[name] for seat, name in bots.items() if name in PATTER}
        self._heard, self._quiet_until = 0, 0
        self._said: set[str] = set()

    @classmethod
    def at(cls, scene: TableScene, reactions: Reactions[Any]) -> "Banter":
        """From now on: whoever comes late has missed what was said."""
        bots = {seat: untold(p.name) for seat, p in enumerate(scene.players) if p.bot}
        banter = cls(reactions, scene.game_id, bots)
        banter.follow(scene.view.history)
        return banter

    def follow(self, history: Sequence[Event]) -> list[tuple[Seat, str]]:
        """What is said of the events that are new."""
        fresh, self._heard = enumerate(history[self._heard :], self._heard), len(history)
        return [remark for at, event in fresh for remark in self._remark(at, event)]

    def _remark(self, at: int, event: Event) -> Iterator[tuple[Seat, str]]:
        if isinstance(event, Ended):
            options = self._last_words(event.outcome.winner)
        else:
            moods = self._reactions.to(event).items()
            options = {s: _lines(self._patter[s], m) for s, m in moods if s in self._patter}
            if not options or at < self._quiet_until or self._rng.random() > CHANCE:
                return
        remarks = [(seat, line) for seat, lines in options.items() for line in lines.split("|")]
        if unsaid := [(seat, line) for seat, line in remarks if line and line not in self._said]:
            seat, line = self._rng.choice(unsaid)
            self._said.add(line)
            self._quiet_until = at + LULL
            yield seat, line

    def _last_words(self, winner: Seat | None) -> dict[Seat, str]:
        if winner in self._patter:
            return {winner: self._patter[winner].win}
        return {seat: patter.lose for seat, patter in self._patter.items()}


def _lines(patter: Patter, mood: Mood) -> str:
    match mood:
        case Mood.SMUG | Mood.PLEASED:
            return patter.gloat
        case Mood.CAUGHT | Mood.WINCING:
            return patter.groan
        case Mood.EAGER:
            return patter.nearly_there
    return ""
