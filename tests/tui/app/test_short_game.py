"""Choosing a short game, and how the board shows one."""

from random import Random

import pytest

from netcore.games.boo import MonsterBoo
from netcore.games.open_dealer import OpenDealer
from netcore.table.terms import Terms
from tests.tui.app.driver import (
    NAMES,
    Game,
    click,
    see,
    showing,
    until,
)
from tests.tui.bare_table import BareTable, position_of
from tui.present.setup import NextGameForm

SHORT = {"length": "short"}


@pytest.mark.virtual_time
async def test_the_table_is_named_short_and_the_form_offers_it_for_terms_with_no_length(home):
    answers = []
    async with showing(home, Game("boo", options=SHORT).scene()) as pilot:
        await see(pilot, "Monster Boo (short)")
        form = NextGameForm(
            MonsterBoo, Terms("boo", {"flip": "never"}), None, lambda *both: answers.append(both)
        )
        pilot.app.screen.follow(form)
        await see(pilot, "[full] short")
        await click(pilot, "short")
        await pilot.press("enter")
        ((terms, _),) = await until(lambda: answers)
    assert terms.options == {"flip": "never", "length": "short"}


@pytest.mark.parametrize(("options", "is_said"), [(SHORT, True), ({}, False)])
def test_the_deal_and_the_count_tell_of_the_cards_set_aside(options, is_said):
    dealing = OpenDealer(MonsterBoo(5, options), Random(0)).view(0)
    canvas = BareTable(position_of(dealing, NAMES[:5])).drawn()
    assert ("A short game: 6 cards each" in str(canvas)) == is_said

    game = Game("boo", options=options)
    table = game.table()
    table.press("c")
    assert ("23 set aside, unseen" in str(table.drawn())) == is_said
    said_aloud = table.game.count(game.view(), game.view().voice(NAMES))
    assert ("Set aside, unseen: 23 cards." in said_aloud) == is_said
