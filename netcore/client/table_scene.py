"""Builds a table's scene: first what the node knows, on its worker, and then the rest."""

from collections.abc import Mapping
from dataclasses import replace

from netcore.client.room_view import RoomView
from netcore.client.scenes import Ending, Player, Presence, TableScene
from netcore.client.series_scene import series_score
from netcore.errors import cause_of
from netcore.formats.report import Report
from netcore.formats.verify import report_on
from netcore.games.awards import Award
from netcore.games.base import Game, Tally, View
from netcore.link.online_status import OnlineStatus
from netcore.link.quality import Quality
from netcore.link.words import spell
from netcore.node.chat import ChatLine
from netcore.node.ending import EndReason
from netcore.node.node import Node
from netcore.node.pauses import MAX_PAUSES
from netcore.phrases import Phrase, phrase
from netcore.table.charter import Charter

CHECK_WORDS = 4


def table_scene(
    from_node: TableScene,
    charter: Charter,
    links: Mapping[int, Quality],
    chat: tuple[ChatLine, ...],
    online: OnlineStatus | None,
    view: RoomView | None,
) -> TableScene:
    """Complete a node's scene with the links, the chat, and any room that the table is in."""
    players = tuple(replace(p, link=links.get(at)) for at, p in enumerate(from_node.players))
    table = replace(from_node, players=players, chat=chat, online=online)
    return _in_room(table, charter, view) if view else table


def _in_room(table: TableScene, charter: Charter, view: RoomView) -> TableScene:
    """Add to a table's scene what the room that it is in knows."""
    room, members = view.room, view.members_at(charter)
    agenda, names = room.agenda, room.names()
    players = tuple(
        replace(player, ready=view.is_ready(key), room_name=names.get(key, ""))
        if (key := members.get(seat))
        else player
        for seat, player in enumerate(table.players)
    )
    series_id = charter.series_game.series if charter.series_game else b""
    progress = room.gossip.series.progress(series_id)
    view.follow_series()
    series, ending = series_score(room, progress) if progress else None, table.ending
    if ending:
        plan = agenda.plan if agenda and room.host else None
        same = plan and (plan.terms, plan.format) == (table.terms, None)
        can = same and table.view.seat is not None and not (series or room.series.playing)
        ending = replace(ending, rematch=bool(can))
    return replace(
        table,
        players=players,
        series=series,
        ending=ending,
        in_room=True,
        parting=view.parting(),
        audience=tuple(names[key] for key in view.watching(charter)),
        strangers=agenda.watchers if agenda and room.host in members.values() else 0,
    )


class NodeScenes:
    """Makes the scenes of one node. Unless something has changed, it gives an equal one cheaply."""

    def __init__(self, players: tuple[Player, ...], log: str, *, rematch: bool = True) -> None:
        """Without `rematch`, no ending offers one."""
        self._players, self._log, self._rematch = players, log, rematch
        self._view: tuple[object, View[Game]] | None = None
        self._summary: tuple[object, Report, Tally, tuple[Award, ...]] | None = None

    def scene_of(self, node: Node) -> TableScene:
        table, now = node.table, node.ports.clock()
        play, terms = table.play, table.charter.terms
        prompt = None if node.over else play.prompt
        ending = self._ending(node) if node.over else None
        return TableScene(
            table.charter.game_id.hex(),
            terms,
            self._current_view(node),
            tuple(self._player(node, seat, ending, now) for seat in table.charter.seats),
            ask=node.local_seats.ask(now) if prompt and not table.evidence else None,
            awaited=() if node.over else table.awaited(),
            choosing=prompt is not None,
            turn_ends=node.turn_ends(now) if prompt else None,
            progress=None if prompt or table.ended or node.over else play.dealer.progress,
            steps=table.step.number,
            check_words=spell(play.check[:CHECK_WORDS]) if play.check else None,
            solo=len(table.charter.people(table.charter.seats)) == 1 and node.person is not None,
            chat=(),
            notice=_cannot_save(node.disk_error) if node.disk_error else None,
            dilemma=node.dilemma,
            ending=ending,
            protocol=table.charter.protocol,
            only_door_guests=node.only_door_guests_remain,
            pause=None if node.over else node.pauses.current(now),
            pauses_left=0 if node.person is None else MAX_PAUSES - node.pauses.used,
            go_between_for=tuple(table.charter.names[p] for p in node.gossip.depend_on_us(now)),
            silent_opponent=None if node.over else node.silent_opponent(now),
        )

    def _current_view(self, node: Node) -> View[Game]:
        step = node.table.step
        if self._view is None or self._view[0] != step.previous:
            self._view = (step.previous, node.table.play.view(node.person, step.number))
        return self._view[1]

    def _player(self, node: Node, seat: int, ending: Ending | None, now: float) -> Player:
        table, player = node.table, self._players[seat]
        person = table.charter.person(seat)
        if ending and ending.report.winner_seat == seat and _counts(table.charter, ending.report):
            player = replace(player, wins=player.wins + 1)
        if seat in node.pauses.stand_ins and not ending:
            player = replace(player, stand_in=True)
        if person in table.leaving:
            return replace(player, presence=Presence.LEFT)
        if seat not in table.remaining:
            return replace(player, presence=Presence.REMOVED)
        if not node.attendance.is_missed(person, now):
            return player
        until = None if ending or node.person is None else node.attendance.deadline(person)
        if person in node.paused:
            until = None
        through = node.gossip.cut_off(now).get(person)
        gone = None if through is None else table.charter.names[through]
        return replace(player, presence=Presence.AWAY, waited_until=until, cut_off_by=gone)

    def _ending(self, node: Node) -> Ending:
        table = node.table
        state = (table.step.previous, len(table.step.said), len(table.charges), len(table.pending))
        if self._summary is None or self._summary[0] != state:
            self._summary = (state, report_on(table), *self._figures(node))
        _, report, tally, awards = self._summary
        rematch = self._rematch and node.over is EndReason.RESULT
        log = None if node.disk_error else self._log
        away = sorted(node.lacking.intersection(node.attendance.away_since))
        lacking = tuple(table.charter.names[person] for person in away)
        assert node.over
        return Ending(node.over, report, tally, log, rematch, lacking, awards)

    def _figures(self, node: Node) -> tuple[Tally, tuple[Award, ...]]:
        """Return the tally and the awards. The audit opens every sealed card, but before it only
        the player's view counts: this node can read its bots' cards, and may yet be resumed."""
        view = self._current_view(node)
        faces = node.table.play.dealer.known.faces if node.table.ended else view.faces
        game, seats = view.game, len(self._players)
        awards = game.awards(seats, view.history, faces) if game.outcome else ()
        return game.tally(seats, view.history, faces), awards


def _counts(charter: Charter, report: Report) -> bool:
    """Whether a win counts in the score. In a room, it does only over another member."""
    if not charter.room:
        return report.contested
    people = charter.people(set(charter.seats).difference(report.never_moved))
    return len({report.players[person].fingerprint for person in people}) > 1


def _cannot_save(error: OSError) -> Phrase:
    return phrase(
        "Cannot save the game ({why}); it goes on once there is room.", why=cause_of(error)
    )
