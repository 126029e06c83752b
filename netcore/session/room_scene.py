"""Turns a room into the scene that its member sees."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from netcore.catalog import GAMES
from netcore.net.quality import Quality
from netcore.record.avatars import Wardrobe
from netcore.record.friends import Acquaintance
from netcore.room.agenda import Agenda
from netcore.room.card import Doing
from netcore.room.room import Room
from netcore.room.score import Scoreboard
from netcore.room.series import End, Entrant, Series
from netcore.room.statements import Key
from netcore.session.presenter import clothe, present
from netcore.session.scenes import (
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
from netcore.session.venue import Venue
from netcore.table.charter import Charter
from netcore.table.terms import Terms
from netcore.text import untold

TONIGHT = 12 * 3_600  # seconds back from now
_UNKNOWN_GAME = "The next game is one that this program lacks; upgrade monsterboo to play it."

_Scores = tuple[Scoreboard, Scoreboard, tuple[UnfinishedDuel, ...]]  # tonight, and of all time


class Painter:
    def __init__(self, venue: Venue, room: Room, links: Callable[[], Mapping[bytes, Quality]]):
        self._venue, self._room, self._links = venue, room, links
        self._since = time.time() - TONIGHT
        self._scores: tuple[object, _Scores] | None = None
        self._followed: bytes | None = None  # the series

    def scene(self, agenda: Agenda) -> RoomScene:
        venue, room, plan = self._venue, self._room, agenda.plan
        tonight, all_time, unfinished = self._score()
        members = self._members(agenda.series, tonight)
        here = [members[key] for key in room.present]
        hosting, shelf = room.chair is not None, room.circle.shelf
        return RoomScene(
            plan.rules or GAMES[Terms().game],
            plan.terms,
            (*here, *self._bots(agenda, tonight)),
            room.present.index(room.me),
            hosting,
            plan.most_players,
            bool(plan.players),
            venue.invitation.invites,
            agenda.watchers,
            venue.chat.lines,
            venue.notice if plan.rules else _UNKNOWN_GAME,
            venue.status,
            venue.invitation.online,
            can_go_online=not (venue.online or venue.is_confined or room.is_lodger),
            name=agenda.title,
            host=room.present.index(room.host) if room.host else None,
            hostless_until=room.hostless_until,
            can_take_over=room.can_take_over,
            objection=room.chair.objection() if room.chair else None,
            next_up=self._next_up(),
            format=plan.format,
            series=self.series(agenda),
            countdown=self._countdown(agenda),
            tables=tuple(
                OpenTable(t.charter.game_id.hex(), t.charter.names) for t in room.tables()
            ),
            absent=tuple(player for key, player in members.items() if key not in room.present),
            tonight=tonight,
            all_time=all_time,
            arriving=len(set(shelf.offers.awaited()) - shelf.results.keys()),
            unfinished=unfinished,
            parting=self._parting(),
        )

    def dress(self, table: TableScene, members: Mapping[int, Key]) -> TableScene:
        """`members` are those at the table, by seat."""
        room, agenda, names = self._room, self._room.agenda, self._room.names()
        players = tuple(
            replace(player, ready=self._is_ready(key), room_name=names.get(key, ""))
            if (key := members.get(seat))
            else player
            for seat, player in enumerate(table.players)
        )
        running = agenda.series if agenda else None
        part = running and any(bout.game.hex() == table.game_id for bout in running.bouts)
        series = self.series(agenda) if agenda and part else None
        ending = table.ending
        if ending:
            same = (
                room.host
                and agenda
                and (agenda.plan.terms, agenda.plan.format) == (table.terms, None)
            )
            ending = replace(ending, rematch=bool(same) and table.view.seat is not None)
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
        room, watching = self._room, (Doing.WATCHING, bytes.fromhex(game_id))
        cards = {key: room.circle.cards[key] for key in room.present if key != room.me}
        return tuple(names[key] for key, c in cards.items() if (c.doing, c.game) == watching)

    def wardrobe(self) -> Wardrobe:
        """In the order that they came, and by the names that they came under, so all agree."""
        room, agenda, wardrobe = self._room, self._room.agenda, Wardrobe()
        for key, entry in sorted(room.ledger.members.items(), key=lambda each: each[1].lodger):
            if not entry.lodger or key in room.present:
                who = (untold(room.given_name(key)), entry.member.fingerprint)
                wardrobe.avatar(who, entry.member.name)
        clothe(tuple(self._bots(agenda, Scoreboard())) if agenda else (), wardrobe)
        return wardrobe

    def tonight(self) -> Scoreboard:
        return self._score()[0]

    def series(self, agenda: Agenda) -> SeriesScore | None:
        """One that was over before we came is not shown."""
        series = agenda.series
        if series and not series.is_over and (self._room.host or self._venue.match):
            self._followed = series.id
        if not series or series.id != self._followed:
            return None
        entrants, present = series.entrants, self._room.present
        away = {
            at for at, e in enumerate(entrants) if e.key and e.key not in present and not e.gone
        }
        upcoming = next(filter(away.isdisjoint, series.due()), ())
        return SeriesScore(
            series.id.hex(),
            series.format,
            tuple(series.standings()),
            series.is_over,
            series.is_complete,
            series.place_of(self._room.me),
            tuple(entrants[each].name for each in upcoming),
            tuple(entrants[each].name for each in sorted(away) if not series.is_over),
            self._contradicts(series),
        )

    def _contradicts(self, series: Series) -> bool:
        results = self._room.circle.shelf.results
        ended = (b for b in series.bouts if b.end is not End.OPEN and b.game in results)
        proven = ((bout, results[bout.game].winner) for bout in ended)
        return any(
            bout.winner not in series.seated(bout.fixture)[seat : seat + 1]
            for bout, seat in proven
            if seat is not None
        )

    def _score(self) -> _Scores:
        room = self._room
        state = (room.circle.shelf.version, room.debts.version, len(room.ledger.facts))
        if not self._scores or self._scores[0] != state:
            self._scores = (state, (room.board(self._since), room.board(), room.unfinished()))
        return self._scores[1]

    def _members(self, series: Series | None, score: Scoreboard) -> dict[Key, Player]:
        room, links, members = self._room, self._links(), {}
        names = room.names()
        for key, name in names.items():
            entry, here = room.ledger.admitted[key], key in room.present
            kept_by = names.get(entry.by, room.given_name(entry.by)) if entry.lodger else None
            member = replace(entry.member, name=room.given_name(key))
            members[key] = replace(
                present(member, name, False, kept_by, self._venue.friends, score),
                presence=Presence.HERE if here else Presence.AWAY,
                link=links.get(key),
                handle=key.hex(),
                entrant=series.place_of(key) if series else None,
                ready=self._is_ready(key),
                doing=room.circle.cards[key].doing if here else Doing.GONE,
            )
        return members

    def _bots(self, agenda: Agenda, score: Scoreboard) -> Iterator[Player]:
        entrants = {e: at for at, e in enumerate(agenda.series.entrants if agenda.series else ())}
        for bot in agenda.plan.bots:
            row = score.row(bot.name, "")
            player = Player(bot.name, True, "", Acquaintance.UNKNOWN, handle=bot.name, ready=True)
            entrant = entrants.get(Entrant(bot.name, None))
            yield replace(player, wins=row.won, played=row.played, entrant=entrant)

    def _is_ready(self, key: Key) -> bool:
        room = self._room
        if key not in room.present:
            return False
        card = room.circle.cards[key]
        if card.ready and room.host and room.agenda:  # it may be for a game that has been changed
            return card.ready.consent == room.agenda.consent(room.ledger.room, room.host)
        return card.doing is Doing.SIGNING or card.ready is not None

    def _countdown(self, agenda: Agenda) -> Countdown | None:
        room = self._room
        if counting := room.consent.counting:
            proposal, ends = counting
            return Countdown(
                proposal.game_id.hex(), _with_bots_marked(proposal.charter), ends, True
            )
        if signed := room.consent.signed:
            proposal = signed.proposal
        elif room.host and agenda.proposals and agenda.proposals[0].countdown:
            proposal = agenda.proposals[0]
        else:
            return None
        stoppable = room.chair is not None and not signed
        return Countdown(
            proposal.game_id.hex(), _with_bots_marked(proposal.charter), None, stoppable
        )

    def _next_up(self) -> tuple[str, ...]:
        if not (chair := self._room.chair):
            return ()
        party = chair.party()
        return (*map(self._room.name_of, party.members), *party.bots)

    def _parting(self) -> Parting:
        room = self._room
        heir = room.heir if room.chair else None
        closes = room.chair is not None and not heir and len(room.present) > 1
        admitted = room.ledger.admitted
        stranded = (key for key in room.stranded_without(room.me) if not admitted[key].lodger)
        lodgers = any(admitted[key].lodger and admitted[key].by == room.me for key in room.present)
        names = tuple(map(room.name_of, stranded))
        return Parting(room.name_of(heir) if heir else None, closes, names, lodgers)


def _with_bots_marked(charter: Charter) -> tuple[str, ...]:
    """Only people have a vote, so a player must see which seats are people before signing."""
    seats = zip(charter.names, charter.places, strict=True)
    return tuple(f"{name} (bot)" if place.bot else name for name, place in seats)
