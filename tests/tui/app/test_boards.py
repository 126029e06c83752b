"""The boards and the canvas under them, with no app running."""

from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color

from netcore.catalog import GAMES
from netcore.client.scenes import Ask
from netcore.games.boo import Phase
from netcore.games.boo.cards import FAIRY
from netcore.games.needs import Move
from netcore.games.terrible import Kind
from tests.games.tables import NAMES, BooTable
from tests.games.test_boo_removal import MOMENTS, at, one_step
from tests.support.tiny import edition
from tests.tui.app.driver import Game, drawn
from tui.app import appearance
from tui.drawing import monsters
from tui.drawing.canvas import MAX_MARKS, Canvas
from tui.games.board import Snapshot
from tui.games.boo.controls import Hand
from tui.games.catalog import board_for, prompts_for
from tui.games.plain_board import PlainBoard

KEYS = [*"123456789asdbcerp", "enter", "space", "left", "right", "up", "down", "escape"]
SIZES = [(80, 22), (100, 28), (120, 28), (160, 42), (250, 70), (30, 8)]


def test_every_game_has_a_board():
    editions = {edition(key, protocol) for key in GAMES for protocol in (1, 2)}
    assert PlainBoard not in map(board_for, editions)


@pytest.mark.parametrize(
    ("key", "seats", "seed"),
    [("boo", 2, 1), ("boo", 6, 2), *(("terrible", 2, seed) for seed in range(8))],
)
def test_random_keys_make_only_legal_moves_and_finish_the_game(key, seats, seed):
    game, rng = Game(key, seed, seats), Random(seed)
    board, told = game.board(), 0
    board.animated = True
    for _ in range(20_000):
        if game.view().game.outcome:
            break
        if move := board.press(rng.choice(KEYS)):
            assert move in game.view().moves()
            game.move(move)
            board.show(game.table(), game.view().history[told:])
            told = len(game.view().history)
            drawn(board, rng.choice(SIZES))
            assert all(lines for _, lines, _ in board.notes())
    assert game.view().game.outcome


@pytest.mark.parametrize(("card", "phase"), MOMENTS)
@pytest.mark.parametrize("gone", [[0], [1], [0, 1]], ids=str)
def test_the_board_and_line_mode_cope_with_a_removal_in_any_phase(card, phase, gone):
    table = at(card, phase)
    boards = {
        seat: board_for(GAMES["boo"])(Snapshot(table.view(seat), NAMES)) for seat in (0, 1, 2, None)
    }
    events = table.remove(gone)
    while True:
        for seat, board in boards.items():
            view = table.view(seat)
            board.show(
                Snapshot(view, NAMES, ask=Ask(0, 0.0, None) if view.prompt else None), events
            )
            board.skip_animations()
            picture = str(drawn(board))
            assert ("second deck" in picture) == (view.game.phase is Phase.SECOND_DECK)
            assert view.game.describe(view.voice(NAMES))
            assert (
                not view.prompt
                or prompts_for(GAMES["boo"]).for_move(view, view.voice(NAMES)).choices
            )
        if table.game.phase is Phase.PLAY:
            break
        events = one_step(table, card)


@pytest.mark.parametrize("key", GAMES)
def test_a_board_survives_every_step_from_every_side_and_in_ascii(key):
    game = Game(key, 4, GAMES[key].seat_counts[-1])
    dealer = type(game.dealer)(GAMES[key](len(game.names), {}), Random(4))
    boards = {
        seat: board_for(GAMES[key])(Snapshot(dealer.view(seat), game.names))
        for seat in (0, 1, None)
    }
    characters = set()
    while need := dealer.game.need:
        choosing = getattr(need, "seats", ())
        fresh = dealer.step({seat: game.bot.choose(dealer.view(seat)) for seat in choosing})
        for seat, board in boards.items():
            board.show(Snapshot(dealer.view(seat), game.names), fresh)
            characters.update(str(drawn(board)))
    (plain,) = appearance.AsciiFilter().apply(
        [Segment("".join(characters - {"?"}))], Color(0, 0, 0)
    )
    assert plain.text.isascii()
    assert "?" not in plain.text


def test_no_two_monsters_look_alike():
    sprites = ["".join(sprite) for sprite in monsters.SPRITES]
    for index, one in enumerate(sprites):
        for other in sprites[:index]:
            assert sum(a != b for a, b in zip(one, other, strict=True)) >= 15


def test_cards_stay_in_place_and_a_new_one_fills_the_gap():
    hand = Hand()
    hand.hold([FAIRY, 30, 4, FAIRY, 11])
    assert hand.places == [4, 11, 30, FAIRY, FAIRY]
    hand.chosen = 3
    hand.spend()
    hand.hold([11, FAIRY, 4, 30])
    assert hand.places == [4, 11, 30, None, FAIRY]
    hand.hold([0, 30, 11, FAIRY, 4])
    assert hand.places == [4, 11, 30, 0, FAIRY]


def test_a_card_can_be_chosen_while_waiting_and_laid_with_one_more_key():
    game = Game("boo").play_until(lambda view: view.prompt.topic == "boo")
    board = game.board()
    assert board.press("3") is None
    face = board.hand.face
    while game.view().prompt.topic == "boo":
        game.move(Move("pass"))
        board.show(game.table(), ())
    move = board.press("d")
    assert (move.action, move.target) == ("play", 2)
    assert [game.view().faces[card] for card in move.cards] == [face]


def test_a_last_card_is_chosen_already():
    game = BooTable("Red Blob", "Red Troll")
    board = board_for(GAMES["boo"])(Snapshot(game.view(0), ("Ada", "Ben")))
    board.show(Snapshot(game.view(0), ("Ada", "Ben"), ask=Ask(0, 0, None)), [])
    assert board.press("a") == game.view(0).moves()[0]


