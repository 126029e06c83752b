"""A room in line mode: the lines that scripts read, asking twice, and another language."""

import re

import pytest

from netcore.formats.report import Status
from netcore.platform.log_files import load_replay
from tests.tui.plain.in_process import InProcess
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tui import locales
from tui.language import speaking
from tui.present.transcript import transcript

KEY = r"key [-0-9a-f]+"


@pytest.fixture
def programs(tmp_path):
    with made_up_language_installed(), InProcess(tmp_path) as started:
        yield started
    locales.choose(locales.ENGLISH)


def gather(programs, *names):
    host, invite = programs.host("boo", terminal=True)
    guests = []
    for name in names:
        guests.append(programs.monsterboo(name, f"join {invite}", terminal=True))
        host.expect(f"{name} is here")
        guests[-1].expect("Type help for the commands, or say and some words to chat.")
    return host, *guests


def test_who_numbers_those_who_are_here_and_gives_their_key_first(programs):
    host, ben, _cy = gather(programs, "Ben", "Cy")
    ben.type("leave")
    host.expect("Ben has gone")
    host.type("who")
    host.expect(
        rf"Number 1: Ada \(you, {KEY}, host, ready\)\.\n"
        rf"Number 2: Cy \({KEY}, new, let in by you.*\)\.\nNot here: Ben\.\n"
    )


def test_a_number_that_has_passed_to_someone_else_is_asked_about_afresh(programs):
    host, ben, cy = gather(programs, "Ben", "Cy")
    host.type("remove 2")
    host.expect("Send Ben away")
    ben.type("leave")
    host.expect("Ben has gone")
    host.type("remove 2")
    host.expect("Send Cy away")
    host.type("remove 2")
    assert cy.finish() == 1


def test_a_name_that_has_passed_to_someone_else_still_means_the_first(programs):
    host, ben, cy = gather(programs, "Ben", "Cy")
    host.type("remove Ben")
    host.expect("Send Ben away")
    for guest, name in ((ben, "Dot"), (cy, "Ben")):
        guest.type(f"name {name}")
        host.expect(f"is now called {name}")
    host.type("remove Ben")
    assert ben.finish() == 1
    cy.type("say still here")
    host.expect("Chat from Ben: still here")


def test_german_commands_take_capitals_and_either_spelling_of_an_umlaut(programs):
    host = programs.monsterboo("Ada", "--language de host --listen 127.0.0.1:0", terminal=True)
    first = host.expect(r"monsterboo join (\S+)")[1]
    host.type("WÖRTER", "/Wo\N{COMBINING DIAERESIS}rter")
    assert host.expect(r"monsterboo join (\S+)")[1] != first
    host.type("Bot SCHWER", "NAME {x}%s[b]", "Sag {name} 100%")
    host.expect(re.escape("{x}%s[b]: {name} 100%"))
    assert "Moth" in host.text


def test_a_room_is_first_named_in_its_founders_language(programs):
    host = programs.monsterboo("Al", f"--language {MADE_UP} host --listen 127.0.0.1:0")
    host.expect("⟦.*⟦Al'")


def test_nobody_is_called_du_in_a_german_transcript(programs):
    player = programs.monsterboo("Du", "play terrible --level easy")
    player.type(*[1] * 500)
    assert player.finish() == 0
    replay = load_replay(*programs.logs("Du"))
    assert replay.report.status is Status.FINISHED and "Du #1" not in "".join(transcript(replay))
    with speaking(locales.catalog("de")):
        told = "\n".join(transcript(replay))
    assert "Du #1" in told and not re.search(r"\bDu\b(?! #1)", told)
