"""No board lets a name pass for the word by which it addresses the player."""

from tests.tui.app.driver import Game
from tui import locales
from tui.language import speaking
from tui.present.game import Position


def test_any_position_tells_du_from_the_reader_in_german_alone():
    view = Game("terrible").view()
    assert Position(view, ("Ada", "Du")).names == ("Ada", "Du")
    with speaking(locales.catalog("de")):
        assert Position(view, ("Ada", "Du")).names == ("Ada", "Du #2")
