"""When the bots speak, and what they say."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self

from netcore.client.scenes import TableScene
from netcore.games.base import Event
from netcore.games.events import Ended
from netcore.games.needs import Seat
from netcore.phrases import Phrase
from netcore.text import without_seat_number
from tui.present.talk.moods import Mood, Reactions
from tui.present.talk.phrases import PHRASES, BotPhrases

CHANCE = 0.4  # the chance that a bot with something to say says it
QUIET_EVENTS = 20  # events after a remark, in which no bot makes another


class BotRemarks:
    """Chooses the bots' remarks in one game.

    It uses only public events and the game's id, so every player hears the same remarks, in
    whichever language.
    """

    def __init__(self, reactions: Reactions[Any], seed: str, bots: Mapping[Seat, str]) -> None:
        self._reactions, self._rng = reactions, Random(seed)
        self._phrases = {seat: PHRASES[name] for seat, name in bots.items() if name in PHRASES}
        self._heard, self._quiet_until = 0, 0
        self._said: set[Phrase] = set()

    @classmethod
    def at(cls, scene: TableScene, reactions: Reactions[Any]) -> Self:
        """Start at this scene.

        Remarks on earlier events are skipped, as a latecomer missed them.
        """
        bots = {seat: without_seat_number(p.name) for seat, p in enumerate(scene.players) if p.bot}
        bot_remarks = cls(reactions, scene.game_id, bots)
        bot_remarks.follow(scene.view.history)
        return bot_remarks

    def follow(self, history: Sequence[Event]) -> list[tuple[Seat, Phrase]]:
        """Return each remark on the events that are new, with its speaker's seat."""
        fresh, self._heard = enumerate(history[self._heard :], self._heard), len(history)
        return [remark for at, event in fresh for remark in self._remark(at, event)]

    def _remark(self, at: int, event: Event) -> Iterator[tuple[Seat, Phrase]]:
        if isinstance(event, Ended):
            options = self._last_words(event.outcome.winner)
        else:
            moods = self._reactions.moods_after(event).items()
            options = {s: _lines(self._phrases[s], m) for s, m in moods if s in self._phrases}
            if not options or at < self._quiet_until or self._rng.random() > CHANCE:
                return
        remarks = [(seat, line) for seat, lines in options.items() for line in lines]
        if unsaid := [(seat, line) for seat, line in remarks if line not in self._said]:
            seat, line = self._rng.choice(unsaid)
            self._said.add(line)
            self._quiet_until = at + QUIET_EVENTS
            yield seat, line

    def _last_words(self, winner: Seat | None) -> dict[Seat, Sequence[Phrase]]:
        if winner in self._phrases:
            return {winner: self._phrases[winner].win}
        return {seat: phrases.lose for seat, phrases in self._phrases.items()}


def _lines(phrases: BotPhrases, mood: Mood) -> Sequence[Phrase]:
    match mood:
        case Mood.SMUG | Mood.PLEASED:
            return phrases.gloat
        case Mood.CAUGHT | Mood.WINCING:
            return phrases.groan
        case Mood.EAGER:
            return phrases.close_to_winning
    return ()
