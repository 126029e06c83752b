"""The duel's presenter and board, with no app running."""

import pytest

from netcore.errors import Problem
from netcore.games.terrible import Kind
from tests.games.tables import NAMES, DuelTable
from tests.support.made_up_language import english
from tests.tui.app.driver import Game
from tests.tui.bare_table import BareTable, position_of
from tests.tui.duels import TOPICS, duel_asking, duel_where
from tui import locales
from tui.games.terrible.presenter import DuelPresenter
from tui.games.terrible.words import card_text, kinds_in

WIDE, NARROW, LARGE = (80, 22), (46, 20), (160, 42)


def at(table, names=NAMES[:2], **how):
    return BareTable(position_of(table.view(0), names), **how)


def test_it_says_why_a_card_cannot_be_played():
    table = at(DuelTable.of_16("Terrible Monster, Ward"))
    assert table.press("enter") is None and "Choose a card first." in str(table.drawn())
    assert (table.press("1"), table.press("enter"), table.press("1")) == (None, None, None)
    assert "cannot be played" in str(table.drawn())


def test_a_number_chooses_and_then_plays_and_a_new_question_forgets_the_choice():
    duel = DuelTable.of_16("Haste, Ward")
    table = at(duel)
    assert table.press("1") is None
    assert kinds_in(duel.game, table.press("1"), duel.faces) == [Kind.HASTE]
    table.press("2")
    table.show(position_of(duel.view(0), NAMES[:2], step=1))
    assert table.press("2") is None


def test_a_tap_that_chose_a_card_does_not_play_it_when_it_comes_again():
    table = at(DuelTable.of_16("Haste"))
    (card,) = table.shown.board.zone("hand:0").cards
    assert (table.touch(card.action), table.touch(card.action)) == (None, None)
    (chosen,) = table.shown.board.zone("hand:0").cards
    assert table.touch(chosen.action).action == "play"


def test_life_chips_and_hits_are_there_as_numbers():
    duel = DuelTable.of_16("Fireball", life=(4, 3), chips=(1, 0), monsters=("Cute Beast", ""))
    assert at(duel).shown.board.hit is None
    duel.play("Fireball")
    board = at(duel).shown.board
    assert board.zone("hand:1").tokens == (("life", "1 life", 1, 3), ("chips", "0 chips", 0, 0))
    assert board.zone("stock").tokens == (("chips", "5 chips", 5, 0),)
    assert board.hit == (1, 2, DuelPresenter.card_art(duel.game, Kind.FIREBALL), ())
    duel.history += duel.game._strike(duel.game.blow(0, Kind.CUTE_BEAST))
    assert at(duel).shown.board.hit.knockout


def test_discards_are_marked_by_number_or_space_and_must_be_so_many():
    duel = DuelTable.of_16("Deep Study, Ward")
    duel.play("Deep Study")
    table = at(duel)
    assert "Mark them. Press Enter to confirm." in str(table.drawn())
    table.press("1")
    assert table.press("enter") is None and "Mark 2 cards" in str(table.drawn())
    for key in ("down", "space", "3", "3"):
        table.press(key)
    assert len(table.press("enter").cards) == 2


def test_a_counter_shows_the_card_the_price_and_the_choice():
    table = duel_asking("counter").table()
    kind, picture = table.game.game.casting.kind, str(table.drawn())
    for words in (kind.printed, "C  Counter it (1 chip)", "Space  Let it through"):
        assert words in picture
    assert card_text(kind) in table.shown.board.question


def test_a_lethal_turn_start_is_announced():
    picture = str(duel_where(lambda view: view.game.fatal_blow(0)).table().drawn())
    assert "DANGER: Cute Beast beats you on your next turn" in picture  # off their Mirror Wall
    assert "DANGER" not in str(Game("terrible").table().drawn())


