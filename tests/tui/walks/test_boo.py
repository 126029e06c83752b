"""Every state of Monster Boo's board, and of the plain one, is translated and whole."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from netcore.client.scenes import DealStage, Presence
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.open_dealer import OpenDealer
from tests.games.tables import BooTable, random_game
from tests.games.test_boo_removal import MOMENTS, at, one_step
from tests.support import graveyard
from tests.support.made_up_language import is_cut
from tests.tui.bare_table import BareTable, position_of
from tests.tui.walks.checks import check_text, noting_cuts
from tui.games.catalog import presenter_for
from tui.present import titles

NAMES = tuple(letter * 16 for letter in "ЖЩЮФШЫ")  # as wide as a name can be, and no English


@pytest.fixture
def look(board_size):
    """Return a function that checks a table's picture, and in the made-up language its words."""
    (columns, rows), rows_for_chat = board_size, cycle((0, 0, 1))

    def check(table):
        with noting_cuts() as cuts:
            picture = str(table.drawn((columns, rows - 2 - next(rows_for_chat))))
        cuts = [cut for cut in cuts if not any(cut.strip("►") in name for name in NAMES)]
        assert not cuts and not is_cut(picture), f"{cuts}\n{picture}"
        board, squeezed = table.shown.board, "".join(picture.split())
        if not (board.count or table.view.board.objection):
            assert all(word in squeezed for word in board.headline.text.split()), picture
        if columns >= 80:
            labels = (f"{action.label} {action.refusal or ''}" for action in table.shown.actions)
            check_text("\n".join((picture, *board.description, board.question, *labels)))

    return check


def look_around(table, look):
    """Look at a table, with each thing that can be chosen or refused on it."""
    look(table)
    for key in "a1c":
        table.press(key)
        look(table)
    table.press("c")


@pytest.mark.parametrize(("seats", "seed"), [(2, 1), (6, 3)])
def test_a_game_from_a_seat_from_the_side_and_in_a_replay(look, seats, seed):
    rng, names, seen = Random(seed), NAMES[:seats], set()
    dealer = OpenDealer(MonsterBoo(seats, {"length": "short"}), rng)
    while True:
        game = dealer.game
        actor = getattr(game.need, "seats", (0,))[0]
        state = (game.phase, game.side, game.verdict and game.verdict.honest, game.plays > 12)
        if state not in seen:
            seen.add(state)
            for seat in (actor, (actor + 1) % seats, None):
                position = position_of(dealer.view(seat), names)
                look_around(BareTable(replace(position, progress=(DealStage.SHUFFLING, 0.5))), look)
            look(
                BareTable(
                    position_of(replace(dealer.view(None), faces=dealer.faces), names, live=False)
                )
            )
        if not game.need:
            break
        dealer.step(
            {s: rng.choice(dealer.view(s).moves()) for s in getattr(game.need, "seats", ())}
        )
    assert {phase for phase, *_ in seen} >= {Phase.SHUFFLE, Phase.GIFT, Phase.HEAD, Phase.OVER}


@pytest.mark.parametrize(("card", "phase"), MOMENTS)
def test_a_removal(look, card, phase):
    dealer = at(card, phase)
    dealer.remove([0])
    while True:
        look_around(BareTable(position_of(dealer.view(1), NAMES[: dealer.game.seats])), look)
        if dealer.game.phase is Phase.PLAY:
            break
        one_step(dealer, card)


@pytest.mark.parametrize("hand", ["Fairy, Fairy", "Fairy, Blue Bat"])
def test_fairies_when_a_pile_needs_a_monster(look, hand):
    dealer = BooTable("Red Blob, Gold Bat", f"Pink Blob, {hand}")
    dealer.play("Red Blob")
    dealer.shout(1)
    dealer.do("gift", "Pink Blob")
    dealer.settle()
    table = BareTable(position_of(dealer.view(1), NAMES[:2]))
    assert table.game.topic == "head"
    look(table)
    if "Bat" in hand:
        assert table.press("2") is None and table.press("enter") is None
        assert table.view.board.objection
        look(table)


def test_players_who_are_not_here(look):
    dealer = OpenDealer(MonsterBoo(6, {}), Random(0))
    dealer.settle()
    position = position_of(dealer.view(0), NAMES)
    changes = [{}, {"bot": True}, {"presence": Presence.AWAY, "waited_until": 91.0}]
    changes += [{"presence": each} for each in (Presence.AWAY, Presence.LEFT, Presence.REMOVED)]
    players = tuple(replace(p, **own) for p, own in zip(position.players, changes, strict=True))
    look(BareTable(replace(position, players=players)))


def test_the_plain_board(look):
    rng = Random(0)
    dealer = OpenDealer(graveyard.Graveyard(3, {}), rng)
    with graveyard.registered():
        while need := dealer.settle():
            table = BareTable(position_of(dealer.view(0), NAMES[:3]))
            for key in ("enter", "1", "enter"):
                look(table)
                table.press(key)
            dealer.step({seat: rng.choice(dealer.view(seat).moves()) for seat in need.seats})
        look(BareTable(position_of(dealer.view(0), NAMES[:3])))


@pytest.mark.usefixtures("made_up_language")
def test_the_words_that_are_on_no_board():
    words, said = presenter_for(MonsterBoo), [titles.title_of("boo", "short")]
    said += [titles.blurb_of(MonsterBoo), titles.credit_of(MonsterBoo), words.tip()]
    said += [words.chart_title(), words.standing_words(3), *(does for _, does in words.key_help())]
    for name in MonsterBoo.options:
        option = titles.option_words(MonsterBoo, name)
        said += [option.label, option.note, *option.values.values()]
    for seed in range(12):
        dealer = random_game(MonsterBoo, 6, seed, {"length": "short"}, removals=0.02)
        view, facts = dealer.view(0), (dealer.history, dealer.faces)
        said += [line.text for line in BareTable(position_of(view, NAMES)).game.story]
        said += words.count(view, view.voice(NAMES))
        said += map(words.column_title, MonsterBoo.tally(6, *facts).columns)
        said += [
            part for award in MonsterBoo.awards(6, *facts) for part in words.award_words(award)
        ]
        said += [words.habit_name(h) for seat in (0, 1) for h in MonsterBoo.habits(seat, 0, *facts)]
    check_text("\n".join(dict.fromkeys(said)))
