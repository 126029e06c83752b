"""The simulated evenings, and proof that they notice when a promise is broken."""

from collections import Counter

import pytest

from netcore.room import debts
from netcore.room.consent import Consent
from netcore.room.gossip import RoomGossip
from netcore.room.ledger import Ledger
from netcore.room.score import add_up
from netcore.room.series import Forfeit, Series, SeriesRecord
from netcore.room.series_book import SeriesBook
from netcore.room.statements import StatementKind
from netcore.room.succession import highest_term
from tests.support import evenings


def test_troubled_evenings_keep_their_promises():
    """Between them, these few hold all that is listed. `make soak` runs a thousand."""
    seen = sum(map(evenings.check, (0, 2, 11, 13, 19, 22)), Counter())
    assert seen.keys() >= {
        *("games", "tricks", "crashes", "splits", "takeovers"),
        *("series", "series complete", "series with forfeits"),
        *("members who agree", "honest and put out"),
    }


def keep_the_seat_key(patch):
    honest = Consent._sign

    def sign(consent, *arguments):
        keys = consent._keys
        honest(consent, *arguments)
        consent._keys = keys

    patch.setattr(Consent, "_sign", sign)
    patch.setattr(Consent, "withdraw", lambda consent: setattr(consent, "_given", None))


def stay_ready_for_anything(patch):
    def follow(consent, host, agenda):
        consent._given = ((consent._given or consent.ready_for_anything) and (host, agenda)) or None

    patch.setattr(Consent, "follow", follow)


def count_each_log(patch):
    patch.setattr(debts, "add_up", lambda results, me: add_up([*results] * 2, me))


def follow_oneself(patch):
    def highest(gossip, hosts):
        hosts = list(hosts)
        return gossip.me if gossip.me in hosts else highest_term(gossip, hosts)

    patch.setattr("netcore.room.room.highest_term", highest)


def keep_games_to_oneself(patch):
    honest = RoomGossip.receive
    patch.setattr(RoomGossip, "receive", lambda c, peer, f: f[0] != "logs" and honest(c, peer, f))


def forfeit_alone(patch):
    def forfeits(record):
        return [said for said in record._signers if isinstance(said, Forfeit)]

    patch.setattr(SeriesRecord, "forfeits", property(forfeits))


def end_alone(patch):
    patch.setattr(SeriesRecord, "yet_to_agree", lambda record, change: [])


def believe_a_tally(patch):
    patch.setattr(SeriesBook, "is_sound", lambda book, name: True)


def let_anyone_remove(patch):
    patch.setattr(Ledger, "_barred", lambda ledger: {key for _, key in ledger._removals})
    honest = Ledger._rests_on_what_is_known

    def rests(ledger, fact, subject):
        is_known = {fact.author, subject} <= ledger.admitted.keys()
        return honest(ledger, fact, subject) or (fact.kind is StatementKind.REMOVAL and is_known)

    patch.setattr(Ledger, "_rests_on_what_is_known", rests)


def keep_statements_to_oneself(patch):
    patch.setattr(
        SeriesBook, "take", lambda book, series, *_, **__: book.learn(Series.read(series)).series
    )


@pytest.mark.parametrize(
    ("fault", "complaint", "first_seed"),
    [
        (keep_the_seat_key, "signed twice", 0),
        (stay_ready_for_anything, "seated", 13),
        (count_each_log, "counts once", 0),
        (follow_oneself, "one host", 0),
        (keep_games_to_oneself, "scores differ", 0),
        (forfeit_alone, "nobody played for", 2),
        (end_alone, "ended by a few", 2),
        (believe_a_tally, "false tally", 13),
        (let_anyone_remove, "wrong person", 2),
        (keep_statements_to_oneself, "standings differ", 7),
    ],
)
def test_a_broken_promise_is_noticed(monkeypatch, fault, complaint, first_seed):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(first_seed, 40):
            evenings.check(seed)
