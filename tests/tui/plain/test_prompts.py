"""The numbered choices reach every legal move, and stay short enough to listen to."""

import random

import pytest

from netcore.catalog import GAMES
from netcore.games.needs import Choose, Move
from netcore.games.open_dealer import OpenDealer
from tui.games.boo.prompts import SHOUTS
from tui.games.catalog import prompts_for
from tui.games.prompts import PASSES
from tui.plain import scene_news
from tui.plain.vocabulary import command_in

NAMES = ("Ada", "Bob", "Cy")
LONGEST = {"boo": 5, "terrible": len(GAMES["terrible"].faces)}


def positions(key, seed):
    """Every view with a choice in it, over the start of a random game."""
    rng = random.Random(seed)
    dealer = OpenDealer(GAMES[key](3 if key == "boo" else 2, {}), rng)
    for _ in range(120):
        dealer.settle()
        if not isinstance(need := dealer.game.need, Choose):
            return
        views = [dealer.view(seat) for seat in need.seats]
        yield from views
        dealer.step({view.seat: rng.choice(view.moves()) for view in views})


def asked(view):
    return prompts_for(type(view.game)).for_move(view, view.voice(NAMES))


def walk(prompt):
    """Every prompt that can be reached from this one."""
    yield prompt
    for choice in prompt.choices:
        if not isinstance(choice.then, Move):
            yield from walk(choice.then())


def meaning(move, view):
    label = view.game.label(move, view.voice(NAMES))
    return tuple(sorted(label.replace(",", "").split()))


@pytest.mark.parametrize("key", GAMES)
def test_every_legal_move_can_be_reached_through_short_lists(key):
    split = 0
    for view in (view for seed in range(12) for view in positions(key, seed)):
        lists = list(walk(asked(view)))
        reached = [c.then for p in lists for c in p.choices if isinstance(c.then, Move)]
        assert set(reached) <= set(view.moves())
        assert {meaning(m, view) for m in reached} == {meaning(m, view) for m in view.moves()}
        for prompt in lists:
            labels = [choice.label for choice in prompt.choices]
            assert prompt.question and 0 < len(set(labels)) == len(labels) <= LONGEST[key]
        split += len(lists) > 1
    assert split


@pytest.mark.parametrize("key", GAMES)
def test_a_shout_answers_only_a_boo_window(key):
    for view in positions(key, 0):
        prompt = asked(view)
        for word in SHOUTS:
            choice = prompt.find(word.upper())
            assert (choice and choice.then) == (Move("boo") if view.prompt.topic == "boo" else None)


def test_no_answer_is_also_a_command():
    assert not any(map(command_in, (*SHOUTS, *PASSES, "0", "1", "back")))
    assert command_in("/Say hello") == command_in("t hello") == "say"
    assert command_in("leave me alone") is command_in("start already!") is None


@pytest.mark.parametrize("key", GAMES)
def test_the_rules_are_read_without_markup(key):
    text = "\n".join(scene_news.rules(key))
    assert "[H]" in text and "unofficial" in text
    assert not any(mark in text for mark in ("**", "#", "|", "`"))


def test_a_counter_is_asked_for_with_the_cards_text():
    view = next(view for view in positions("terrible", 0) if view.prompt.topic == "counter")
    assert view.game.casting.kind.text in asked(view).question
