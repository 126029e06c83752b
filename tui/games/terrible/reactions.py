"""What the faces make of a duel."""

from collections.abc import Mapping

from netcore.games.base import Event
from netcore.games.needs import Seat
from netcore.games.terrible import Kind, TerribleMonster, events
from tui.talk.moods import Mood, Reactions


class DuelReactions(Reactions[TerribleMonster]):
    def to(self, event: Event) -> Mapping[Seat, Mood]:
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

    def wear_off_at(self, event: Event) -> bool:
        return isinstance(event, events.Played)

    def at_rest(self, game: TerribleMonster, seat: Seat) -> Mood:
        if game.doom(seat) or game.life[seat] == 1:
            return Mood.WORRIED
        return Mood.EAGER if game.doom(1 - seat) else Mood.CALM
