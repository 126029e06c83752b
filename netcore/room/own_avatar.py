"""Each member chooses their own monster and colour. In a clash, the first to come keeps theirs."""

from collections.abc import Collection, Mapping

from netcore.avatars import KINDS, Avatar, nearest_free
from netcore.room.statements import Key
from netcore.room.status import MAX_ARRIVAL, MemberStatus


class OwnAvatar:
    """This member's avatar, which gives way to those of bots and earlier arrivals."""

    def __init__(self, wanted: Avatar) -> None:
        self.avatar = wanted
        self.arrival = 0  # stays 0 until we have met someone

    def update(
        self, me: Key, statuses: Mapping[Key, MemberStatus], bots: Collection[Avatar]
    ) -> None:
        """Pick another avatar if ours clashes with an earlier one.

        `statuses` are of those present, in order of admission, which breaks a tie.
        """
        others = [status for key, status in statuses.items() if key != me]
        if self.arrival and len(others) + len(bots) >= KINDS:  # some have to share
            return
        in_order = sorted(statuses, key=lambda key: statuses[key].arrival or MAX_ARRIVAL + 1)
        earlier = [*bots, *(statuses[key].avatar for key in in_order[: in_order.index(me)])]
        if any(self.avatar.shape == shape or self.avatar.colour == hue for shape, hue in earlier):
            self.avatar = nearest_free(self.avatar, [*bots, *(status.avatar for status in others)])
        if others and not self.arrival:
            self.arrival = min(1 + max(status.arrival for status in others), MAX_ARRIVAL)
