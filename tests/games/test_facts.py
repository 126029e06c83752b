"""The facts of a game are enough for another program to referee it."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster
from tests.games.referees import Boo2Referee, BooReferee, DuelReferee
from tests.games.tables import NAMES, BooTable, all_seeing, random_game

FLIPS = MonsterBoo.options["flip"].values


def facts_of(dealer):
    return json.loads(json.dumps([event.facts(all_seeing(dealer)) for event in dealer.history]))


@cache
def boo_games(rules):
    tables = [
        (2 + seed % 5, FLIPS[seed % 3], seed) for seed in range(45 if rules.version == 1 else 120)
    ]
    return [
        (facts_of(random_game(rules, seats, seed, {"flip": flip}, seed % 2 / 60)), seats, flip)
        for seats, flip, seed in tables
    ]


@cache
def duels():
    games = (random_game(TerribleMonster, 2, seed, removals=seed % 2 / 100) for seed in range(120))
    return [facts_of(game) for game in games]


@pytest.mark.parametrize(
    ("rules", "referee"), [(MonsterBoo, Boo2Referee), (MonsterBooVersion1, BooReferee)]
)
def test_a_referee_agrees_with_every_game_of_boo(rules, referee):
    for facts, seats, flip in boo_games(rules):
        referee(facts, seats, flip).judge()


def test_a_referee_agrees_with_every_duel():
    for facts in duels():
        DuelReferee(facts, 2).judge()


def test_the_referees_notice_any_missing_event():
    boo, seats, flip = boo_games(MonsterBoo)[0]
    for facts, judge in (
        (boo, lambda facts: Boo2Referee(facts, seats, flip).judge()),
        (duels()[0], lambda facts: DuelReferee(facts, 2).judge()),
    ):
        for gap, fact in enumerate(facts[:-1]):
            if fact["event"] not in ("throw", "break"):  # the next event tells as much
                with pytest.raises((AssertionError, ValueError)):
                    judge(facts[:gap] + facts[gap + 1 :])


def test_a_face_that_the_listener_does_not_know_is_null():
    table = BooTable("Red Blob / Fairy", "Red Troll")
    table.play("Red Blob")
    play, draw = (event.facts(table.view(1).voice(NAMES)) for event in table.history)
    assert (play["card"], play["bluff"], draw["cards"]) == (None, None, [None])


def test_the_manual_lists_every_event_with_its_keys():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "events.md").read_text(
        encoding="utf-8"
    )
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", page, re.MULTILINE)
    documented = {(kind, *re.findall(r"`(\w+)`", keys)) for kind, keys in rows}
    fairies = BooTable("Blue Bat, Fairy", "Red Troll")
    fairies.play("Blue Bat")
    fairies.shout(1)
    fairies.do("fairies", "Fairy")
    games = (
        [facts for facts, _, _ in boo_games(MonsterBoo) + boo_games(MonsterBooVersion1)]
        + duels()
        + [facts_of(fairies)]
    )
    assert {(fact["event"], *list(fact)[1:]) for facts in games for fact in facts} == documented
