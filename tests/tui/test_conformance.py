"""Every game is played to its end through its presenter's actions, as JSON, and nothing else."""

import json
from collections import Counter
from dataclasses import asdict
from random import Random

import pytest

from netcore.catalog import GAMES
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.needs import Move
from netcore.games.open_dealer import OpenDealer
from tests.support.graveyard import Graveyard, registered
from tests.tui.app.driver import NAMES
from tests.tui.bare_table import BareTable, position_of

SEARCHED = 4  # questions on each topic, in one game, for which every move is looked for
MOST_TOUCHES = 500  # at random, for one move
PASSING = 0.8  # the share of races that are passed in, which keeps a game short
LONGEST_LIST = {"boo": 5}


class Unpresented(Graveyard):
    """A game for which nobody has written a word."""


def tables():
    for rules in (*GAMES.values(), Graveyard, Unpresented):
        fewest, most = rules.seat_counts[0], rules.seat_counts[-1]
        others = [{name: each} for name, o in rules.options.items() for each in o.values[1:]]
        quick = next(iter(rules.variants()), {})
        cases = [(fewest, {}), (most, quick), *((min(3, most), quick | each) for each in others)]
        for seed, (seats, options) in enumerate(cases):
            yield pytest.param(rules, seats, options, seed, id=f"{rules.__name__}-{seats}-{seed}")
    yield pytest.param(MonsterBooVersion1, 2, {}, 0, id="MonsterBooVersion1")


def meaning(move, view):
    """Return what tells moves apart. Two cards with one face are as good as each other."""
    return move.action, move.target, *sorted(view.faces[card] for card in move.cards)


def cards_in(board):
    yield from (card for zone in board["zones"] for card in zone["cards"])
    yield from filter(None, [board["turned"]])
    if board["before"]:
        yield from cards_in(board["before"])


class ByChoices:
    """Plays as line mode does, by the numbered choices."""

    @staticmethod
    def offered(shown):
        return shown["board"]["choices"]

    @staticmethod
    def reachable(table):
        """Go down every path of choices. A move ends one, and leads back to the first question."""
        paths, key = [()], table.game.game.key
        while paths:
            path, move = paths.pop(), None
            for id in ["again"] * table.present().offers("again") + list(path):
                move = table.act(table.shown.step, id)
            if move:
                yield move
                continue
            shown = table.present()
            labels = [shown.action(id).label for id in shown.board.choices]
            assert shown.board.question and 0 < len(set(labels)) == len(labels)
            assert len(labels) <= LONGEST_LIST.get(key, len(table.game.game.faces))
            paths += [(*path, id) for id in shown.board.choices]
        for move in table.game.view.moves():
            for number in table.game.numbers_for(move):
                made = table.act(table.shown.step, table.present().board.choices[number - 1])
            assert meaning(made, table.game.view) == meaning(move, table.game.view)


class ByTouch:
    """Plays as a phone does, by the cards, zones and buttons."""

    @staticmethod
    def offered(shown):
        board = shown["board"]
        things = (each for zone in board["zones"] for each in (zone, *zone["cards"]))
        ids = [*filter(None, (thing["action"] for thing in things)), *board["buttons"]]
        refusals = {action["id"]: action["refusal"] for action in shown["actions"]}
        return [id for id in ids if not refusals[id]]

    @classmethod
    def reachable(cls, table):
        for move in table.game.view.moves():
            made = None
            for id in table.game.actions_for(move):
                shown = table.as_json()
                assert made is None and id in cls.offered(shown)
                made = table.act(shown["step"], id)
            assert meaning(made, table.game.view) == meaning(move, table.game.view)
            yield made


def move_by(way, table, rng):
    view = table.game.view
    for _ in range(MOST_TOUCHES):
        shown = table.as_json()
        # A card that can be touched may be one that the player is to name, wherever it is.
        faces = {card["face"] for card in cards_in(shown["board"]) if not card["action"]}
        assert faces <= {None, *view.faces.values()}, "it shows a face that the seat has not seen"
        ids = way.offered(shown)
        if table.game.is_racing and rng.random() < PASSING:
            ids = [id for id in ids if id in ("pass", shown["board"]["choices"][0])]
        if move := table.act(shown["step"], rng.choice(ids)):
            assert isinstance(move, Move) and move in view.moves()
            return move
    raise AssertionError(f"nothing answers {view.prompt.topic}")


@pytest.mark.parametrize("way", [ByChoices, ByTouch])
@pytest.mark.parametrize(("rules", "seats", "options", "seed"), list(tables()))
def test_a_game_is_played_through_its_presenter_alone(rules, seats, options, seed, way):
    rng, names, searched = Random(seed), NAMES[:seats], Counter()
    dealer = OpenDealer(rules(seats, options), rng)
    with registered():
        tables = [BareTable(position_of(dealer.view(seat), names)) for seat in range(seats)]
    step = 0
    while need := dealer.settle():
        moves, step = {}, step + 1
        for seat in need.seats:
            table, view = tables[seat], dealer.view(seat)
            table.show(position_of(view, names, step))
            searched[need.topic] += 1
            if searched[need.topic] <= SEARCHED:
                reached, legal = list(way.reachable(table)), view.moves()
                assert set(reached) <= set(legal)
                assert {meaning(m, view) for m in reached} == {meaning(m, view) for m in legal}
            moves[seat] = move_by(way, table, rng)
        dealer.step(moves)
    tables[0].show(position_of(dealer.view(0), names))
    last = tables[0].as_json()
    assert dealer.game.outcome and not last["board"]["choices"]
    assert last == json.loads(json.dumps(asdict(tables[0].present())))


@pytest.mark.parametrize("key", GAMES)
def test_a_seat_is_shown_no_card_of_another_hand(key):
    dealer = OpenDealer(GAMES[key](2, {}), Random(1))
    dealer.settle()
    for seat in (0, 1, None):
        board = BareTable(position_of(dealer.view(seat), NAMES[:2])).as_json()["board"]
        others = [zone for zone in board["zones"] if zone["seat"] not in (seat, None)]
        hidden = [card for zone in others for card in zone["cards"]]
        assert hidden and all(card["face"] is None and not card["name"] for card in hidden)
