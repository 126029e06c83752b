"""The boards and the canvas under them, with no app running."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color

from netcore.catalog import GAMES
from netcore.games.boo import Phase
from netcore.games.needs import Move
from tests.games.tables import NAMES, BooTable, DuelTable
from tests.games.test_boo_removal import MOMENTS, at, one_step
from tests.support.tiny import edition
from tests.tui.app.driver import Game, keys_for
from tests.tui.bare_table import BareTable, position_of
from tui.app import appearance
from tui.drawing.canvas import MAX_MARKS, Canvas, KeyHint
from tui.drawing.faces import ink_of
from tui.games.boards import board_for
from tui.games.plain_board import PlainBoard
from tui.present.art import MONSTERS
from tui.present.data import Line, Notice, Tone
from tui.present.talk.table_talk import Bubble

KEYS = [*"123456789asdbcerp", "enter", "space", "left", "right", "up", "down", "escape"]
SIZES = [
    (80, 22),
    (100, 28),
    (120, 28),
    (160, 42),
    (250, 70),
    (46, 20),
    (60, 40),
    (75, 20),
    (30, 8),
]
WIDE_AND_NARROW = pytest.mark.parametrize("size", [(80, 22), (46, 20)], ids=str)


def test_every_game_has_a_board():
    editions = {edition(key, protocol) for key in GAMES for protocol in (1, 2)}
    assert PlainBoard not in map(board_for, editions)


@pytest.mark.parametrize(
    ("key", "seats", "seed"),
    [("boo", 2, 1), ("boo", 6, 2), *(("terrible", 2, seed) for seed in range(8))],
)
def test_random_keys_make_only_legal_moves_and_finish_the_game(key, seats, seed):
    game, rng = Game(key, seed, seats), Random(seed)
    table = game.table(animated=True)
    for _ in range(20_000):
        if game.view().game.outcome:
            break
        if move := table.press(rng.choice(KEYS)):
            assert move in game.view().moves()
            game.move(move)
            table.show(game.position())
            assert str(table.drawn(rng.choice(SIZES))).strip()
    assert game.view().game.outcome


@pytest.mark.parametrize(("card", "phase"), MOMENTS)
@pytest.mark.parametrize("gone", [[0], [1], [0, 1]], ids=str)
def test_the_board_and_line_mode_cope_with_a_removal_in_any_phase(card, phase, gone):
    dealer = at(card, phase)
    names = NAMES[: dealer.game.seats]
    tables = {seat: BareTable(position_of(dealer.view(seat), names)) for seat in (0, 1, 2, None)}
    dealer.remove(gone)
    while True:
        for seat, table in tables.items():
            table.show(position_of(view := dealer.view(seat), names, len(view.history)))
            headline, board = "A second deck replaces what", table.shown.board
            assert (headline in str(table.drawn())) == (view.game.phase is Phase.SECOND_DECK)
            assert board.description and bool(board.choices) == bool(view.prompt)
        if dealer.game.phase is Phase.PLAY:
            break
        one_step(dealer, card)


@pytest.mark.parametrize("key", GAMES)
def test_a_board_survives_every_step_from_every_side_and_in_ascii(key):
    game = Game(key, 4, GAMES[key].seat_counts[-1])
    dealer = type(game.dealer)(GAMES[key](len(game.names), {}), Random(4))
    tables = {seat: BareTable(position_of(dealer.view(seat), game.names)) for seat in (0, 1, None)}
    characters, rng = set(), Random(4)
    while need := dealer.game.need:
        choosing = getattr(need, "seats", ())
        dealer.step({seat: game.bot.choose(dealer.view(seat)) for seat in choosing})
        for seat, table in tables.items():
            table.show(position_of(dealer.view(seat), game.names, live=seat == 0))
            characters.update(str(table.drawn(rng.choice([(80, 22), (46, 20)]))))
    (plain,) = appearance.AsciiFilter().apply(
        [Segment("".join(characters - {"?"}))], Color(0, 0, 0)
    )
    assert plain.text.isascii()
    assert "?" not in plain.text


def test_no_two_monsters_look_alike():
    sprites = ["".join(sprite) for sprite in MONSTERS]
    for index, one in enumerate(sprites):
        for other in sprites[:index]:
            assert sum(a != b for a, b in zip(one, other, strict=True)) >= 15


def test_piles_say_whether_the_chosen_card_would_be_true():
    dealer = BooTable("Blue Bat, Pink Squid", "Red Troll")
    table = BareTable(position_of(dealer.view(0), NAMES[:2]))
    table.press("1")
    picture = str(table.drawn())
    assert "A true" in picture and picture.count(" bluff ") == 2 and "✓ A" in picture


def tap(table, size, words, notices=()):
    canvas = table.drawn(size, notices)
    y, row = [each for each in enumerate(map("".join, canvas.characters)) if words in each[1]][-1]
    return table.touch(canvas.key_at(row.index(words), y))


@WIDE_AND_NARROW
def test_a_card_is_laid_and_a_boo_shouted_by_tapping(size):
    dealer = BooTable("Blue Bat, Pink Squid", "Red Troll, Fairy")
    table = BareTable(position_of(dealer.view(0), NAMES[:2]))
    assert tap(table, size, "GHOST") is None
    assert "Choose a card first, then a pile." in str(table.drawn(size))
    assert tap(table, size, "SQUID") is None
    assert "Lay the Pink Squid on a pile." in str(table.drawn(size)), "the objection has gone"
    move = tap(table, size, "GHOST")
    assert (move.target, dealer.name(move.cards[0])) == (1, "Pink Squid")
    dealer.play("Pink Squid", 1)
    table = BareTable(position_of(dealer.view(1), NAMES[:2]))
    assert (tap(table, size, "BOO!"), tap(table, size, "pass")) == (Move("boo"), Move("pass"))


@WIDE_AND_NARROW
def test_long_names_can_still_be_told_apart(size):
    names = ("Ada", *(f"{'W' * 16} #{seat}" for seat in range(2, 7)))
    picture = str(BareTable(position_of(Game("boo", seats=6).view(), names)).drawn(size))
    assert all(f"… #{seat}" in picture for seat in range(2, 7))


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_latest_remark_and_the_rule_can_both_be_read_whoever_speaks(seats):
    table = Game("boo", seats=seats).table()
    for first, latest in product(range(1, seats), repeat=2):
        table.bubbles = {first: Bubble("an earlier one", None, 0)} if first != latest else {}
        table.bubbles[latest] = Bubble("Which was to be shown.", None, 0)
        picture = str(table.drawn())
        assert "“Which was to be shown.”" in picture and "Match the" in picture
        assert picture.count("“") == picture.count("”")


def test_long_chat_is_shortened_so_that_the_rule_stays_in_sight():
    table = Game("boo", seats=2).table()
    table.bubbles = {1: Bubble("and so on " * 20, None, 0)}
    assert "…”" in (picture := str(table.drawn())) and "Match the" in picture


def test_a_tap_that_misses_the_boo_button_by_a_row_still_shouts():
    table = Game("boo").play_until(lambda view: view.prompt.topic == "boo").table()
    canvas = table.drawn((46, 20))
    y, line = next(each for each in enumerate(str(canvas).splitlines()) if "BOO!" in each[1])
    assert {canvas.key_at(line.index("BOO!"), y + miss) for miss in (-1, 0, 1)} == {"boo"}


def test_the_story_makes_one_line_of_like_claims_and_colours_names_and_cards():
    dealer = BooTable("Blue Bat, Fairy", "Red Troll, Fairy", "Gold Troll, Fairy", "Red Blob, Fairy")
    table = BareTable(position_of(dealer.view(0), NAMES[:4]))
    for name in ("Blue Bat", "Red Troll", "Gold Troll", "Red Blob"):
        dealer.play(name)
        table.show(position_of(dealer.view(0), NAMES[:4]))
        dealer.shout(*[0] * (name == "Red Blob"))
    table.show(position_of(dealer.view(0), NAMES[:4]))
    canvas = table.drawn((160, 22))
    assert [line[120:] for line in str(canvas).splitlines()[1:4]] == [
        "├ Newt, Wisp and Toad say Bat.",
        "├ You boo Toad!",
        "├ Red Blob: a lie!",
    ]
    newt = table.shown.board.seats[1].avatar
    assert (canvas.inks[1][122], canvas.inks[3][122]) == (ink_of(newt), "red")
    you = f"bold {ink_of(table.shown.board.seats[0].avatar)}"
    assert canvas.inks[2][122] == you
    table.game.add_to_story(Line("Toad says Bat.", Tone.CHAT, "You"))
    assert not table.present().board.story[-1].mentions, "a spectator cannot pass for the reader"
    assert sum("lays a card" in line.text for line in table.game.story) == 3, "it is kept in full"


def test_chat_cannot_pose_as_an_event():
    table = Game("boo", seats=2).table()
    table.game.add_to_story(Line("hm hm hm hm hm Red Bat: a lie!", Tone.CHAT, "Moth"))
    canvas = table.drawn()
    y, row = next(each for each in enumerate(str(canvas).splitlines()) if "a lie!" in each[1])
    assert row[56] == "│" and set(canvas.inks[y][58 : len(row)]) == {"magic"}


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize(("size", "words"), [((80, 22), 40), ((80, 22), 80), ((46, 20), 40)])
def test_the_first_notice_is_whole_and_a_later_one_whole_or_absent(key, size, words):
    first = Notice("First", (Line(" ".join(f"w{n:03}" for n in range(words))),))
    second = Notice("Second", (Line("long " * 200),))
    table = Game(key, seats=2).play_until(lambda view: view.prompt.topic == "play").table()
    picture = str(table.drawn(size, [first, second]))
    assert all(word in picture for word in first.lines[0].text.split())
    assert "Second" not in picture and table.shown.board.headline.text[:20] in picture


def test_each_of_the_sixteen_cards_can_be_named_by_keys():
    dealer = DuelTable("Divination", "Ward")
    dealer.play("Divination")
    wanted = dealer.view(0).moves()
    assert len(wanted) == 16
    for move in wanted:
        table = BareTable(position_of(dealer.view(0), NAMES[:2]))
        assert [table.press(key) for key in keys_for(table.game, table.shown, move)][-1] == move


def test_wide_characters_line_up_even_when_cut_or_overwritten():
    for x in range(-3, 9):
        for over in range(8):
            canvas = Canvas(8, 1)
            canvas.write(x, 0, "山田e\u0308")
            canvas.write(over, 0, "本")
            assert sum(cell_len(text) for text, _ in canvas.runs(0)) == 8


def test_a_pasted_picture_is_as_if_drawn_there_even_across_an_edge():
    runs = [("ab", "good"), ("cd", "bad")]
    (picture := Canvas(4, 1)).write(0, 0, runs)
    for x, y in product(range(-6, 11), range(-1, 3)):
        pasted, drawn = Canvas(8, 2), Canvas(8, 2)
        pasted.paste(x, y, picture)
        drawn.write(x, y, runs)
        assert (pasted.characters, pasted.inks) == (drawn.characters, drawn.inks), (x, y)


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
    """Return seat 0's table, just as its Boo turns out to be right."""
    for seed in range(50):
        game = Game("boo", seed).play_until(lambda view: view.prompt.topic == "boo")
        game.dealer.game.flip = flip
        table = game.table(animated=True)
        game.move(Move("boo"))
        if game.view().prompt.topic == "gift":
            table.show(game.position())
            return game, table
    raise AssertionError("nobody lied")


