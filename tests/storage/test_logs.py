"""Damage of every kind, and attempts to frame an honest player."""

import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netcore.codec import encode
from netcore.errors import Malformed
from netcore.formats import framing, log
from netcore.formats.comparison import compare
from netcore.formats.report import Status
from netcore.table.messages import Message, MessageKind, Vote
from netcore.table.table import AdmitResult
from netcore.table.terms import Terms
from tests.support.tables import Solitaire, log_bytes, read_bytes, report_of
from tests.support.tampering import leaves, plain, replaced
from tui.present.verdict import comparison_in_words

TERMS = Terms("tiny", {"cards": "yes"})
EVERY_BYTE = bool(os.environ.get("EVERY_BYTE"))  # `make soak` sets it


@cache
def small(seed=0):
    return Solitaire(TERMS, 2, seed).finish()


def blames_nobody(report):
    return report.status is not Status.CHEATING and not report.cheats and not report.removed


def at_a_turn(people=3):
    return Solitaire(TERMS, people).until(lambda table: table.play.round.prompt)


def test_the_small_log_is_sound():
    assert small().report().status is Status.FINISHED


@pytest.mark.timeout(0 if EVERY_BYTE else 240)
def test_changing_any_one_byte_makes_a_log_corrupt():
    data, rng = log_bytes(small().records), Random(0)
    places = (
        range(len(data)) if EVERY_BYTE else [*range(30), *rng.sample(range(len(data)), 120), -1]
    )
    for place in places:
        changed = bytearray(data)
        changed[place] ^= rng.randrange(1, 256)
        report = read_bytes(changed).report
        assert (report.status, report.winner) == (Status.CORRUPT, None), place
        assert report.problem and blames_nobody(report)


@settings(max_examples=120)
@given(st.data())
def test_so_does_any_change_by_someone_who_mends_the_checksums(data):
    records = [plain(record) for record in small().records]
    path, leaf = data.draw(st.sampled_from(list(leaves(records))))
    if isinstance(leaf, bytes):
        changed = bytearray(leaf)
        changed[data.draw(st.integers(0, len(leaf) - 1))] ^= data.draw(st.integers(1, 255))
        changed = bytes(changed)
    else:
        changed = data.draw(
            st.sampled_from([0, 1, 2, "vote", "evidence", "done", "step", "leave", []]).filter(
                lambda x: x != leaf
            )
        )
    report = report_of(replaced(records, path, changed))
    assert report.status is Status.CORRUPT and blames_nobody(report)


@settings(max_examples=60)
@given(st.data())
def test_dropping_repeating_or_moving_records_never_blames_anyone(data):
    records = list(small().records)
    index = st.integers(0, len(records) - 2)
    taken = records.pop(data.draw(index))
    for _ in range(data.draw(st.integers(0, 2))):
        records.insert(data.draw(index), taken)
    report = report_of(records)
    assert blames_nobody(report)
    assert report.status is not Status.FINISHED or replace(report, unsigned=()) == small().report()


def test_a_log_cut_short_is_judged_on_its_whole_records():
    records = small().records
    whole = log_bytes(records)
    for count in (0, 1, 5, len(records) - 2, len(records) - 1):
        start, end = len(log_bytes(records[:count])), len(log_bytes(records[: count + 1]))
        expected = {0: Status.CORRUPT, len(records) - 1: Status.FINISHED}.get(
            count, Status.UNFINISHED
        )
        for cut in (start, start + 3, start + 9, end - 1):
            assert read_bytes(whole[:cut]).report.status is expected


@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:5], "cut short"),
        (lambda data: b"\x89PNG\r\n\x1a\n" + data, "not a Monster Boo log"),
        (lambda data: data[:11] + b"\0\4" + data[13:], "newer format (4)"),
        (lambda data: data[:11] + b"\0\1" + data[13:], "not that of its protocol"),
        (lambda data: data.replace(b"\n", b"\r\n"), "text-mode"),
        (lambda data: data.replace(b"\r\n", b"\n"), "text-mode"),
        (lambda data: data.decode("latin-1").encode(), "text-mode"),
        (lambda data: data[:2000] + b"x" + data[2000:], "a checksum does not match, at byte 1,"),
    ],
)
def test_damage_is_named(mangle, cause):
    report = read_bytes(mangle(log_bytes(small().records))).report
    assert report.status is Status.CORRUPT and cause in report.problem


def test_what_is_no_log_at_all_is_named_at_once(tmp_path):
    assert "folder" in netcore.verify(tmp_path).problem
    assert "no such file" in netcore.verify(tmp_path / "gone").problem
    assert "not an ordinary file" in netcore.verify(os.devnull).problem
    for start, cause in (
        (b"", "not a Monster Boo log"),
        (framing.preamble(framing.LOG_MAGIC), "checksum"),
    ):
        with (tmp_path / "huge").open("wb") as file:
            file.write(start)
            file.truncate(4 << 30)
        assert cause in netcore.verify(tmp_path / "huge").problem
    (tmp_path / "huge").unlink()


