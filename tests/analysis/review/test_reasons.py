"""Reasons and hints are true in their positions, and the checker would notice if they were not."""

import subprocess
import sys

import pytest

from netcore.analysis.review.terrible.analyst import DuelAnalyst
from tests.analysis.review.checker.reading import FALSE, UNKNOWN
from tests.analysis.review.reasons import CHECKERS, check, reason
from tests.analysis.review.reasons import label as label_of
from tests.games.tables import BooTable, DuelTable
from tests.support.processes import ROOT
from tests.tuning.games import analyst_of
from tui.games.boo.review import reasons as boo_reasons
from tui.games.terrible.review import effect_words


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(DuelAnalyst, "effort", 4)


@pytest.mark.parametrize(
    ("kind", "seeds"),
    [("boo", [0]), ("boo-short", [3]), ("boo-version1", [5]), ("duel", range(2))],
)
def test_every_legal_move_of_a_few_games_has_a_true_reason(kind, seeds):
    found = check(kind, seeds)
    assert found.faults == []
    assert found.reasons > 200


def test_the_checker_loads_nothing_of_the_review():
    program = (
        "import sys, tests.analysis.review.checker.boo, tests.analysis.review.checker.duel;"
        "sys.exit(any('.review' in name and not name.startswith('tests') for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, timeout=60)


def move_of(table, label):
    view = table.view(0)
    return next(move for move in view.moves() if label_of(view, move).startswith(label))


def fault_in(table, label, text):
    return CHECKERS[table.game.key].Position(table, 0).fault(text, move_of(table, label))


def no_deck():
    """The other side has drawn the whole deck."""
    mine = "Seek, Ward, Fireball, Deep Study"
    table = DuelTable.of_16(mine, monsters=("", "Mirror Wall"), chips=(1, 1))
    game = table.game
    game.turn = 1
    game._draw(len(game.deck))
    table.step()
    game.turn = 0
    game._ask_for_play()
    return table


def about_to_lose():
    mine = "Summons, Terrible Monster, Banish"
    return DuelTable.of_16(mine, monsters=("", "Cute Beast"), life=(1, 4))


def divining():
    table = DuelTable.of_16("Divination, Ward", "Fireball")
    table.play("Divination")
    return table


def claimed(hand):
    table = BooTable.of_54(hand, 4, 5, to_play=2)
    table.play(table.name(table.game.hands[2][0]), pile=2)
    return table


def two_decks():
    table = BooTable.of_54("Red Blob, Blue Squid", 4, 7, 6, to_play=2)
    table.remove([1])
    table.settle()
    table.play(table.name(table.game.hands[2][0]), pile=2)
    return table


def fairies():
    return claimed("Fairy, Fairy, Fairy")


def to_play():
    return BooTable.of_54("Blue Bat, Blue Squid, Pink Troll, Red Spike", 4, 5)


@pytest.mark.parametrize(
    ("position", "label", "words"),
    [
        (no_deck, "Play Seek", "Seek would do nothing, because the deck is empty."),
        (no_deck, "Play Fireball", "Fireball would bounce off their Mirror Wall and hit you."),
        (no_deck, "Play Deep Study", "Deep Study would find no card to draw."),
        (about_to_lose, "Play Summons", "Cute Beast would then take your last life."),
        (about_to_lose, "Play Banish", "That would stop Cute Beast from taking your last life."),
        (divining, "Name Fireball", "They may hold Fireball."),
        (divining, "Name Ward", "You know that they do not hold Ward."),
        (fairies, "Shout", "If it is a lie, a Boo rids you of 1 card."),
        (two_decks, "Let it pass", "in 10. If it is true, a Boo makes you pick up 2 cards."),
    ],
)
def test_what_the_position_changes_about_a_card_is_said(position, label, words):
    table = position()
    why = reason(analyst_of(table.view(0)), move_of(table, label))
    assert words in why
    assert fault_in(table, label, why) is None


@pytest.mark.parametrize(
    ("position", "label", "planted"),
    [
        (no_deck, "Play Seek", "Seek would give you the last card in the deck."),
        (no_deck, "Play Seek", "Seek would do nothing, because the discard pile is full."),
        (no_deck, "Play Seek", "Ward would bring you up to 2 chips."),
        (no_deck, "Play Seek", "They have no chip to counter Seek."),
        (no_deck, "Play Ward", "Ward would bring you up to 3 chips."),
        (no_deck, "Play Ward", "Ward would do nothing, because the deck is empty."),
        (no_deck, "Play Ward", "Play Seek."),
        (no_deck, "Play Fireball", "Fireball would leave them with 2 life."),
        (about_to_lose, "Play Summons", "Summons could put Mirror Wall in play on your side."),
        (
            about_to_lose,
            "Play Summons",
            "Summons could put Terrible Monster in play on your side. "
            "If nothing else changes, Terrible Monster would then take their last life.",
        ),
        (about_to_lose, "Play Banish", "Banish could discard their Mirror Wall."),
        (divining, "Name Ward", "They may hold Ward."),
        (fairies, "Shout", "If it is a lie, a Boo rids you of 2 cards."),
        (fairies, "Shout", "If it is a lie, a Boo lets you win the game."),
        (fairies, "Shout", "You know where 2 of the 7 Worms are."),
        (fairies, "Shout", "If nobody shouts Boo, Wisp wins with this last card."),
        (two_decks, "Shout", "You know where only 1 of the 7 Worms is."),
        (to_play, "Blue Bat on the Red", "The Blue Bat has the same colour as the Red Bat."),
        (to_play, "Blue Bat on the Red", "Whoever shouts Boo at it picks up 3 cards."),
        (to_play, "Blue Bat on the Red", "You keep a Fairy, so your last card can be true."),
        (to_play, "Red Spike on the Red", "No card in your hand is true on any pile."),
    ],
)
def test_a_planted_falsehood_is_caught(position, label, planted):
    how, sentence = fault_in(position(), label, planted)
    assert planted.endswith(sentence)
    assert how == (UNKNOWN if "full" in planted else FALSE)


def test_a_reason_that_is_true_only_by_an_unseen_card_is_caught():
    for card in ("Fireball", "Haste"):
        assert fault_in(divining(), f"Name {card}", f"You know that they hold {card}.")
    for verdict in ("a lie", "true"):
        peek = f"The cards that you have seen show that this is {verdict}."
        assert fault_in(fairies(), "Shout", peek)


@pytest.mark.parametrize("text", ["", "Seek fetches any card of the deck.", "Play Seek"])
def test_what_is_not_understood_does_not_pass(text):
    assert fault_in(no_deck(), "Play Seek", text) == (UNKNOWN, text)


def test_a_bug_planted_in_the_reasons_is_found_in_play(monkeypatch):
    monkeypatch.setattr(boo_reasons, "_pile", lambda game, play: 2)
    fireball = effect_words.fireball
    monkeypatch.setattr(
        effect_words, "fireball", lambda bounces, left, _: fireball(bounces, left, True)
    )
    for kind in ("boo-short", "duel"):
        assert FALSE in {how for how, *_ in check(kind, [0]).faults}