@WIDE_AND_NARROW
def test_nothing_gives_a_verdict_away_before_the_card_turns(monkeypatch, size):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    game, table = shouting()
    state, notice = game.view().game, Notice("Over", (Line("Somebody has won."),))
    telling = (f"{state.count(state.verdict.wrong)} cards", "a lie!", "LIE!", "to give", "Next:")
    hints = [KeyHint("", "", id) for id in ("confirm", "help", "leave")]
    picture = str(table.drawn(size, [notice]))
    assert "You shout BOO!" in picture and table.view.safe_hints(hints) == hints[1:]
    assert not any(words in picture for words in (*telling, "Somebody"))
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 1.0)
    assert all(words in str(table.drawn(size)) for words in telling)
    assert "Somebody" in str(table.drawn(size, [notice])) and table.view.safe_hints(hints) == hints


def test_a_card_that_is_chosen_while_a_verdict_is_acted_out_shows_at_once(monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    dealer = BooTable("Blue Bat, Pink Squid, Lime Bat", "Red Troll, Fairy, Red Worm")
    dealer.play("Pink Squid")
    table = BareTable(replace(position_of(dealer.view(0), NAMES[:2]), ask=None), animated=True)
    dealer.shout(1)
    table.show(replace(table.game.position, view=dealer.view(0)))
    assert table.view.in_suspense and "┏" not in str(table.drawn())
    table.press("right")
    assert "┏" in str(table.drawn())


@pytest.mark.parametrize(("flip", "side"), [("boo", "colour"), ("never", "shape")])
def test_whoever_heads_a_pile_is_told_what_will_count(flip, side):
    game, _ = shouting(flip)
    game.move()
    picture = str(game.table().drawn())
    assert f"pile's Monster. Next, match the {side}." in picture
    assert f"atch the {side.upper()}" in picture, "and the banner agrees"


def test_a_replay_shows_open_hands_and_stamps_a_bluff():
    dealer = BooTable("Blue Bat, Pink Squid", "Red Troll, Fairy")
    dealer.play("Pink Squid")
    view = replace(dealer.view(None), faces=dealer.faces)
    picture = str(BareTable(position_of(view, NAMES[:2], live=False)).drawn())
    assert all(words in picture for words in ("BLUFF!", "Blue Bat", "Red Troll", "Fairy"))