def test_a_game_that_this_program_lacks_asks_for_an_upgrade(tmp_path):
    (tmp_path / "log").write_bytes(log_bytes(small().records))
    assert "upgrade" in netcore.verify(tmp_path / "log").problem


@pytest.mark.parametrize(
    ("people", "signers", "status"), [(2, 1, "finished"), (3, 1, "unfinished"), (4, 2, "finished")]
)
def test_a_game_is_finished_once_half_have_signed(people, signers, status):
    report = Solitaire(Terms("tiny"), people).finish(range(signers)).report()
    assert (report.status, report.winner is None) == (status, status == "unfinished")


def test_a_message_from_another_game_or_with_a_forged_signature_is_only_malformed():
    play = at_a_turn()
    honest = play.honest(0)
    foreign = small().table.steps[3].record[0]
    forged = [
        replace(honest, body=encode("nonsense")),
        replace(honest, seat=1),
        replace(honest, kind=MessageKind.DONE),
    ]
    for message in (foreign, replace(foreign, game_id=honest.game_id), *forged):
        with pytest.raises(Malformed):
            Message.read(play.signed.charter, plain(message.wire()))
        for tag in ("step", "evidence"):
            report = report_of([*play.records, [tag, [honest.wire(), message.wire()]]])
            assert report.status is Status.CORRUPT and blames_nobody(report)


def test_no_honest_message_or_pair_of_them_is_evidence():
    table = small().table
    messages = [message for step in table.steps for message in step.said.values()]
    for first in messages:
        assert table.admit(first) is AdmitResult.IGNORED
        assert table.accuse((first,)) is AdmitResult.IGNORED
        assert {table.accuse((first, second)) for second in messages} == {AdmitResult.IGNORED}
    report = report_of([*small().records, log.record_of("evidence", messages[:2])])
    assert report.status is Status.CORRUPT and blames_nobody(report)


def test_two_signatures_of_one_message_are_one_message():
    play = at_a_turn()
    honest = play.honest(0)
    play.table.admit(honest)
    assert play.table.admit(replace(honest, signature=bytes(64))) is AdmitResult.IGNORED


def test_a_move_and_a_vote_do_not_conflict():
    play = at_a_turn()
    messages = play.honest(0), *(play.sign(0, [round_, [1]], MessageKind.VOTE) for round_ in (0, 1))
    assert [play.table.admit(message) for message in messages] == [AdmitResult.TAKEN] * 3


def forked():
    """Two logs of one game, in which seat 0 told each a different move."""
    first, second = at_a_turn(), at_a_turn()
    second.rng.seed(99)
    return first.finish(), second.finish()


def test_splicing_two_logs_blames_nobody():
    first, second = forked()
    for other in (second, small()):
        for cut in (2, len(at_a_turn().records) + 1, len(other.records) - 1):
            spliced = [*first.records[:cut], *other.records[cut:]]
            if spliced != other.records:
                report = report_of(spliced)
                assert report.status is Status.CORRUPT and blames_nobody(report)


def test_honest_messages_on_two_sides_of_a_fork_are_not_evidence_but_the_fork_is():
    first, second = forked()
    fork = at_a_turn().table.step.number
    ours, theirs = (play.table.steps[fork + 1].move(1) for play in (first, second))
    assert first.table.admit(theirs) is AdmitResult.FOREIGN
    assert first.table.accuse((ours, theirs)) is AdmitResult.IGNORED
    cause = "Ada signed two different messages for one step"
    parted, shorter = (compare(first.table, each.table) for each in (second, at_a_turn()))
    assert not parted.agree and shorter.agree
    assert comparison_in_words(parted) == f"They part ways at step {fork}: {cause}."
    assert comparison_in_words(shorter) == f"They agree, but one stops at step {fork}."


def test_withholding_a_message_can_make_a_player_silent_but_never_a_cheat():
    play = at_a_turn()
    for voter in (1, 2):
        play.table.admit(play.sign(voter, Vote(0, frozenset({0})).body(), MessageKind.VOTE))
    play.step(*play.table.step.ballots())
    report = play.finish().report()
    assert (report.status, report.cheats) == (Status.FINISHED, ())
    assert [(r.name, r.reason, r.proven) for r in report.removed] == [("Ada", "silent", False)]

    removal = next(i for i, record in enumerate(play.records) if record[1][0][0] == "vote")
    play.records[removal][1].pop()
    assert play.report().status is Status.CORRUPT, "a removal needs everyone's vote"
