"""Each of the lint's own checks finds the fault that it is for."""

from copy import deepcopy

import pytest

from tests import structure


@pytest.fixture(scope="module")
def graph():
    return structure.read_graph()


def test_late_and_typing_only_imports_are_seen(graph):
    assert graph.direct_import_exists(importer="tui.app.application", imported="tui.app.menu")
    assert graph.direct_import_exists(importer="tui.app.shell", imported="tui.lifecycle")


@pytest.mark.parametrize(
    ("importer", "imported", "line", "complaint"),
    [
        ("tui.games.boo.counting", "tui.games.boo.board", "", "circle"),
        ("netcore.games.boo.state", "netcore.games.boo", "", "circle"),
        ("tui.app.menu", "tui.games.boo.art", "", "no part of that game"),
        ("netcore.arena", "netcore.bots.boo.easy", "", "no part of that game"),
        ("tui.games.terrible.art", "netcore.games.boo", "", "no part of that game"),
        ("tui.app.appearance", "textual", "from textual._compositor import Compositor", "private"),
    ],
)
def test_a_wrong_import_is_named(graph, importer, imported, line, complaint):
    wrong = deepcopy(graph)
    wrong.add_import(importer=importer, imported=imported, line_number=1, line_contents=line or "x")
    checks = (structure.circles, structure.leaked_games, structure.private_textual)
    (fault,) = (fault for check in checks for fault in check(wrong))
    assert complaint in fault and importer in fault


def test_asyncio_is_noticed_even_when_a_library_brings_it():
    assert list(structure.loaded_asyncio(["tui.app.appearance"]))
