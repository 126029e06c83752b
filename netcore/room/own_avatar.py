"""Each member chooses their own monster and colour. First come, first kept."""

from collections.abc import Collection, Mapping

from netcore.record.avatars import KINDS, Avatar, favourite, nearest_free
from netcore.room.card import MAX_ARRIVAL, Card
from netcore.room.statements import Key


class OwnAvatar:
    def __init__(self) -> None:
        self.avatar: Avatar | None = None
        self.arrival = 0
        self.last: Avatar | None = None  # when the room was last open

    def update(self, me: Key, cards: Mapping[Key, Card], bots: Collection[Avatar]) -> None:
        """`cards` are of those who are here, in order of admission, which breaks a tie."""
        others = [card for key, card in cards.items() if key != me]
        worn = [*bots, *(card.avatar for card in others if card.avatar)]
        if not self.avatar and others:
            self.avatar = nearest_free(self.last or favourite(cards[me].name), worn)
            self.arrival = min(1 + max(card.arrival for card in others), MAX_ARRIVAL)
        elif self.avatar and len(worn) < KINDS:
            in_order = sorted(cards, key=lambda k: self.arrival if k == me else cards[k].arrival)
            earlier = [
                avatar for k in in_order[: in_order.index(me)] if (avatar := cards[k].avatar)
            ]
            if nearest_free(self.avatar, [*bots, *earlier]) != self.avatar:
                self.avatar = nearest_free(self.avatar, worn)
