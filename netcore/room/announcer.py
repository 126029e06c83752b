"""What a room tells its member unasked: removals, lost links, a new host, forfeits and so on."""

from collections.abc import Callable, Sequence

from netcore.games.wording import listed
from netcore.room.agenda import Proposal
from netcore.room.gossip import RoomGossip
from netcore.room.limits import MAX_PRESENT
from netcore.room.progress import SeriesProgress
from netcore.room.statements import Key
from netcore.room.status import Activity

NAME_TIMEOUT = 2.0  # seconds; the host can call a start off before we hear who stopped it


class Announcer:
    """Turns changes in the room into notes in the chat."""

    def __init__(
        self, gossip: RoomGossip, note: Callable[[str], None], name_of: Callable[[Key], str]
    ) -> None:
        self._gossip, self._note, self._name_of = gossip, note, name_of
        self._host: Key | None = None  # the most recent host
        # A stopped start that is yet to be announced, and when it stopped.
        self._stopped: tuple[Proposal, float] | None = None
        self._series: SeriesProgress | None = None  # as it was when last announced

    def host_is(self, host: Key) -> None:
        if self._host not in (None, host):
            is_ = "You are" if host == self._gossip.me else f"{self._name_of(host)} is"
            self._note(f"{is_} the host now.")
        self._host = host

    def lost(self, keys: Sequence[Key]) -> None:
        """Explain why some of these members have just vanished, if their go-between has left."""
        leavers = [key for key in keys if self._gossip.statuses[key].activity is Activity.GONE]
        if leavers and (cut := [key for key in keys if key not in leavers]):
            names, through = (listed(map(self._name_of, each)) for each in (cut, leavers))
            self._note(f"You were linked to {names} only through {through}, who has left.")

    def removal(self, author: Key, subject: Key, removed: Sequence[Key]) -> None:
        """Announce a removal.

        Those that we learn before finding a host are old, and are skipped.
        """
        me = self._gossip.me
        if not self._host or author not in self._gossip.ledger:
            return
        who = "You" if author == me else self._name_of(author)
        whom = "you" if subject == me else self._name_of(subject)
        if subject not in removed:
            self._note(f"{who} stopped vouching for {whom}, but others still do.")
        elif others := [self._name_of(key) for key in removed[:MAX_PRESENT] if key != subject]:
            self._note(f"{who} removed {whom} from the room, and so {listed(others)} too.")
        else:
            self._note(f"{who} removed {whom} from the room.")

    def series_is(self, progress: SeriesProgress | None) -> None:
        """Announce any new forfeits and withdrawals."""
        before, self._series = self._series, progress
        if not (before and progress) or before is progress or before.series != progress.series:
            return
        forfeits = progress.forfeits.items()
        losers = {at for game, each in forfeits for at in each - before.forfeits.get(game, set())}
        withdrawn = progress.withdrawn - before.withdrawn
        for entrants, news in ((losers, "forfeited a game"), (withdrawn, "left the series")):
            if names := [progress.series.entrants[at].name for at in sorted(entrants)]:
                self._note(f"{listed(names)} {news}.")

    def stopped(self, proposal: Proposal, now: float) -> None:
        self._stopped = (proposal, now)

    def tell_who_stopped(self, present: Sequence[Key], is_starting: bool, now: float) -> None:
        """Announce who stopped a start, unless another start has taken its place."""
        if not self._stopped or is_starting:
            self._stopped = None
            return
        (proposal, since), gossip = self._stopped, self._gossip
        here = gossip.statuses_of(k for k in proposal.members if k in present and k != gossip.me)
        names = [self._name_of(k) for k, s in here.items() if not (s.ready or s.signatures)]
        if names or now >= since + NAME_TIMEOUT:
            self._stopped = None
            self._note(f"{listed(names)} stopped the start." if names else "The start is off.")
