"""From a member's ready to their seat: what their card offers, the countdown, and the start."""

from collections.abc import Callable

from netcore.room.agenda import Agenda
from netcore.room.consent import Consent, Signed
from netcore.room.gossip import RoomGossip
from netcore.room.participation import Participation
from netcore.room.seating import series_table, signatures_on
from netcore.room.statements import Key
from netcore.room.status import Ready
from netcore.table.charter import SignedCharter


class Starts:
    def __init__(
        self, gossip: RoomGossip, consent: Consent, series: Participation, wall: Callable[[], float]
    ) -> None:
        self._gossip, self._consent, self._series, self._wall = gossip, consent, series, wall

    def enter_a_new_series(self, host: Key, agenda: Agenda) -> None:
        """If the host has drawn one up that is what we were ready for."""
        self._consent.follow(host, agenda)
        series = agenda.series
        is_new = series is not None and series.id not in self._gossip.series.own
        if series and is_new and self._consent.covers(host, series):
            self._series.enter(series)

    def offer(self, name: str) -> Ready | None:
        """For the card of a member who is free to sit down."""
        series = self._series
        if not (playing := series.playing):
            return self._consent.offer(name)
        if self._consent.signed or not series.is_ready:
            return None
        number = series.next_game.number if series.next_game else 0
        return self._consent.offer_in(playing.series, number, name, self._wall())

    def count_down_in_series(self, ready: Ready | None, now: float) -> None:
        """Once our own card offers that, as the table is made from the cards."""
        gossip, consent = self._gossip, self._consent
        playing, due = self._series.playing, self._series.next_game
        if consent.is_given or consent.standing:  # to the host's next game
            consent.withdraw()
        if playing and due and ready and gossip.statuses[gossip.me].ready == ready:
            table = series_table(playing.series, due, gossip.statuses, gossip.ledger)
            consent.consider_in(playing.series, table, ready, now)
        else:
            consent.counting = None

    def await_start(self, signed: Signed, now: float) -> bool:
        """Whether the game that we have signed for has started."""
        gossip, table = self._gossip, signed.proposal
        if signed.host:
            agenda = gossip.agendas.get(signed.host)
            called_off = bool(agenda and table.game_id in agenda.called_off)
        else:
            called_off = not self._collect_signatures(signed)
        if not self._consent.await_start(gossip.starts.get(table.game_id), called_off, now):
            return False
        self._series.sat_down()
        return True

    def _collect_signatures(self, signed: Signed) -> bool:
        """In a series each player does. False if one of them has turned to something else."""
        gossip, table, known, hopeful = self._gossip, signed.proposal, signed.collected, True
        known.update(signed.signatures)
        for seat, key in enumerate(table.members):
            status = gossip.statuses[key]
            known.update(signatures_on(table, status, known))
            offered = status.ready and (status.ready.seat, status.ready.number)
            wanted = (table.charter.places[seat].member, signed.ready.number)
            hopeful &= key == gossip.me or status.game == table.game_id or offered == wanted
        if len(known) == len(table.charter.places):
            signatures = [known[seat] for seat in table.charter.seats]
            gossip.add_start(SignedCharter(table.charter, signatures))
        return hopeful
