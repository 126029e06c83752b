"""The presenters of past games, the record, a replay and dates."""

import json
import time
from dataclasses import asdict
from pathlib import Path

import pytest

from netcore.analysis.study.career import Career
from netcore.analysis.study.past_game import PastGame, totals
from netcore.errors import Problem
from netcore.formats.report import Participant, Report, Status
from netcore.games.base import Frequency
from netcore.platform.log_files import load_replay
from tests.support.logs import bots_at, fixture, written
from tests.support.made_up_language import english
from tests.tui.walks.checks import check_text
from tui.present.dates import DateForm, date_in_words
from tui.present.history import HistoryPresenter
from tui.present.log_actions import ShowReplay, ShowReview
from tui.present.presenter import Inform
from tui.present.record import RecordPresenter, record_in_sentences
from tui.present.replay import ReplayPresenter
from tui.present.transcript import transcript

ODD = "{x}%s[b]"
HABITS = [{"Plays that are bluffs": Frequency(1, 4)}] * 2


def past(number, key="b"):
    players = (Participant("Ada", "a", False, 0), Participant(ODD, key * 8, False, 1))
    report = Report(Status.FINISHED, "boo", str(number), 0, players, winner_seat=number % 2)
    return PastGame(Path(f"{number}.boolog"), report, 0)


class ManyGames:
    def __init__(self):
        self.looked_up = set()

    def __len__(self):
        return 10_000

    def game(self, at):
        self.looked_up.add(at)
        return past(at)


def as_data(presenter):
    return json.loads(json.dumps(asdict(presenter.present())))


def do(presenter, id, **values):
    return presenter.act(presenter.present().step, id, values)


def replaying(loaded, **how):
    presenter = ReplayPresenter("a.boolog", lambda _replay: (), **how)
    assert presenter.show_whole(loaded) is None
    return presenter


@pytest.fixture(scope="module")
def duel():
    return load_replay(fixture("v2/terrible"))


def test_only_the_games_in_the_window_are_looked_up():
    history, games = HistoryPresenter(5), ManyGames()
    history.show(games)
    do(history, "oldest")
    do(history, "next")
    shown = as_data(history)
    assert games.looked_up == {*range(5), *range(9_995, 10_000)}
    assert shown["place"] == "10,000 of 10,000"
    assert shown["chosen"] == shown["rows"][-1]["at"] == 9_999
    do(history, "newer")
    assert [row.at for row in history.present().rows] == [*range(9_994, 9_999)]


def test_an_action_is_for_the_game_that_was_chosen_when_it_was_offered():
    history = HistoryPresenter(5)
    history.show(ManyGames())
    before = history.present().step
    assert do(history, "game:3") == ShowReplay("3.boolog")
    assert do(history, "review") == ShowReview("3.boolog")
    with pytest.raises(Problem, match="Too late"):
        history.act(before, "review")
    with pytest.raises(Problem, match="cannot be done"):
        do(history, "game:5")


def test_names_stay_text_and_namesakes_are_told_apart():
    games = [past(0), past(1), past(2, key="c")]
    history = HistoryPresenter()
    history.show(ManyGames(), totals(games))
    shown = history.present()
    assert f"with {ODD}, " in shown.rows[0].sentence
    assert f"{ODD} (bbbb)" in shown.friends[0].text and f"{ODD} (cccc)" in shown.friends[1].text
    career = Career([(game, HABITS) for game in games], {})
    record = as_data(RecordPresenter(career))
    assert record["results"][0]["figures"] == ["3", "2", "67%", "1", "1"]
    assert record_in_sentences(career)[3:5] == [
        f"{ODD} (cccc) against you, at Monster Boo:",
        "  Plays that are bluffs: 25% (1 of 4).",
    ]


def test_a_replay_is_plain_data_and_refuses_what_it_cannot_do(duel):
    replay = replaying(duel, guest=True)
    do(replay, "seek", to="999999")
    shown = as_data(replay)
    assert shown["at"] == len(shown["stops"]) - 1 and "big" in shown["stops"]
    for id, values, why in [
        ("seek", {"to": "far"}, "no such moment"),
        ("tick", {}, "cannot be done"),
        ("page", {}, "host's computer"),
    ]:
        with pytest.raises(Problem, match=why):
            do(replay, id, **values)
    assert as_data(replay) == shown


def test_a_replay_jumps_to_each_bluff_caught_or_not_and_to_no_true_card():
    loaded = load_replay(fixture("v3/boo"))
    events, replay, found = list(loaded.events()), replaying(loaded), []
    while (sequel := do(replay, "later_bluff")) is None:
        found.append(replay.present().at)
        assert any(": a bluff!" in line.text for line in replay.present().caption)
    caught = sum(event.get("honest") is False for event in events)
    assert 0 < caught < len(found) == sum(event.get("bluff") is True for event in events)
    assert sequel == Inform("No bluff is known after this moment.")
    assert replay.present().action_for("b").id == "later_bluff"
    do(replay, "earlier_bluff")
    assert replay.present().at == found[-2]


def test_a_replay_goes_straight_to_a_viewpoint_and_round_its_speeds(duel):
    replay = replaying(duel)
    assert not replay.present().action("later_bluff")
    do(replay, replay.present().viewpoints[2].action)
    assert (replay.present().title, replay.present().viewpoint) == (f"As {duel.names[1]}", 2)
    speeds = [do(replay, "speed") or replay.present().speed for _each in range(5)]
    assert speeds == ["2×", "4×", "8×", "0.5×", "1×"]


def test_no_card_of_a_replay_names_an_action(duel):
    replay = replaying(duel)
    for _viewpoint in replay.present().viewpoints:
        do(replay, "tenth:5")
        zones = replay.present().board.zones
        assert zones and not any(each.action for zone in zones for each in (zone, *zone.cards))
        do(replay, "view")


def test_a_replay_reviews_the_seat_that_it_shows(tmp_path, fast):
    replay = replaying(
        load_replay(written(tmp_path, bots_at("terrible", names=("Ada", ODD)).finish()))
    )
    assert do(replay, "review").seat is None
    do(replay, "view")
    do(replay, "view")
    assert (replay.present().title, do(replay, "review").seat) == (f"As {ODD}", 1)


def test_the_transcript_is_the_logs_own_in_the_players_language(duel, made_up_language):
    told = transcript(duel)
    check_text("\n".join(told), duel.names)
    assert list(map(english, told)) == list(duel.transcript())


def test_dates_take_their_words_from_the_catalog(made_up_language):
    when = time.mktime((2026, 3, 5, 14, 7, 0, 0, 0, -1))
    dates = [date_in_words(when, form) for form in DateForm]
    assert list(map(english, dates)) == ["5 March 2026", "Thu 5 Mar 2026", "2026-03-05 14:07"]
    check_text("\n".join(dates))
    assert date_in_words(None, DateForm.DAY) == ""
    assert date_in_words(2**63, DateForm.MINUTE) < "3000"
