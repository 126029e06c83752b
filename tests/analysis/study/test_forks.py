"""What a log says that a seat knew and chose, held against the game as it was played."""

from random import Random

import pytest

from netcore.analysis.review.analyst import likeness, options
from netcore.analysis.review.judge import Excuse
from netcore.analysis.study.card_keys import CardKeys
from netcore.analysis.study.forks import ForkFinder
from netcore.analysis.study.practice import Practice
from netcore.bots.base import RandomBot
from netcore.formats import log
from netcore.platform.log_files import read_log
from netcore.table.messages import MessageKind
from netcore.table.rounds import Intent
from tests.support.logs import bots_at, fixture, spoilt, written
from tests.support.tables import NAMES


def forks_in(path, seat):
    finder, found = ForkFinder(CardKeys(path), seat), []
    read_log(path, lambda table, _: found.append(finder.look(table)))
    return list(filter(None, found))


class Witness:
    """Notes what seat 0 is shown and does. It remembers nothing else of the table."""

    def __init__(self, bot):
        self.bot, self.seen = bot, []

    def choose(self, view):
        move = self.bot.choose(view)
        if view.seat == 0 and len(options(view)) > 1:
            self.seen.append((view, move))
        return move


@pytest.mark.parametrize("protocol", [1, 2])
@pytest.mark.parametrize(("key", "level"), [("boo", "hard"), ("terrible", "easy")])
def test_a_fork_has_the_view_of_its_time_and_no_hindsight(key, level, protocol, tmp_path, fast):
    play = bots_at(key, level=level, protocol=protocol)
    play.bot = witness = Witness(play.bot)
    forks = forks_in(written(tmp_path, play.finish()), 0)
    assert len(forks) == len(witness.seen) > 5
    for fork, (view, move) in zip(forks, witness.seen, strict=True):
        now = fork.view()
        assert (now.faces, now.history, now.prompt) == (view.faces, view.history, view.prompt)
        assert likeness(fork.move, now.faces) == likeness(move, view.faces)


def test_what_a_player_may_not_have_chosen_is_excused(tmp_path, fast):
    play = bots_at("boo", 3, level="easy")
    play.until(lambda t: t.play.round.prompt and t.play.round.prompt.seats == (0,))
    late = play.table.step.number
    speech = play.table.speech(0, Intent(play.view(0).moves()[0], timed_out=True), play.rng)
    play.notes[late, 0] = speech.note
    play.table.admit(play.sign(0, speech.body))
    forks = forks_in(written(tmp_path, play.finish()), 0)
    assert [fork.step for fork in forks if fork.excuse is Excuse.OUT_OF_TIME] == [late]
    windows = [fork for fork in forks if fork.move.action in ("pass", "boo")]
    for fork in windows:
        shouted = hasattr(fork.events_until(None)[0], "shouters")
        assert (fork.excuse is Excuse.CUT_SHORT) == (shouted and fork.move.action == "pass")
    assert {fork.excuse for fork in windows} == {None, Excuse.CUT_SHORT}


def test_the_keys_at_the_end_open_a_log_that_is_damaged_in_the_middle(tmp_path):
    whole = forks_in(fixture("v2/terrible"), 0)
    part = forks_in(spoilt(tmp_path, "v2/terrible", "flipped"), 0)
    assert 0 < len(part) < len(whole)
    assert [fork.move for fork in part] == [fork.move for fork in whole[: len(part)]]


def test_without_its_key_a_seat_is_seen_only_as_a_spectator_saw_it(tmp_path, fast):
    play = bots_at("terrible").finish(signers=[1])
    play.records.append(
        log.record_of("done", [play.sign(0, [(5).to_bytes(32, "little")], MessageKind.DONE)])
    )
    path = written(tmp_path, play)
    assert {(fork.seat, fork.move) for fork in forks_in(path, 0)} == {(None, None)}
    assert {fork.seat for fork in forks_in(path, 1)} == {1}


def test_under_protocol_1_only_what_follows_the_last_removal_opens():
    path = fixture("v1/removal")
    report = read_log(path).report
    forks = forks_in(path, report.winner_seat)
    opened = [fork.step > report.removed[-1].step for fork in forks]
    assert [fork.seat is not None for fork in forks] == opened
    assert set(opened) == {False, True}


@pytest.mark.parametrize("name", ["v2/terrible", "v1/terrible", "v2/removal", "v1/removal"])
def test_practice_keeps_what_was_known_deals_the_rest_afresh_and_plays_on(name):
    seat, rng = read_log(fixture(name)).report.winner_seat, Random(0)
    forks = [fork for fork in forks_in(fixture(name), seat) if fork.seat is not None]
    hidden = set()
    for fork in forks[:: max(len(forks) // 5, 1)]:
        for _ in range(2):
            practice = Practice(fork, NAMES[: len(fork.game.standing())], "normal", rng)
            view, then = practice.view(), fork.view()
            assert (view.faces, view.history, view.moves()) == (
                then.faces,
                then.history,
                then.moves(),
            )
            hidden.add((fork.step, *sorted(practice._dealer.faces.items())))
            for _ in range(40):
                if not view.game.outcome:
                    assert view.unseen().deal(rng)  # as a hint needs
                    practice.go_on(RandomBot(rng).choose(view) if view.prompt else None)
                    view = practice.view()
            assert len(view.history) > len(then.history)
        assert fork.view().game.standing() == then.game.standing()
    assert len(hidden) > len({step for step, *_ in hidden})
