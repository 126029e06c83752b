"""The way from being ready to sitting down: the offer, the countdown, and the start."""

from netcore.room.agenda import Agenda
from netcore.room.consent import Consent, PendingStart
from netcore.room.gossip import RoomGossip
from netcore.room.participation import Participation
from netcore.room.ports import RoomPorts
from netcore.room.seating import collect_signatures, series_table
from netcore.room.statements import Key
from netcore.room.status import Ready


class Starts:
    """Connects our `Consent` to the host's next game, or to our next game in a series."""

    def __init__(
        self, gossip: RoomGossip, consent: Consent, series: Participation, ports: RoomPorts
    ) -> None:
        self._gossip, self._consent, self._series, self._ports = gossip, consent, series, ports

    def enter_a_new_series(self, host: Key, agenda: Agenda) -> None:
        """Enter the series that the host has just drawn up, if it is what we were ready for."""
        self._consent.follow(host, agenda)
        series = agenda.series
        is_new = series is not None and series.id not in self._gossip.series.own
        if series and is_new and self._consent.covers(host, series):
            self._series.enter(series)

    def offer(self, name: str) -> Ready | None:
        """Return what our status should offer while we are free to sit down."""
        series = self._series
        if not (playing := series.playing):
            return self._consent.offer(name)
        if self._consent.signed or not series.is_ready:
            return None
        number = series.next_game.number if series.next_game else 0
        return self._consent.offer_in(playing.series, number, name, self._ports.wall_clock())

    def count_down_in_series(self, ready: Ready | None, now: float) -> None:
        """Count down to our next game in the series.

        The table is made from statuses, so ours must show `ready` first.
        """
        gossip, consent = self._gossip, self._consent
        playing, due = self._series.playing, self._series.next_game
        if consent.is_given or consent.ready_for_anything:  # that was for the host's next game
            consent.withdraw()
        if playing and due and ready and gossip.statuses[gossip.me].ready == ready:
            table = series_table(playing.series, due, gossip)
            consent.consider_in(playing.series, table, ready, now)
        else:
            consent.counting = None

    def await_start(self, signed: PendingStart, now: float) -> bool:
        """Return whether the game that we have signed for has started."""
        gossip, table = self._gossip, signed.proposal
        if signed.host:
            agenda = gossip.agendas.get(signed.host)
            called_off = bool(agenda and table.game_id in agenda.called_off)
        else:
            signed.collected.update(signed.signatures)
            collect_signatures(table, signed.collected, gossip)
            called_off = self._has_anyone_backed_out(signed)
        if not self._consent.await_start(gossip.starts.get(table.game_id), called_off, now):
            return False
        self._series.sat_down()
        return True

    def _has_anyone_backed_out(self, signed: PendingStart) -> bool:
        """Return whether another player of a series' table has turned to something else."""
        table = signed.proposal
        for key, place in zip(table.members, table.charter.places, strict=False):
            status = self._gossip.statuses[key]
            offered = status.ready and (status.ready.seat, status.ready.number)
            is_elsewhere = key != self._gossip.me and status.game != table.game_id
            if is_elsewhere and offered != (place.member, signed.ready.number):
                return True
        return False