@pytest.mark.parametrize("size", [WIDE, NARROW, LARGE])
@pytest.mark.parametrize("topic", [*TOPICS, "throw", "counter", "break"])
def test_every_move_can_be_made_by_taps(topic, size):
    game = duel_asking(topic)

    def tap(table, words):
        canvas = table.drawn(size)
        rows = enumerate(map("".join, canvas.characters))
        found = ((line.rindex(words) + 1, y) for y, line in rows if words in line)
        *_earlier, place = ((x, y) for x, y in found if "bold" in canvas.inks[y][x])  # in no text
        return table.touch(canvas.key_at(*place))

    view = game.view()
    for move in view.moves():
        table = game.table()
        if not (kinds := kinds_in(view.game, move, view.faces)):
            assert tap(table, table.game.label_of(move)) == move
            continue
        for kind in kinds:
            assert tap(table, f" {kind.printed} ") is None
        assert tap(table, "Enter ") == move


def test_all_sixteen_cards_are_a_key_away_and_no_key_moves_while_they_show():
    table = Game("terrible").table()
    table.press("a")
    picture = " ".join(str(table.drawn()).split())
    assert all(kind.printed in picture and card_text(kind) in picture for kind in Kind)
    assert picture.count("Your hand") == 5
    assert table.press("r") is None and table.press("escape") is None
    assert table.press("r").action == "throw"


def test_a_narrow_list_gives_the_text_of_the_card_that_is_chosen():
    table = at(DuelTable.of_16("Ward", discard="Haste, Fireball"))
    table.press("d")
    assert [card.name for card in table.shown.board.zone("list").cards] == ["Fireball", "Haste"]
    table.press("a")
    assert "Choose a card to read it." in str(table.drawn(NARROW))
    table.press("up")
    assert card_text(Kind.WARD) in str(table.drawn(NARROW))


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_the_killing_blow_builds_up_and_then_stays(monkeypatch, size):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    duel = DuelTable.of_16("Ward", monsters=("", "Terrible Monster"))
    duel.history += duel.game._strike(duel.game.blow(1, Kind.CUTE_BEAST))
    table = at(duel, animated=True)
    duel.do("end")
    table.show(position_of(duel.view(0), NAMES[:2]))
    picture = str(table.drawn(size))
    assert "♥ ♥ ♥ ·" in picture and "wins" not in picture and table.view.in_suspense
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 60.0)
    canvas = table.drawn(size)
    assert all(w in str(canvas) for w in ("Terrible Monster finishes you!", "x_x", "Newt wins!"))
    assert not (canvas.moving or table.view.in_suspense)


def test_it_survives_json_and_a_name_stays_text():
    name = "{x}%s[b]"
    duel = DuelTable.of_16("Divination")
    duel.play("Divination")
    board = at(duel, ("Ada", name)).as_json()["board"]
    assert board["headline"]["text"] == f"Name a card to take from {name}'s hand."
    (options,) = (zone for zone in board["zones"] if zone["id"] == "options")
    assert [card["name"] for card in options["cards"]] == [kind.printed for kind in Kind]


def test_no_hidden_card_is_in_the_presentation():
    board = at(DuelTable.of_16("Ward", "Fireball")).shown.board
    assert {card.face for id in ("hand:1", "deck") for card in board.zone(id).cards} == {None}


def test_a_stale_or_unknown_action_does_nothing():
    table = at(DuelTable.of_16("Ward"))
    with pytest.raises(Problem, match="Too late"):
        table.act("an old step", "end")
    with pytest.raises(Problem, match="cannot be done"):
        table.act(table.shown.step, f"card:{Kind.FIREBALL.value}")


def test_a_habit_keeps_its_english_key(made_up_language):
    habits = Game("terrible").view().game.habits(0, 0, (), {})
    assert list(habits) == ["Cards that you counter", "Counters that you break"]
    assert all(DuelPresenter.habit_name(habit) != habit for habit in habits)
    assert DuelPresenter.habit_name("Of a later version") == "Of a later version"


@pytest.mark.usefixtures("made_up_language")
def test_longer_words_keep_the_life_and_as_many_card_texts_as_there_are_rows_for():
    table = at(DuelTable.of_16("Terrible Monster, Mirror Wall, Transform, Sabotage, Revive"))
    picture = english(str(table.drawn()))
    assert picture.count("♥♥♥♥ 4") == 2
    assert "Sends their damage" in picture and "swap places" in picture and "their hand" in picture


def test_in_german_both_lives_are_in_words():
    locales.choose("de")
    assert str(at(DuelTable.of_16("Ward")).drawn()).count("♥♥♥♥ 4 Leben") == 2
