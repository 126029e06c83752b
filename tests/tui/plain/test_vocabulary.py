"""Line mode's commands in any language, and its pages."""

from gettext import NullTranslations

import pytest

from netcore.catalog import GAMES
from tests.tui.app.driver import Game
from tui.games.terrible.words import card_text
from tui.language import speaking
from tui.plain.prompts import for_board, rules_lines
from tui.plain.vocabulary import by_command, command_help, command_in
from tui.present.data import Action


class OwnCommands(NullTranslations):
    def pgettext(self, context, message):
        own = {"say": "Sag", "leave": "tschüß", "look": "who"}
        return own.get(message, message) if context == "command" else message


def test_a_command_begins_a_line_and_chat_without_its_say_is_none():
    assert command_in("/Say hello") == command_in("t hello") == "say"
    assert command_in("leave me alone") is command_in("start already!") is None
    assert not any(map(command_in, ("", "0", "1", "back")))


def test_a_command_is_translated_and_its_english_always_works():
    with speaking(OwnCommands()):
        assert command_in("sag hallo") == command_in("say hello") == "say"
        assert command_in("TSCHÜSS") == command_in("leave") == "leave"
        assert command_in("who") == "who"
        assert by_command(Action("leave", "")) == "Type tschüß"
        offered = Action("say", ""), Action("hint", "", refusal="No."), Action("card:1", "")
        assert command_help(offered, "help") == ["Sag WORDS: chat", "help: this list"]


@pytest.mark.parametrize("key", GAMES)
def test_the_rules_are_read_without_markup(key):
    text = "\n".join(rules_lines(key))
    assert "[H]" in text and "unofficial" in text
    assert not any(mark in text for mark in ("**", "#", "|", "`"))


def test_a_counter_is_asked_for_with_the_cards_text():
    game = Game("terrible", seed=3).play_until(lambda view: view.prompt.topic == "counter")
    shown = game.table().shown
    assert card_text(game.view().game.casting.kind) in for_board(shown, shown.board).question
