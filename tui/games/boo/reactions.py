"""How the players' faces react in Monster Boo."""

from collections.abc import Mapping

from netcore.games.base import Event
from netcore.games.boo import MonsterBoo
from netcore.games.boo.events import Played, Shouted, Unchallenged, Verdict
from netcore.games.needs import Seat
from tui.present.talk.moods import Mood, Reactions


class BooReactions(Reactions[MonsterBoo]):
    """Moods for shouts, verdicts and last cards."""

    moods_end_at = (Unchallenged, Shouted)

    def moods_after(self, event: Event) -> Mapping[Seat, Mood]:
        match event:
            case Shouted(seat, accused):
                return {seat: Mood.SHOUTING, accused: Mood.WORRIED}
            case Verdict(honest=True):
                return {event.right: Mood.SMUG, event.wrong: Mood.WINCING}
            case Verdict():
                return {event.right: Mood.PLEASED, event.wrong: Mood.CAUGHT}
            case Played(seat=seat, left=0 | 1):
                return {seat: Mood.EAGER}
        return {}

    def default_mood(self, game: MonsterBoo, seat: Seat) -> Mood:
        if seat in game.out:
            return Mood.KNOCKED_OUT
        return Mood.EAGER if game.count(seat) <= 1 and not game.dealing else Mood.CALM
