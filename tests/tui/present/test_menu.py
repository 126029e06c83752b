"""The presenters of the menu, its forms, joining and the saved rooms."""

import json
from dataclasses import asdict
from unittest.mock import patch

import pytest

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.scenes import Format
from netcore.errors import Problem
from netcore.link.invite import read_invite
from netcore.platform.discovery import Listing
from netcore.platform.home import Home
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from netcore.text import TITLE
from tui import locales
from tui.games.listing import LISTED
from tui.language import say
from tui.present import spelling
from tui.present.join import JoinPresenter, WordsForm
from tui.present.menu import MenuFacts, MenuItem, MenuPresenter, OpenItem
from tui.present.menu_facts import menu_facts
from tui.present.names import NameForm, RenameForm
from tui.present.presenter import Close
from tui.present.saved_rooms import SavedRoomsPresenter
from tui.present.settings import SettingsForm
from tui.present.setup import HostForm, NextGameForm, PlayForm, which_game

BOO, DUEL = GAMES["boo"], GAMES["terrible"]
ODD = "{x}%s[b]"
SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
NEARBY = Listing("boo", ODD, 1, Address("127.0.0.1", 7400))


def settings_form(settings, changes):
    def change(**new):
        changes.append(new)

    return SettingsForm(settings, change, {"en": "English"}, locales.first_installed)


def ids(form):
    return [field.id for field in form.present().fields]


def test_every_presentation_is_plain_data_and_an_unknown_or_stale_action_says_why(tmp_path):
    joining = JoinPresenter(Settings().relays, "moth lem")
    joining.rooms = (NEARBY, NEARBY)
    for presenter in (
        *(MenuPresenter(), joining, WordsForm(NEARBY, False), SavedRoomsPresenter(Home(tmp_path))),
        *(PlayForm(BOO, Settings()), HostForm(BOO, Settings()), which_game("", [BOO])),
        *(NextGameForm(BOO, Terms(), None, Close), NameForm(ODD), settings_form(Settings(), [])),
    ):
        shown = presenter.present()
        assert json.loads(json.dumps(asdict(shown)))["actions"][0]["id"] == shown.actions[0].id
        with pytest.raises(Problem, match="cannot be done"):
            presenter.act(shown.step, "no such")
        with pytest.raises(Problem, match="Too late"):
            presenter.act("an old step", shown.actions[0].id)
        assert presenter.present() == shown


def test_the_games_that_are_listed_at_once_are_those_of_the_catalog(tmp_path):
    loaded = menu_facts(Home(tmp_path)).games
    assert [list(map(say, game)) for game in LISTED] == [list(map(say, game)) for game in loaded]


def test_the_menu_offers_to_resume_only_a_game_that_is_saved():
    menu = MenuPresenter()
    assert "resume" not in menu.present().entries
    with pytest.raises(Problem, match="No game is saved"):
        menu.act("", "resume")
    menu.facts = MenuFacts(resumable="A game.")
    assert menu.present().suggested == "resume" == menu.present().entries[len(GAMES)]
    assert menu.act("", "resume") == OpenItem(MenuItem.RESUME)


def test_what_few_people_need_is_under_more():
    for form, usual, more in (
        (PlayForm(BOO, Settings()), ["level", "bots", "pace", "option-length"], ["option-flip"]),
        (HostForm(BOO, Settings()), ["where", "clock", "option-length"], ["option-flip", "window"]),
    ):
        assert ids(form) == usual
        form.act("", "more")
        assert ids(form) == usual + more
    before = ids(form := settings_form(Settings(), []))
    form.act("", "more")
    assert ids(form)[len(before) :] == ["characters", "online_relays", "site", "relay", "listen"]


