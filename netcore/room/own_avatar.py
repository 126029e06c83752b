"""Each member chooses their own monster and colour. First come, first kept."""

from collections.abc import Collection, Mapping

from netcore.record.avatars import KINDS, Avatar, nearest_free
from netcore.room.card import MAX_ARRIVAL, Card
from netcore.room.statements import Key


class OwnAvatar:
    def __init__(self, wanted: Avatar) -> None:
        self.avatar = wanted
        self.arrival = 0  # until we have met someone

    def update(self, me: Key, cards: Mapping[Key, Card], bots: Collection[Avatar]) -> None:
        """`cards` are of those who are here, in order of admission, which breaks a tie."""
        others = [card for key, card in cards.items() if key != me]
        if self.arrival and len(others) + len(bots) >= KINDS:  # some have to share
            return
        in_order = sorted(cards, key=lambda key: cards[key].arrival or MAX_ARRIVAL + 1)
        earlier = [*bots, *(cards[key].avatar for key in in_order[: in_order.index(me)])]
        if any(
            self.avatar.shape == shape or self.avatar.colour == colour for shape, colour in earlier
        ):
            self.avatar = nearest_free(self.avatar, [*bots, *(card.avatar for card in others)])
        if others and not self.arrival:
            self.arrival = min(1 + max(card.arrival for card in others), MAX_ARRIVAL)
