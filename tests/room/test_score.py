"""What logs add up to."""

from dataclasses import replace

import pytest

from netcore.record.report import Cheat, Participant, Removed, Report, Status
from netcore.room.score import MAX_VERDICTS, Score, Verdict

PLAYERS = tuple(Participant(name, f"key of {name}", False, 0) for name in ("Ada", "Ben", "Cy"))
WON = Report(Status.FINISHED, "boo", "ab" * 32, 1, PLAYERS, "Ada", 0)


def board(*reports):
    score = Score()
    for report in reports:
        score.add(Verdict.read(Verdict.of(report).wire()))
    return score.board()


def rows(*reports):
    return {row.name: (row.played, row.won, row.lost, row.silent) for row in board(*reports).rows}


def test_a_game_counts_once_however_many_logs_show_it():
    assert rows(WON, WON, replace(WON, steps=9)) == rows(WON)
    assert rows(WON) == {"Ada": (1, 1, 0, 0), "Ben": (1, 0, 1, 0), "Cy": (1, 0, 1, 0)}


def test_leaving_and_cheating_are_losses_and_silence_has_its_own_column():
    gone = (Removed("Ben", 1, True, "left", 5), Removed("Cy", 2, False, "silent", 7))
    assert rows(replace(WON, removed=gone)) == {**rows(WON), "Cy": (1, 0, 0, 1)}
    caught = replace(WON, status=Status.CHEATING, winner_seat=None, cheats=(Cheat("Cy", 2, 3, ""),))
    assert rows(caught) == {"Cy": (1, 0, 1, 0)}


def test_a_game_never_counts_against_a_seat_that_signed_no_move():
    assert "Cy" not in rows(replace(WON, never_moved=(2,)))
    assert rows(replace(WON, never_moved=(1, 2))) == {}


@pytest.mark.parametrize("order", [1, -1])
def test_what_a_loser_can_write_alone_changes_nobody_elses_score(order):
    cut_short = replace(WON, status=Status.UNFINISHED, winner_seat=None)
    voted = (Removed("Ada", 0, False, "silent", 2), Removed("Ben", 1, False, "silent", 2))
    alone = replace(cut_short, status=Status.ABANDONED, removed=voted)
    forked = replace(cut_short, status=Status.CHEATING, cheats=(Cheat("Cy", 2, 3, ""),))
    assert rows(*[WON, cut_short, alone, forked][::order]) == rows(WON)


@pytest.mark.parametrize(
    "other",
    [
        replace(WON, winner_seat=1),
        replace(WON, winner_seat=None),
        replace(WON, status=Status.CHEATING, winner_seat=None, cheats=(Cheat("Ada", 0, 3, ""),)),
    ],
)
def test_logs_that_conflict_make_a_game_disputed(other):
    assert (board(WON, other).rows, board(WON, other).disputed) == ((), 1)


def test_players_count_by_identity_unless_two_share_one():
    renamed = (replace(PLAYERS[0], name="Addy"), *PLAYERS[1:])
    assert rows(WON, replace(WON, game_id="cd" * 32, started=2, players=renamed))["Addy"][1] == 2
    twins = tuple(replace(player, fingerprint="one home") for player in PLAYERS)
    assert rows(replace(WON, players=twins)) == rows(WON)


def test_only_so_many_verdicts_on_one_game_are_kept():
    score = Score()
    for started in range(3 * MAX_VERDICTS):
        score.add(Verdict.of(replace(WON, started=started)))
    assert [len(known) for known in score.verdicts.values()] == [MAX_VERDICTS]
