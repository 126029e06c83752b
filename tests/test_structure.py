"""Each of the lint's own checks finds the fault that it is for."""

import ast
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
        ("tui.games.boo.counting", "tui.games.boo.presenter", "", "circle"),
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


@pytest.fixture(scope="module")
def sources():
    return structure.read_sources()


@pytest.mark.parametrize(
    ("importer", "imported"),
    [
        ("netcore.link.link", "socket"),
        ("netcore.client.match", "netcore.platform.clock"),
        ("netcore.games.boo.rules", "threading"),  # several imports away
    ],
)
def test_an_import_that_leads_to_io_is_named(graph, sources, importer, imported):
    wrong = deepcopy(graph)
    wrong.add_import(importer=importer, imported=imported)
    faults = list(structure.reached_io(wrong, sources))
    assert any(f"{importer} -> {imported}" in fault for fault in faults)


@pytest.mark.parametrize(
    "line", ["open('x')", "asyncio.to_thread(x)", "from asyncio import to_thread"]
)
def test_io_that_needs_no_other_import_is_named(graph, sources, line):
    faults = list(structure.reached_io(graph, sources | {"netcore.codec": ast.parse(line)}))
    assert faults and all("netcore.codec uses" in fault for fault in faults)


@pytest.mark.parametrize("line", ["class Match: ...", "Match = tuple[int, int]"])
def test_a_type_that_is_defined_twice_is_named_unless_in_a_game(graph, sources, line):
    (fault,) = structure.types_defined_twice(
        graph, sources | {"tui.present.terms": ast.parse(line)}
    )
    assert "netcore.client.match and tui.present.terms" in fault
    in_a_game = sources | {"tui.games.boo.art": ast.parse(line)}
    assert not list(structure.types_defined_twice(graph, in_a_game))


def test_a_public_class_with_no_docstring_is_named():
    (fault,) = structure.undocumented_classes({"x": ast.parse("class A: ...\nclass _B: ...")})
    assert "x.A" in fault
