"""Whole games between a terminal and browsers, each behind a router, through the real relay."""

from collections import Counter

import pytest

from tests.support.phones.player import play_together
from tests.support.processes import SHORT
from tests.support.site.online import (
    PATIENT,
    back_to_the_room,
    change_link,
    from_more,
    leave,
    one_fair_game,
    saved_logs,
    settle_in,
    start_a_game,
    type_invite,
    visit,
    words_in,
)

pytestmark = pytest.mark.timeout(600)


def until_sockets_are(count, tab):
    """Each endpoint has one: for a room, an invite, a call to a host, or a seat."""
    tab.wait_until(lambda: tab.open_sockets == count, f"{count} sockets, of {tab.open_sockets}")


def present(tab):
    return {member["name"] for member in tab.shown["members"] if member["here"]}


def test_a_terminal_hosts_each_game_for_two_browsers(town):
    bo, cy = town.device("bo"), town.device("cy")
    ada = town.terminal("Ada", "host", "--online", "--players", 3, *SHORT, *PATIENT)
    link = ada.event("invite")["site"]
    by_link, by_words = visit(bo, link), visit(cy)
    by_link.follow_the_link("Bo")
    type_invite(settle_in(by_words, "Cy"), words_in(link))
    play_together(tabs := [by_link, by_words])
    first = ada.result()["log"]
    for tab in tabs:
        leave(tab)
        until_sockets_are(0, tab)

    ada = town.terminal("Ada", "host", "terrible", "--online", "--players", 2, *PATIENT)
    link = ada.event("invite")["site"]
    type_invite(by_words, words_in(link), way="watch")
    by_words.wait_for("room")
    change_link(by_link, link)
    by_link.fill(way="play")
    by_link.answer("yes")
    play_together(tabs)
    second = ada.result()["log"]
    for tab in tabs:
        leave(tab)
        until_sockets_are(0, tab)

    logs = saved_logs(by_link, bo.folder, 2), saved_logs(by_words, cy.folder, 2)
    reports = [one_fair_game(town, *each) for each in zip((first, second), *logs, strict=True)]
    assert [each["game"] for each in reports] == ["boo", "terrible"]
    assert [len(each["players"]) for each in reports] == [3, 2]


def test_a_browser_hosts_each_game_and_its_room_is_there_on_a_later_visit(town):
    bo, cy = town.device("bo"), town.device("cy")
    host = settle_in(visit(bo), "Bo")
    link = host.host_a_room("boo", **{"option-length": "short"})
    ada, guest = town.terminal("Ada", "join", link), visit(cy, link)
    guest.follow_the_link("Cy")
    host.wait_until(lambda: present(host) == {"Ada", "Bo", "Cy"}, "the terminal")
    start_a_game(host, guest)
    play_together(tabs := [host, guest])
    first = ada.result()["log"]
    back_to_the_room(*tabs)
    until_sockets_are(2, host)

    from_more(host, "game")
    host.answer("terrible")
    host.fill(clock="0")
    guest.wait_until(lambda: "Terrible Monster" in guest.text, "the next game")
    ada = town.terminal("Ada", "join", link, "--watch")
    host.wait_until(lambda: "1 watching" in host.text, "the terminal")
    start_a_game(host, guest)
    play_together(tabs)
    second = ada.event("result")["log"]
    back_to_the_room(*tabs)
    until_sockets_are(2, host)

    bo.quit()
    cy.quit()
    tabs = host, guest = visit(bo), visit(cy)
    logs = []
    for tab, device in zip(tabs, (bo, cy), strict=True):
        tab.wait_for("menu")
        logs.append(saved_logs(tab, device.folder, 2))
        tab.tap("rooms")
        tab.wait_for("rooms")
        tab.tap("open")
    reports = [one_fair_game(town, *each) for each in zip((first, second), *logs, strict=True)]
    assert [each["game"] for each in reports] == ["boo", "terrible"]
    for tab in tabs:
        tab.wait_for("room")
        tab.wait_until(lambda tab=tab: present(tab) == {"Bo", "Cy"}, "the other")
        from_more(tab, "score")
        sections = {each["title"]: each["rows"] for each in tab.wait_for("score")["sections"]}
        figures = {row["name"]: row["figures"][:2] for row in sections["Tonight, 2 games"]}
        wins = Counter(report["winner"] for report in reports)
        assert figures == {"Ada": [1, wins["Ada"]], "Bo": [2, wins["Bo"]], "Cy": [2, wins["Cy"]]}


def test_two_browsers_finish_after_the_terminal_that_hosts_is_killed(town):
    devices = {"Bo": town.device("bo"), "Cy": town.device("cy")}
    ada = town.terminal("Ada", "host", "--online", "--players", 3, "--grace", 15, *SHORT)
    link = ada.event("invite")["site"]
    tabs = [visit(device, link) for device in devices.values()]
    for tab, name in zip(tabs, devices, strict=True):
        tab.fill(name=name, way="play")
        tab.answer("yes")
    play_together(tabs, lambda: tabs[0].wanted and len(tabs[0].shown["board"]["story"]) > 3)
    ada.kill()
    play_together(tabs)
    logs = []
    for tab, device in zip(tabs, devices.values(), strict=True):
        leave(tab)
        logs += saved_logs(tab, device.folder)
    one_fair_game(town, *logs, removed=["Ada"])