def test_a_game_against_bots_has_no_turn_clock_and_its_level_is_remembered():
    changes = []
    form = PlayForm(BOO, Settings(), lambda **new: changes.append(new))
    with patch.object(flows, "play", lambda *given: given):
        sequel = form.act("", "submit", {"level": "hard", "bots": "1", "option-length": "short"})
    terms = Terms("boo", {"flip": "boo", "length": "short"}, window=2.2, turn_clock=0)
    assert sequel == Close((terms, 1, "hard"))
    assert changes == [{"level": "hard", "pace": "normal"}]


@pytest.mark.parametrize("listen", [None, Address("127.0.0.1", 0)])
def test_a_room_is_online_only_if_that_is_chosen_and_the_settings_allow_it(listen):
    with patch.object(flows, "host", lambda _, how: how.online):
        assert HostForm(DUEL, Settings(listen=listen)).act("", "submit") == Close(False)
        chosen = HostForm(DUEL, Settings(listen=listen)).act("", "submit", {"where": "anywhere"})
    assert chosen == Close(listen is None)


@pytest.mark.parametrize(
    ("values", "series"),
    [({}, "first-to:6"), ({"series": "one"}, None), ({"series": "round-robin"}, "round-robin")],
)
def test_the_next_game_starts_from_the_last_even_if_no_form_would_offer_that(values, series):
    old = Terms("boo", {"flip": "never", "length": "full"}, 1.5, 45.0, 20.0)
    form = NextGameForm(BOO, old, Format.parse("first-to:6"), lambda *plan: Close(plan))
    assert form.act("", "submit", values) == Close((old, series and Format.parse(series)))


def test_a_setting_that_is_chosen_is_saved_at_once_and_a_typed_one_only_if_it_will_do():
    form = settings_form(Settings(name="Ada", language="en_GB"), changes := [])
    form.act("", "change", {"bell": "off", "language": "", "name": "Bea", "relay": "!"})
    assert changes == [{"language": None}, {"bell": False}]
    with pytest.raises(Problem, match="address"):
        form.act("", "submit")
    form.act("", "submit", {"relay": ""})
    assert changes[2:] == [{"name": "Bea"}]


def test_names_stay_text():
    assert NameForm(ODD).act("", "submit") == Close(ODD)
    assert ODD in NameForm(ODD).present().fields[0].note
    assert RenameForm("", "Old", TITLE, Close).act("", "submit", {"name": ODD}) == Close(ODD)
    assert RenameForm("", "Old", TITLE, Close).act("", "submit", {"name": " "}) is None
    with pytest.raises(Problem, match="too long"):
        NameForm().act("", "submit", {"name": "x" * 17})


def test_a_room_nearby_is_joined_by_its_words_until_it_has_gone():
    joining = JoinPresenter(Settings().relays, watch=True)
    joining.rooms = (NEARBY,)
    (id,) = joining.present().nearby
    assert joining.present().action(id).label == f"{ODD}: Monster Boo, 1 seat free"
    plan = joining.act("", id).act("", "submit", {"invite": "mist fang lant moth"}).result
    assert (plan.invite, plan.watch) == (
        read_invite("misty-fang-lantern-moth@127.0.0.1:7400"),
        True,
    )
    joining.rooms = ()
    with pytest.raises(Problem, match="cannot be done"):
        joining.act("", id)


@pytest.mark.parametrize(
    ("typed", "whole", "unknown_words"),
    [
        ("moth LEM", "moth LEMon", []),
        (f"Come on in: {SEVEN} Rob", f"Come on in: {SEVEN} Rob", []),
        ("moth ca", "moth ca", []),
        ("ca moth xy", "ca moth xy", ["ca", "xy"]),
        ("monsterboo join --watch mus", "monsterboo join --watch mushroom", []),
        ("owl-owl-owl-owl@att", "owl-owl-owl-owl@att", []),
        ("owl-owl-owl-owl@join.example.org", "owl-owl-owl-owl@join.example.org", []),
    ],
)
def test_only_the_words_of_an_invite_are_finished_or_pointed_at(typed, whole, unknown_words):
    assert spelling.completed(typed) == whole
    assert [word[0] for word in spelling.unknown_words(typed)] == unknown_words
