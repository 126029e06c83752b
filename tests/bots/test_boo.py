"""How the Monster Boo bots play. The piles are headed by Red Bat, Gold Ghost and Teal Worm."""

from collections import Counter
from random import Random

import pytest

from netcore.bots.boo.memory import Memory
from netcore.bots.levels import LEVELS
from tests.games.tables import BooTable
from tests.support.bots import bot_for

JUNK = "Red Troll, Gold Troll, Lime Troll, Teal Troll, Blue Troll"
SQUIDS = "Red Squid, Gold Squid, Lime Squid, Teal Squid, Blue Squid"
BLOBS = "Red Blob, Gold Blob, Lime Blob, Teal Blob, Blue Blob"


def shares(table, level, seat=0, tries=200):
    """How often the bot takes each move: by its card and pile, or else by its action."""
    bot, view = bot_for("boo", level, Random(0)), table.view(seat)
    moves = [bot.choose(view) for _ in range(tries)]
    counts = Counter((table.text(m.cards), m.target) if m.cards else m.action for m in moves)
    return {move: count / tries for move, count in counts.items()}


def test_easy_lies_by_choice_15_times_in_100_and_saves_its_fairy():
    table = BooTable("Blue Bat, Red Worm, Fairy", JUNK)
    lies = [("Blue Bat", 1), ("Blue Bat", 2), ("Red Worm", 0), ("Red Worm", 1)]
    expected = {("Blue Bat", 0): 0.425, ("Red Worm", 2): 0.425} | dict.fromkeys(lies, 0.0375)
    assert shares(table, "easy", tries=6000) == pytest.approx(expected, abs=0.015)


def test_easy_shouts_once_in_ten():
    table = BooTable(SQUIDS, JUNK)
    table.play("Red Squid")
    assert shares(table, "easy", 1, tries=4000)["boo"] == pytest.approx(0.1, abs=0.015)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_shouts_at_a_last_card(level):
    table = BooTable("Fairy", JUNK)
    table.play("Fairy")
    assert shares(table, level, 1) == {"boo": 1}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_true_card_is_kept_for_last_and_then_played_true(level):
    assert {card for card, _ in shares(BooTable("Blue Bat, Red Blob", JUNK), level)} == {"Red Blob"}
    assert shares(BooTable("Blue Bat", JUNK), level) == {("Blue Bat", 0): 1}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_claim_that_cannot_be_true_is_challenged(level):
    table = BooTable(SQUIDS, "Gold Bat, Lime Bat, Teal Bat, Blue Bat, Pink Bat")
    table.game.reserves[1] = table.lay("Grey Bat" + ", Fairy" * 5, seat=1)
    table.play("Red Squid")
    assert shares(table, level, 1) == {"boo": 1}


def after_quiet_plays(count):
    """Seat 0 has just laid a card, after so many that nobody challenged."""
    table = BooTable(
        f"{SQUIDS} / {BLOBS}", f"{JUNK} / Red Spike, Gold Spike, Lime Spike, Teal Spike"
    )
    for at in range(count + 1):
        table.play(table.name(table.game.hands[at % 2][0]), at % 3)
        if at < count:
            table.shout()
    return table


def test_normal_grows_restless_when_nobody_shouts():
    early, late = (shares(after_quiet_plays(count), "normal", 1).get("boo", 0) for count in (2, 8))
    assert early < 0.15 and late > 0.3


def test_hard_suspects_a_card_on_the_smallest_pile():
    def lie(pile):
        table = after_quiet_plays(0)
        table.shout()
        table.play("Red Troll", pile)
        return Memory(table.view(0)).chance_of_lie(table.game.play)

    assert lie(1) > 1.5 * lie(0)


def test_hard_heads_a_pile_so_that_its_last_card_is_true_after_the_flip():
    table = BooTable("Blue Bat, Pink Blob, Pink Spike, Grey Blob", JUNK)
    table.play("Blue Bat")
    table.shout(1)
    assert {card for card, _ in shares(table, "hard")} == {"Pink Blob", "Pink Spike"}


def after_three_rounds(shouts):
    """Seat 0 has laid three Fairies, and seat 1 has shouted at each of them or at none."""
    table = BooTable(
        f"Fairy, Fairy, Fairy, Pink Blob, Grey Blob / {BLOBS}, {SQUIDS}",
        f"{JUNK} / Pink Troll, Grey Troll, Pink Squid, Grey Squid",
    )
    for _ in range(3):
        table.play("Fairy", 1)
        table.shout(*[1] * shouts)
        if shouts:
            table.step({0: table.view(0).moves()[0]})
            table.settle()
        table.play(table.name(table.game.hands[1][0]), 2)
        table.shout()
    return Memory(table.view(0))


def test_hard_learns_who_shouts():
    assert after_three_rounds(True).chance_of_shout(9) > 0.3
    assert after_three_rounds(False).chance_of_shout(9) < 0.07


@pytest.mark.parametrize(("gift", "suspicious"), [("Red Ghost", False), ("Pink Blob", True)])
def test_hard_remembers_the_card_that_it_gave_away(gift, suspicious):
    table = BooTable(
        "Grey Blob", f"{gift}, Blue Spike, Teal Spike, Lime Spike / {JUNK}", flip="never"
    )
    table.play("Grey Blob")
    table.shout(1)
    table.do("gift", gift)
    table.do("head", "Blue Spike")
    table.play("Red Bat", 1)
    lie = Memory(table.view(1)).chance_of_lie(table.game.play)
    assert lie > 0.95 if suspicious else lie < 0.2
