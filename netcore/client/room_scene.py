"""Turns a room into the scene that its member sees."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from netcore.avatars import Avatars
from netcore.catalog import GAMES
from netcore.client.client import Client
from netcore.client.scenes import (
    Countdown,
    OpenTable,
    Parting,
    Player,
    Presence,
    RoomScene,
    SeriesScore,
    TableScene,
    UnfinishedDuel,
)
from netcore.client.series_scene import series_score
from netcore.client.table_scene import present
from netcore.link.quality import Quality
from netcore.room.agenda import Agenda
from netcore.room.room import Room
from netcore.room.score import Scoreboard
from netcore.room.series import Entrant, Series
from netcore.room.statements import Key
from netcore.room.status import Activity, Part
from netcore.storage.friends import Acquaintance
from netcore.table.charter import Charter
from netcore.table.terms import Terms
from netcore.text import untold

TONIGHT = 12 * 3_600  # seconds back from now
_UNKNOWN_GAME = "The next game is one that this program lacks; upgrade monsterboo to play it."

_Scores = tuple[Scoreboard, Scoreboard, tuple[UnfinishedDuel, ...]]  # tonight, and of all time


class Painter:
    def __init__(self, venue: Client, room: Room, links: Callable[[], Mapping[bytes, Quality]]):
        self._venue, self._room, self._links = venue, room, links
        self._since = time.time() - TONIGHT
        self._scores: tuple[object, _Scores] | None = None
        self._followed = b""  # the last series that the player saw under way

    def scene(self, agenda: Agenda) -> RoomScene:
        venue, room, plan = self._venue, self._room, agenda.plan
        tonight, all_time, unfinished = self._score()
        series, newcomers = self.series(), self.newcomers()
        entered = room.gossip.series.records[self._followed].series if series else None
        members = self._members(entered, tonight, newcomers)
        here = [members[key] for key in room.present]
        hosting, log_index = room.as_host is not None, room.gossip.log_index
        is_known = plan.rules and not plan.rules.refuses_options(plan.terms.options)
        return RoomScene(
            plan.rules or GAMES[Terms().game],
            plan.terms,
            (*here, *self._bots(agenda, entered, tonight)),
            room.present.index(room.me),
            hosting,
            plan.most_players,
            bool(plan.players),
            venue.invitation.invites,
            agenda.watchers,
            venue.chat.lines,
            venue.notice if is_known else _UNKNOWN_GAME,
            venue.status,
            venue.invitation.online,
            can_go_online=not (venue.online or venue.is_confined or room.is_ssh_guest),
            name=agenda.title,
            host=room.present.index(room.host) if room.host else None,
            hostless_until=room.hostless_until,
            can_take_over=room.can_take_over,
            objection=room.as_host.objection() if room.as_host else None,
            next_up=self._next_up(),
            format=plan.format,
            series=series,
            countdown=self._countdown(agenda),
            tables=tuple(
                OpenTable(t.charter.game_id.hex(), t.charter.names) for t in room.tables()
            ),
            absent=tuple(player for key, player in members.items() if key not in room.present),
            tonight=tonight,
            all_time=all_time,
            arriving=len(set(log_index.offers.awaited()) - log_index.results.keys()),
            unfinished=unfinished,
            newcomers=newcomers,
            has_series_aside=room.series.aside is not None,
            parting=self._parting(),
        )

    def dress(self, table: TableScene, charter: Charter, members: Mapping[int, Key]) -> TableScene:
        """`members` are those at the table, by seat."""
        room, agenda, names = self._room, self._room.agenda, self._room.names()
        players = tuple(
            replace(player, ready=self._is_ready(key), room_name=names.get(key, ""))
            if (key := members.get(seat))
            else player
            for seat, player in enumerate(table.players)
        )
        name = charter.series_game.series if charter.series_game else b""
        progress = room.gossip.series.progress(name)
        self._follow_series()
        series = series_score(room, progress) if progress else None
        ending = table.ending
        if ending:
            same = (
                room.host
                and agenda
                and (agenda.plan.terms, agenda.plan.format) == (table.terms, None)
            )
            can = same and table.view.seat is not None and not (series or room.series.playing)
            ending = replace(ending, rematch=bool(can))
        return replace(
            table,
            players=players,
            series=series,
            ending=ending,
            in_room=True,
            parting=self._parting(),
            audience=self._audience(table.game_id, names),
            strangers=agenda.watchers if agenda and room.host in members.values() else 0,
        )

    def _audience(self, game_id: str, names: Mapping[Key, str]) -> tuple[str, ...]:
        room, watching = self._room, (Activity.WATCHING, bytes.fromhex(game_id))
        statuses = {key: room.gossip.statuses[key] for key in room.present if key != room.me}
        return tuple(names[key] for key, c in statuses.items() if (c.activity, c.game) == watching)

    def wardrobe(self) -> Avatars:
        """With what each has chosen. Those who are here come last, in case of a namesake."""
        room, agenda, wardrobe = self._room, self._room.agenda, Avatars()
        for key in (*room.gossip.absent(room.present), *room.present):
            status = room.gossip.statuses[key]
            who = (untold(status.name), room.ledger.admitted[key].member.fingerprint)
            wardrobe.give(who, status.avatar)
        for name, avatar in agenda.avatars if agenda else ():
            wardrobe.give((name, None), avatar)
        return wardrobe

    def newcomers(self) -> dict[str, str]:
        """As in a RoomScene: those here, absent or in the score."""
        room, friends, found = self._room, self._venue.friends, dict[str, str]()
        shown = {room.ledger.admitted[key].member.fingerprint for key in room.names()}
        shown.update(row.fingerprint for row in self._score()[1].rows)
        for key, entry in room.ledger.admitted.items():
            whose = entry.member.fingerprint
            is_new = whose in shown and friends.judge_key(whose) is Acquaintance.UNKNOWN
            if is_new and not entry.ssh_guest and (whose not in found or key in room.present):
                by = "you" if entry.by == room.me else room.given_name(entry.by)
                found[whose] = "" if entry.by == key else by
        return found

    def tonight(self) -> Scoreboard:
        return self._score()[0]

    def series(self) -> SeriesScore | None:
        """One that was over before we came is not shown, nor one that its players have left."""
        under_way = self._follow_series()
        if not (progress := self._room.gossip.series.progress(self._followed)):
            return None
        score = series_score(self._room, progress)
        return score if under_way or score.over else None

    def _follow_series(self) -> bool:
        """Note the series under way, to show how it ends. False if there is none."""
        if shown := self._room.series.shown:
            self._followed = shown.series.id
        return bool(shown)

    def _score(self) -> _Scores:
        room, log_index = self._room, self._room.gossip.log_index
        state = (log_index.version, room.debts.version, len(room.ledger.facts))
        if not self._scores or self._scores[0] != state:
            duels = (
                d
                for d in room.unfinished()
                if not log_index.awaits_own_log(bytes.fromhex(d.game_id))
            )
            self._scores = (state, (room.board(self._since), room.board(), tuple(duels)))
        return self._scores[1]

    def _members(
        self, series: Series | None, score: Scoreboard, newcomers: Mapping[str, str]
    ) -> dict[Key, Player]:
        room, links, members = self._room, self._links(), {}
        names = room.names()
        for key, name in names.items():
            entry, here = room.ledger.admitted[key], key in room.present
            kept_by = names.get(entry.by, room.given_name(entry.by)) if entry.ssh_guest else None
            member = replace(entry.member, name=room.given_name(key))
            members[key] = replace(
                present(member, name, False, kept_by, self._venue.friends, score),
                presence=Presence.HERE if here else Presence.AWAY,
                link=links.get(key),
                handle=key.hex(),
                entrant=series.place_of(key) if series else None,
                ready=self._is_ready(key),
                let_in_by=newcomers.get(member.fingerprint),
                blocked=room.gossip.is_blocked(key),
                activity=room.gossip.statuses[key].activity if here else Activity.GONE,
            )
        return members

    def _bots(self, agenda: Agenda, series: Series | None, score: Scoreboard) -> Iterator[Player]:
        entrants = {entrant: at for at, entrant in enumerate(series.entrants if series else ())}
        for bot in agenda.plan.bots:
            row = score.row(bot.name, "")
            player = Player(bot.name, True, "", Acquaintance.UNKNOWN, handle=bot.name, ready=True)
            entrant = entrants.get(Entrant(bot.name))
            yield replace(player, wins=row.won, played=row.played, entrant=entrant)

    def _is_ready(self, key: Key) -> bool:
        room = self._room
        if key not in room.present:
            return False
        status = room.gossip.statuses[key]
        if status.part is Part.PLAYING:
            return status.ready is not None
        if status.ready and room.host and room.agenda:  # it may be for a game that has been changed
            return status.ready.consent == room.agenda.consent(room.ledger.room, room.host)
        return status.activity is Activity.SIGNING or status.ready is not None

    def _countdown(self, agenda: Agenda) -> Countdown | None:
        room = self._room
        if counting := room.consent.counting:
            proposal, ends = counting
            return Countdown(
                proposal.game_id.hex(), _with_bots_marked(proposal.charter), ends, True
            )
        if signed := room.consent.signed:
            proposal = signed.proposal
        elif room.series.playing:
            return None
        elif room.host and agenda.proposals and agenda.proposals[0].countdown:
            proposal = agenda.proposals[0]
        else:
            return None
        stoppable = room.as_host is not None and not signed
        return Countdown(
            proposal.game_id.hex(), _with_bots_marked(proposal.charter), None, stoppable
        )

    def _next_up(self) -> tuple[str, ...]:
        if not (as_host := self._room.as_host):
            return ()
        party = as_host.party()
        return (*map(self._room.name_of, party.members), *party.bots)

    def _parting(self) -> Parting:
        room = self._room
        heir = room.heir if room.as_host else None
        closes = room.as_host is not None and not heir and len(room.present) > 1
        admitted = room.ledger.admitted
        stranded = (
            key for key in room.gossip.stranded_without(room.me) if not admitted[key].ssh_guest
        )
        ssh_guests = any(
            admitted[key].ssh_guest and admitted[key].by == room.me for key in room.present
        )
        names = tuple(map(room.name_of, stranded))
        return Parting(room.name_of(heir) if heir else None, closes, names, ssh_guests)


def _with_bots_marked(charter: Charter) -> tuple[str, ...]:
    """Only people have a vote, so a player must see which seats are people before signing."""
    seats = zip(charter.names, charter.places, strict=True)
    return tuple(f"{name} (bot)" if place.bot else name for name, place in seats)