def test_piles_say_whether_the_chosen_card_would_be_true():
    def some_true(view):
        faces = (view.faces[card] for card in view.game.hands[0])
        return view.prompt.topic == "play" and any(len(view.game.true_piles(f)) == 1 for f in faces)

    board = Game("boo").play_until(some_true).board()
    place = next(n for n, f in enumerate(board.hand.places) if len(board.game.true_piles(f)) == 1)
    board.press(str(place + 1))
    picture = str(drawn(board))
    assert f"{'ASD'[board.game.true_piles(board.hand.face)[0]]} true" in picture
    assert picture.count(" bluff ") == 2


def duel_where(wanted):
    for seed in range(200):
        game = Game("terrible", seed)
        while game.view().prompt and not wanted(game.view()):
            game.move()
        if game.view().prompt:
            return game
    raise AssertionError("no duel came to that")


def test_the_duel_says_why_a_card_cannot_be_played():
    board = duel_where(
        lambda v: v.prompt.topic == "play" and Kind.TERRIBLE_MONSTER in v.game.hand(0, v.faces)
    ).board()
    number = str(board.options.index(Kind.TERRIBLE_MONSTER) + 1)
    assert (board.press(number), board.press("enter")) == (None, None)
    assert "cannot be played" in str(drawn(board))


def test_a_counter_shows_the_card_the_price_and_the_choice():
    board = duel_where(lambda view: view.prompt.topic == "counter").board()
    picture = str(drawn(board))
    for words in (board.game.casting.kind.printed, "C  counter: 1 chip", "Space  let it through"):
        assert words in picture


def test_a_lethal_turn_start_is_announced():
    picture = str(drawn(duel_where(lambda view: view.game.fatal_blow(0)).board()))
    assert "DANGER: Cute Beast ends you on your next turn" in picture  # off their Mirror Wall
    assert "DANGER" not in str(drawn(Game("terrible").board()))


@pytest.mark.parametrize(
    "topic",
    ["play", "discard", "summon", "revive", "banish", "salvage", "seek", "sabotage", "divine"],
)
def test_every_move_of_a_duel_can_be_made_by_mouse(topic):
    game = duel_where(lambda view: view.prompt.topic == topic and len(view.moves()) > 1)

    def click(board, words):
        canvas = drawn(board)
        rows = enumerate(map("".join, canvas.characters))
        y, line = [row for row in rows if words in row[1]][-1]
        return board.press(canvas.key_at(line.index(words), y))

    for move in game.view().moves():
        board = game.board()
        if button := next((h for h, own in board.buttons().items() if own == move), None):
            assert click(board, button.does) == move
            continue
        for kind in board.kinds_in(move):
            assert click(board, f"{kind.printed}  ") is None
        assert click(board, "Enter ") == move


def test_all_sixteen_cards_are_a_key_away():
    board = Game("terrible").board()
    board.press("a")
    picture = str(drawn(board))
    assert all(kind.printed in picture and kind.text in picture for kind in Kind)


def test_long_names_can_still_be_told_apart():
    game = Game("boo", seats=6)
    names = ("Ada", *(f"{'W' * 16} #{seat}" for seat in range(2, 7)))
    picture = str(drawn(board_for(GAMES["boo"])(replace(game.table(), names=names))))
    assert all(f"… #{seat}" in picture for seat in range(2, 7))


def test_wide_characters_line_up_even_when_cut_or_overwritten():
    for x in range(-3, 9):
        for over in range(8):
            canvas = Canvas(8, 1)
            canvas.write(x, 0, "山田e\u0308")
            canvas.write(over, 0, "本")
            assert sum(cell_len(text) for text, _ in canvas.runs(0)) == 8


def test_nothing_but_printable_text_reaches_a_canvas():
    canvas = Canvas(20, 1)
    canvas.write(0, 0, "a\x1b[2J\u202eb\n\u2028" + "\u0301" * 50)
    assert str(canvas) == "a[2Jb" + "\u0301" * MAX_MARKS


@pytest.mark.parametrize(
    ("environment", "plain"),
    [
        ({"LANG": "C"}, True),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "POSIX"}, True),
        ({"LANG": "de_DE.ISO-8859-1"}, True),
        ({"LANG": "C", "LC_ALL": "en_GB.utf8"}, False),
        ({}, False),
    ],
)
def test_the_locale_decides_between_ascii_and_unicode(monkeypatch, environment, plain):
    for variable in ("LANG", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(variable, raising=False)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert appearance.lacks_unicode() is plain


def shouting(flip="boo"):
    """Return seat 0's board, just as its Boo turns out to be right."""
    for seed in range(50):
        game = Game("boo", seed).play_until(lambda view: view.prompt.topic == "boo")
        game.dealer.game.flip = flip
        board, told = game.board(), len(game.view().history)
        game.move(Move("boo"))
        if game.view().prompt.topic == "gift":
            board.animated = True
            board.show(game.table(), game.view().history[told:])
            return game, board
    raise AssertionError("nobody lied")


def test_no_count_gives_a_verdict_away_before_the_card_turns(monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    _, board = shouting()
    after = f"{board.game.count(board.game.verdict.wrong)} cards"
    assert after not in str(drawn(board))
    board.skip_animations()
    assert after in str(drawn(board))


@pytest.mark.parametrize(("flip", "side"), [("boo", "colour"), ("never", "shape")])
def test_whoever_heads_a_pile_is_told_what_will_count(flip, side):
    game, _ = shouting(flip)
    game.move()
    assert f"pile's Monster. Next, match the {side}." in str(drawn(game.board()))
