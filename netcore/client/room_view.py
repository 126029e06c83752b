"""What a room's scene and a table's scene both need to know of the room."""

from typing import NamedTuple

from netcore.avatars import Avatars
from netcore.client.scenes import BY_YOU, Parting, SeriesScore, UnfinishedDuel
from netcore.client.series_scene import series_score
from netcore.room.room import Room
from netcore.room.score import Scoreboard
from netcore.room.statements import Key
from netcore.room.status import Activity, SeriesPart
from netcore.storage.friends import Acquaintance, Friends
from netcore.table.charter import Charter
from netcore.text import without_seat_number

TONIGHT = 12 * 3_600  # seconds before the room was opened


class Scores(NamedTuple):
    """A room's two scoreboards, and the games that are in neither yet."""

    tonight: Scoreboard
    all_time: Scoreboard
    unfinished: tuple[UnfinishedDuel, ...]


class RoomView:
    """Reads a `Room` for its member, and keeps the score until something changes it."""

    def __init__(self, room: Room, friends: Friends, opened: float) -> None:
        """`opened` is in seconds since 1970."""
        self.room, self.friends = room, friends
        self._since = opened - TONIGHT
        self._scores: tuple[object, Scores] | None = None
        self.followed = b""  # the last series that the player saw under way

    def members_at(self, charter: Charter) -> dict[int, Key]:
        """Return, by seat, those people of a table who are in the room."""
        room = self.room
        here = {
            (room.ledger.admitted[k].member.identity, room.given_name(k)): k for k in room.present
        }
        people = ((at, place.member) for at, place in enumerate(charter.places) if not place.bot)
        return {at: key for at, m in people if (key := here.get((m.identity, m.name)))}

    def watching(self, charter: Charter) -> list[Key]:
        """Return the other members who are watching a table."""
        room, watching = self.room, (Activity.WATCHING, charter.game_id)
        statuses = {key: room.gossip.statuses[key] for key in room.present if key != room.me}
        return [key for key, each in statuses.items() if (each.activity, each.game) == watching]

    def door_hosts(self) -> dict[bytes, str]:
        """Return, by each door guest's identity, the name of the member whose machine they use."""
        guests = (each for each in self.room.ledger.admitted.values() if each.door_guest)
        return {each.member.identity: self.room.given_name(each.by) for each in guests}

    def avatars(self) -> Avatars:
        """Return what each has chosen. Those who are here come last, in case of a namesake."""
        room, agenda, avatars = self.room, self.room.agenda, Avatars()
        for key in (*room.gossip.absent(room.present), *room.present):
            status = room.gossip.statuses[key]
            who = (without_seat_number(status.name), room.ledger.admitted[key].member.fingerprint)
            avatars.give(who, status.avatar)
        for name, avatar in agenda.avatars if agenda else ():
            avatars.give((name, None), avatar)
        return avatars

    def newcomers(self) -> dict[str, str]:
        """Return, by fingerprint, who let in each unknown person who is listed or in the score."""
        room, friends, found = self.room, self.friends, dict[str, str]()
        shown = {room.ledger.admitted[key].member.fingerprint for key in room.names()}
        shown.update(row.fingerprint for row in self.scores().all_time.rows)
        for key, entry in room.ledger.admitted.items():
            whose = entry.member.fingerprint
            is_new = whose in shown and friends.judge_key(whose) is Acquaintance.UNKNOWN
            if is_new and not entry.door_guest and (whose not in found or key in room.present):
                by = BY_YOU if entry.by == room.me else room.given_name(entry.by)
                found[whose] = "" if entry.by == key else by
        return found

    def series(self) -> SeriesScore | None:
        """Return the series to show: not one that ended before we came, nor one that was left."""
        under_way = self.follow_series()
        if not (progress := self.room.gossip.series.progress(self.followed)):
            return None
        score = series_score(self.room, progress)
        return score if under_way or score.over else None

    def follow_series(self) -> bool:
        """Note the series under way, to show how it ends. Return False if there is none."""
        if shown := self.room.series.shown:
            self.followed = shown.series.id
        return bool(shown)

    def scores(self) -> Scores:
        room, log_index = self.room, self.room.gossip.log_index
        state = (log_index.version, room.debts.version, len(room.ledger.facts))
        if not self._scores or self._scores[0] != state:
            is_awaited = log_index.awaits_own_log
            duels = (d for d in room.unfinished() if not is_awaited(bytes.fromhex(d.game_id)))
            self._scores = (
                state,
                Scores(room.scoreboard(self._since), room.scoreboard(), tuple(duels)),
            )
        return self._scores[1]

    def is_ready(self, key: Key) -> bool:
        room = self.room
        if key not in room.present:
            return False
        status = room.gossip.statuses[key]
        if status.part is SeriesPart.PLAYING:
            return status.ready is not None
        if status.ready and room.host and room.agenda:  # it may be for a game that has been changed
            return status.ready.consent == room.agenda.consent(room.ledger.room, room.host)
        return status.activity is Activity.SIGNING or status.ready is not None

    def parting(self) -> Parting:
        room = self.room
        next_host = room.next_host if room.as_host else None
        closes = room.as_host is not None and not next_host and len(room.present) > 1
        admitted = room.ledger.admitted
        stranded = room.gossip.stranded_without(room.me)
        names = tuple(room.name_of(key) for key in stranded if not admitted[key].door_guest)
        door_guests = room.me in (admitted[k].by for k in room.present if admitted[k].door_guest)
        return Parting(room.name_of(next_host) if next_host else None, closes, names, door_guests)
