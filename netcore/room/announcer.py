"""What a room tells its member unasked: removals, lost links, a new host, forfeits and so on."""

from collections.abc import Callable, Sequence

from netcore.room import news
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
        self, gossip: RoomGossip, note: Callable[[news.News], None], name_of: Callable[[Key], str]
    ) -> None:
        self._gossip, self._note, self._name_of = gossip, note, name_of
        self._host: Key | None = None  # the most recent host
        # A stopped start that is yet to be announced, and when it stopped.
        self._stopped: tuple[Proposal, float] | None = None
        self._series: SeriesProgress | None = None  # as it was when last announced

    def host_is(self, host: Key) -> None:
        if self._host not in (None, host):
            self._note(news.NewHost(self._name_or_none(host)))
        self._host = host

    def lost(self, keys: Sequence[Key]) -> None:
        """Explain why some of these members have just vanished, if their go-between has left."""
        leavers = [key for key in keys if self._gossip.statuses[key].activity is Activity.GONE]
        if leavers and (cut := [key for key in keys if key not in leavers]):
            self._note(news.CutOff(*(tuple(map(self._name_of, each)) for each in (cut, leavers))))

    def removal(self, author: Key, subject: Key, removed: Sequence[Key]) -> None:
        """Announce a removal.

        Those that we learn before finding a host are old, and are skipped.
        """
        if not self._host or author not in self._gossip.ledger:
            return
        by = self._name_or_none(author)
        if subject in removed:
            others = tuple(self._name_of(key) for key in removed[:MAX_PRESENT] if key != subject)
            self._note(news.MemberRemoved(by, self._name_of(subject), others))
        else:
            self._note(news.VouchTakenBack(by, self._name_or_none(subject)))

    def series_is(self, progress: SeriesProgress | None) -> None:
        """Announce any new forfeits and withdrawals."""
        before, self._series = self._series, progress
        if not (before and progress) or before is progress or before.series != progress.series:
            return
        forfeits = progress.forfeits.items()
        losers = {at for game, each in forfeits for at in each - before.forfeits.get(game, set())}
        withdrawn = progress.withdrawn - before.withdrawn
        for entrants, kind in ((losers, news.Forfeited), (withdrawn, news.Withdrew)):
            if names := tuple(progress.series.entrants[at].name for at in sorted(entrants)):
                self._note(kind(names))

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
            self._note(news.StartStopped(tuple(names)))

    def _name_or_none(self, key: Key) -> str | None:
        return None if key == self._gossip.me else self._name_of(key)
