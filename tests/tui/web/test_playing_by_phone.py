"""Whole games in real browsers, against a real host."""

import os

import pytest

from tests.support.phones.firefox import firefox
from tests.support.phones.house import why_no_firefox
from tests.support.phones.keyboard import ByShortcuts, ByTabs
from tests.support.phones.leaks import leaks, step_asked
from tests.support.phones.outcomes import assert_shows_the_winner, finished_game
from tests.support.phones.player import play_together

LENGTH = os.environ.get("PHONE_LENGTH", "short")  # `make soak` plays full games
PHONES = int(os.environ.get("PHONES", "2"))  # `make soak` fills the table
UNHURRIED = "--auto normal --turn-clock 0"
BOO = f"host boo {UNHURRIED} --boo-window 60 --option length={LENGTH}"
DUEL = f"host terrible {UNHURRIED}"
NAMES = ("Ben", "Cy", "Dot", "Eve", "Fay")[:PHONES]


def assert_no_leak(phone, name, events):
    found, counts = leaks(phone.received, events, name)
    assert found == []
    assert counts.keys() == {"face", "art", "text"}


def assert_planted_leaks_are_found(phone, name, events):
    """A card that it saw later on is slipped into the first question to it, in each form."""
    asked = next(at for at, each in enumerate(phone.received) if step_asked(each))
    arts = [
        (int(face), art)
        for message in phone.received[asked:]
        for screen in message.get("screens", ())
        for face, art in (screen["setting"] or {"cards": {}})["cards"].items()
    ]
    for how, planted in (
        ("face", [{"face": face} for face, _ in arts]),
        ("art", [{"sprite": art["sprite"], "ink": art["ink"]} for _, art in arts]),
        ("text", [f"Psst, {art['name']}!" for _, art in arts]),
    ):
        messages = list(phone.received)
        messages[asked] = messages[asked] | {"planted": planted}
        assert {each for _, each, _ in leaks(messages, events, name)[0]} == {how}


@pytest.mark.timeout(600)
def test_phones_and_a_terminal_play_monster_boo_and_none_is_sent_anothers_card(house):
    host = house.host(f"{BOO} --players {PHONES + 1}")
    phones = {name: house.phone(host.link, reduced_motion="reduce").join(name) for name in NAMES}
    play_together(list(phones.values()))
    report, events = finished_game(house, host)
    for name, phone in phones.items():
        assert_shows_the_winner(phone, name, report)
        assert_no_leak(phone, name, events)
    assert_planted_leaks_are_found(phones["Ben"], "Ben", events)
    assert leaks(phones["Cy"].received, events, "Ben")[0]  # as if the door had mixed them up


def test_a_phone_plays_a_duel_through_a_reload_and_is_sent_no_card_too_soon(house):
    host = house.host(f"{DUEL} --players 2")
    phone = house.phone(host.link).join("Ben")
    phone.play(until=lambda: phone.kind == "table" and phone.shown["board"]["turn"])
    phone.page.reload()
    phone.play()
    report, events = finished_game(house, host)
    assert_shows_the_winner(phone, "Ben", report)
    assert_no_leak(phone, "Ben", events)
    assert_planted_leaks_are_found(phone, "Ben", events)


@pytest.mark.parametrize(
    ("game", "hands"), [(BOO, ByTabs), (DUEL, ByShortcuts)], ids=["boo by Tab", "duel by keys"]
)
def test_a_whole_game_by_keyboard_alone(house, game, hands):
    host = house.host(f"{game} --players 2")
    typist = house.desktop(host.link, hands, reduced_motion="reduce").join("Ben")
    typist.play()
    assert_shows_the_winner(typist, "Ben", finished_game(house, host)[0])


def test_firefox_plays_monster_boo(house):
    if reason := why_no_firefox():
        pytest.skip(reason)
    host = house.host(f"{BOO} --players 2")
    with firefox(house.folder, host.link) as page:
        page.join("Ben").play()
        assert_shows_the_winner(page, "Ben", finished_game(house, host)[0])
