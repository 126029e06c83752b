"""Monster Boo's presenter: the hand, the chosen card, and what it refuses."""

import pytest

from netcore.client.scenes import Ask
from netcore.errors import Problem
from netcore.games.boo.cards import FAIRY
from netcore.games.needs import Move
from tests.games.tables import NAMES, BooTable
from tests.tui.app.driver import Game
from tests.tui.bare_table import BareTable, position_of
from tui.games.boo.hand import Hand
from tui.games.boo.words import shout_words
from tui.plain.vocabulary import command_in
from tui.present.game import Position
from tui.present.move_questions import pass_words


def table_of(dealer, seat=0, names=NAMES[:2]):
    return BareTable(position_of(dealer.view(seat), names))


def test_cards_stay_in_place_and_a_new_one_fills_the_gap():
    hand = Hand()
    hand.hold([FAIRY, 30, 4, FAIRY, 11])
    assert hand.places == [4, 11, 30, FAIRY, FAIRY]
    hand.chosen = 3
    hand.spend()
    hand.hold([11, FAIRY, 4, 30])
    assert hand.places == [4, 11, 30, None, FAIRY]
    hand.hold([0, 30, 11, FAIRY, 4])
    assert hand.places == [4, 11, 30, 0, FAIRY]


def test_a_card_can_be_chosen_while_waiting_and_laid_with_one_more_key():
    game = Game("boo").play_until(lambda view: view.prompt.topic == "boo")
    table = game.table()
    assert table.press("3") is None
    face = table.game.hand.face
    while game.view().prompt.topic == "boo":
        game.move(Move("pass"))
        table.show(game.position())
    move = table.press("d")
    assert (move.action, move.target) == ("play", 2)
    assert [game.view().faces[card] for card in move.cards] == [face]


def test_a_last_card_is_chosen_already():
    dealer = BooTable("Red Blob", "Red Troll")
    assert table_of(dealer).press("a") == dealer.view(0).moves()[0]


def test_a_card_that_was_chosen_to_be_played_is_not_given_away_by_one_key():
    dealer = BooTable("Red Blob, Fairy", "Red Troll, Gold Troll, Fairy")
    dealer.play("Red Blob")
    table = table_of(dealer, 1)
    table.press("1")
    dealer.shout(1)
    table.show(position_of(dealer.view(1), NAMES[:2], 1))
    assert table.shown.action("confirm").refusal == "Choose a card first."
    assert table.press("1") is None and table.press("1").action == "gift"


def test_a_fairy_cannot_head_a_pile_unless_the_hand_has_nothing_else():
    dealer = BooTable("Blue Bat, Red Blob, Fairy", "Red Troll, Fairy")
    dealer.play("Blue Bat")
    dealer.shout(1)
    table = table_of(dealer)
    assert (table.press("2"), table.press("2"), table.press("enter")) == (None, None, None)
    assert table.shown.action("confirm").refusal == "A Fairy cannot head a pile. Choose a Monster."
    dealer = BooTable("Blue Bat, Fairy, Fairy", "Red Troll, Fairy")
    dealer.play("Blue Bat")
    dealer.shout(1)
    assert table_of(dealer).press("enter").action == "fairies"


@pytest.mark.parametrize(
    ("step", "id", "reason"),
    [
        ("7", "pile:0", "Too late"),
        ("0", "pile:9", "cannot be done"),
        ("0", "card:4", "cannot be done"),
        ("0", "boo", "nothing to shout Boo at"),
        ("0", "pile:0", "Choose a card first"),
    ],
)
def test_what_is_stale_or_unknown_does_nothing_and_says_why(step, id, reason):
    table = table_of(BooTable("Red Blob, Fairy", "Red Troll"))
    before = table.present()
    with pytest.raises(Problem, match=reason):
        table.act(step, id)
    assert table.present() == before


def test_a_shout_answers_only_a_boo_window():
    game, topics = Game("boo"), set()
    while game.view().prompt:
        table, topic = game.table(), game.view().prompt.topic
        for word in shout_words():
            move = table.touch(dict(table.shown.board.shortcuts)[word])
            assert move == (Move("boo") if topic == "boo" else None)
        topics.add(topic)
        game.move()
    assert {"boo", "play"} <= topics


def test_no_answer_is_also_a_command():
    assert not any(map(command_in, (*shout_words(), *pass_words(), "0", "1", "back")))


def test_a_race_says_how_long_is_left():
    dealer = BooTable("Red Blob, Fairy", "Red Troll")
    dealer.play("Red Blob")
    table = BareTable(Position(dealer.view(1), NAMES[:2], ask=Ask(0, 0.0, 4.0)))
    assert table.shown.board.time_left == ("3 seconds", 0.75)


def test_a_name_stays_text():
    name, dealer = "{x}%s[b]", BooTable("Red Blob, Fairy", "Red Troll, Fairy")
    dealer.play("Red Blob")
    table = table_of(dealer, 1, (name, "Ben"))
    board = table.as_json()["board"]
    assert board["headline"]["text"] == f"{name} says it is a Bat. Shout Boo?"
    assert board["story"][-1]["text"] == f"{name} says Bat." and name in str(table.drawn())
