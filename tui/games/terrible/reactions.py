"""How the players' faces react in a duel."""

from collections.abc import Mapping

from netcore.games.base import Event
from netcore.games.needs import Seat
from netcore.games.terrible import Kind, TerribleMonster, events
from tui.present.talk.moods import Mood, Reactions


class DuelReactions(Reactions[TerribleMonster]):
    """Moods for counters, blows and the Terrible Monster."""

    moods_end_at = (events.Played,)

    def moods_after(self, event: Event) -> Mapping[Seat, Mood]:
        match event:
            case events.Countered(seat) | events.Broke(seat) | events.Sabotaged(seat):
                return {seat: Mood.SMUG, 1 - seat: Mood.WINCING}
            case events.Divined(seat, _, True):
                return {seat: Mood.PLEASED, 1 - seat: Mood.CAUGHT}
            case events.Divined(seat):
                return {seat: Mood.WINCING, 1 - seat: Mood.SMUG}
            case events.Hurt(seat, life=life) if life:
                return {seat: Mood.WINCING, 1 - seat: Mood.PLEASED}
            case events.Entered(seat, Kind.TERRIBLE_MONSTER):
                return {seat: Mood.EAGER, 1 - seat: Mood.WORRIED}
            case events.Banished(owner, Kind.TERRIBLE_MONSTER):
                return {owner: Mood.CAUGHT}
        return {}

    def default_mood(self, game: TerribleMonster, seat: Seat) -> Mood:
        if game.fatal_blow(seat) or game.life[seat] == 1:
            return Mood.WORRIED
        return Mood.EAGER if game.fatal_blow(1 - seat) else Mood.CALM
