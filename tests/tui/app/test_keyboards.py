"""Whatever a terminal sends: other encodings, input methods, pastes, held keys and layouts."""

import asyncio
import os
from copy import copy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from netcore.address import Address
from netcore.client.flows import resumable
from netcore.link.invite import read_invite
from netcore.platform.home import Home
from netcore.text import CHAT
from tests.support import sessions
from tests.tui.app.driver import (
    seated,
    see,
    text,
    until,
)
from tests.tui.app.tables import (
    is_asked,
    last_play,
    play_until,
    said,
    with_bots,
    with_friends,
)
from tui.app.application import MonsterBooApp
from tui.app.presenter_screen import PresenterScreen
from tui.app.screens.join import JoinScreen
from tui.app.terminal import incoming, reader
from tui.app.terminal.incoming import Decoder, Pasted, Splitter
from tui.app.terminal.layouts import meant_by
from tui.app.terminal.repeats import RepeatDetector
from tui.present.data import Presentation
from tui.present.presenter import ActionList, Presenter

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from tests.tui.app.terminal import RICH, Terminal, session

DUEL = session("play(Terms('terrible', turn_clock=0), 1, 'easy')")
INVITE = "misty-fang-lantern-moth@127.0.0.1:9"
KITTY_HELLO = "\x1b[32;;12371:12435:12395:12385:12399u"
NOISE_ROUNDS = 20 if "NOISE_SEEDS" in os.environ else 8
SCRAPS = (
    *(b"\x1b", b"\x1b[", b"\x1b[<", b"\x1bO", b"\x1b[M", b"\x1b]", b"\x1b[200~", b"\x1b[201~"),
    *(b"\x1b[48;0;0;0;0t", b"\x1b[48;9999;9999;1;1t", b"\x1b[?2048;2$y", b"\x1b[9999999u"),
    *(b"\x1b[1:2;3:4u", b"\x1b[55296u", b"\x1b[;;55296u", b"\x1b[<0;999;999M", b"\x1b[<0;9;9m"),
    *(b"\x1b[<35;5;0M", b"\x1b[<65;9;9M", b"\x1b[A", b"\x1b[I", b"\x1b[O", b"\x1b[1;1R"),
    *(b";", b":", b"0", b"99999999999", b"u", b"~", b"M", b"\r", b"\xe9", b"\xf0\x9f", b"\0"),
)
noise = st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=4), max_size=30)


pytestmark = pytest.mark.virtual_time


def pieces(*chunks, encoding="utf-8"):
    """Return the pieces of chunks that come a moment apart, with silence after them."""
    decoder, splitter = Decoder(encoding), Splitter()
    timed = [*((chunk, at / 100) for at, chunk in enumerate(chunks)), (b"", 10), (b"", 20)]
    return [piece for data, at in timed for piece in splitter.split(decoder.decode(data, at), at)]


async def send(pilot, typed):
    """Send text to the app as the thread that reads the terminal would."""
    for event in reader.TerminalReader().feed(typed):
        pilot.app.post_message(event)
    await pilot.pause()


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"caf\xe9"], list("café")),
        ([b"\xe9t\xe9", b"\xc3", b"\xa9"], list("étéé")),
        ([KITTY_HELLO.encode()], list("こんにちは")),
        ([b"\x1b", b"[", b"Aa"], ["\x1b[A", "a"]),
        ([b"\x1b\x1b"], ["\x1b", "\x1b"]),
        ([b"\x1b[1;"], []),
        ([b"\x1b[200~a\r\x1b[Ab\x1b[20", b"1~c"], [Pasted("a\r\x1b[Ab"), "c"]),
        ([b"\x1b[200~its end is lost"], [Pasted("its end is lost")]),
    ],
)
def test_bytes_become_what_was_typed(chunks, expected):
    assert pieces(*chunks) == expected


def test_a_locale_of_another_encoding_is_believed():
    assert pieces("Аня".encode("koi8-r"), encoding="KOI8-R") == list("Аня")


def test_a_terminals_own_replies_are_never_keys():
    replies = "\x1b]11;rgb:1a1a/2d2d/3b3b\x1b\\\x1b[?62;1;2;6;7;8;9;15;18;21;22;44;45;46c\x1b[M a1"
    assert list(reader.TerminalReader().feed(replies + "\x1b[48;9999;9999;1;1t")) == []


@given(noise, st.sampled_from(["utf-8", "ascii", "euc-jp", "gbk", "latin-1", "no such"]))
def test_after_any_bytes_and_a_pause_a_key_is_a_key(chunks, encoding):
    decoder, splitter = Decoder(encoding), Splitter()
    for data, at in [*((chunk, 0) for chunk in chunks), (b"", 10), (b"", 20)]:
        for piece in splitter.split(decoder.decode(data, at), at):
            reader._events(piece)
    assert list(splitter.split(decoder.decode(b"b", 30), 30)) == ["b"]


def test_a_paste_has_a_limit():
    (pasted,) = pieces(b"\x1b[200~", *[b"x" * 4_096] * 20, b"\x1b[201~")
    assert len(pasted.text) == incoming.MAX_PASTE


@pytest.mark.parametrize("seed", range(int(os.environ.get("NOISE_SEEDS", 1))))
def test_no_bytes_end_the_running_app(tmp_path, seed):
    rng = Random(seed)
    game = session(f"play(Terms({('terrible', 'boo')[seed % 2]!r}, turn_clock=0), 1, 'easy')")
    with Terminal(game, tmp_path) as terminal:
        terminal.expect("scissors" if seed % 2 == 0 else "Match the")
        for _ in range(NOISE_ROUNDS):
            scraps = (rng.choice([rng.choice(SCRAPS), rng.randbytes(3)]) for _ in range(40))
            data = b"".join(scraps) + b"\x1b[201~"
            # Without the keys that are meant to end it: Ctrl+C, Ctrl+Q, and Q on any layout.
            terminal.send(data.translate(None, b"\x03\x11qQ\xd0\xd8"))
            terminal.listen(0.02)
        terminal.listen(incoming.SEQUENCE_WAIT + 0.2)
        assert terminal.process.poll() is None, terminal.output[-500:]
        terminal.type("\x1b[201~\x03")
        assert terminal.finish() == 0
    assert not (tmp_path / "crash.txt").exists()


def test_a_latin_1_key_is_a_key_a_fault_in_reading_is_noted_and_no_odd_mode_is_left(tmp_path):
    sabotage = (
        "import tui.app.terminal.reader as r\n"
        "r._events = lambda piece, read=r._events: 1 / 0 if piece == 'r' else read(piece)\n"
    )
    kitty = RICH | {"TERM": "xterm-kitty", "NO_COLOR": ""}
    with Terminal(sabotage + DUEL, tmp_path, kitty) as terminal:
        terminal.expect("scissors")
        terminal.send(b"\xe4")
        terminal.listen(incoming.BYTE_WAIT + 0.1)
        terminal.type("あ")
        terminal.expect("Latin")
        terminal.type("r")
        assert terminal.finish() == 1
    assert b"38;2;" in terminal.output, "an empty NO_COLOR means nothing"
    assert b"\x1b[>" not in terminal.output and b"\x1b[?1003h" not in terminal.output
    assert b"crash.txt" in terminal.output
    assert "ZeroDivisionError" in (tmp_path / "crash.txt").read_text()
    assert resumable(Home(tmp_path))


async def test_only_a_letter_of_another_script_brings_advice_and_an_actions_key_is_its_own(home):
    class Volume(Presenter):
        def build(self, actions):
            for key in ("minus", "6", "1", "ф"):
                actions.add(key, key, lambda key=key: pressed.append(key), key)
            return Presentation(title="Volume")

    class VolumeScreen(PresenterScreen):
        def body(self):
            return ()

    pressed = []
    async with MonsterBooApp(home).run_test(notifications=True) as pilot:
        await pilot.app.push_screen(VolumeScreen(Volume()))
        await send(pilot, "-+фäöüßÄẞ°´µ€")
        await until(lambda: pressed == ["minus", "1", "ф"])
        await pilot.pause(1)
        assert "Latin" not in text(pilot.app)
        await send(pilot, "あ")
        await see(pilot, "Latin")


async def test_a_paste_that_the_terminal_does_not_mark_keeps_its_lines_apart(home):
    async with MonsterBooApp(home).run_test() as pilot:
        joined = []
        await pilot.app.push_screen(JoinScreen(Address("127.0.0.1", 0), "", False), joined.append)
        for key in list(reader.TerminalReader().feed(f"\rHello all\r{INVITE}\r")):
            key.time = 100
            pilot.app.post_message(key)
        await until(lambda: joined)
        assert joined == [(read_invite(INVITE), f"Hello all {INVITE}", False)]


@pytest.mark.parametrize(
    ("gaps", "heeded"),
    [
        ([0.5] + [0.03] * 30, 2),
        ([0.25] + [0.09] * 30, 2),
        ([0] * 30, 2),
        ([0.66, 0.04, 0.04, 0.4, 0, 0, 0.3, 0, 0], 2),
        ([0.5, 0.03, 0.03, 0.8, 0.1], 4),
        ([0.1, 0.6, 0.1, 0.6, 0.1], 6),
        ([0.17] * 9, 10),
    ],
    ids=["held", "slowly", "at once", "on a slow line", "let go", "double taps", "hammered"],
)
def test_a_held_key_counts_twice_at_most(gaps, heeded):
    repeats, times = RepeatDetector(), [100 + sum(gaps[:n]) for n in range(len(gaps) + 1)]
    assert [repeats.is_held("2", at) for at in times].count(False) == heeded


def key_2_plays_a_card(app):
    """Try it, twice over, on a copy of the game's presenter."""
    session, game = app.lifecycle.session, getattr(app.screen.presenter, "game", None)
    session.rematch()  # if the duel is over
    if not (is_asked(session, "play") and game and game.position.ask == session.scene.ask):
        return False
    game.begin_question()
    app.screen.update()
    trial, moves = copy(game), []
    trial.play = moves.append
    for _ in range(2):
        trial.build(actions := ActionList())
        for action in actions.by_id.values():
            if "2" in action.keys and not action.refusal:
                actions.effects[action.id]()
    return moves


async def test_a_key_held_down_in_the_duel_plays_one_card(home, evening):
    ada = await with_bots(evening, "play", bots=1, terms=sessions.DUEL, pauses=False)

    async def moves_made_by(key, gaps):
        keyboard, moves = reader.TerminalReader(), 0
        for gap in gaps:
            ask = ada.scene.ask
            pilot.app.post_message(*keyboard.feed(key))
            await asyncio.sleep(gap)
            moves += ask is not None and ada.scene.ask != ask
        return moves

    async with seated(home, ada) as pilot:
        for key in ("2", "é"):
            for _ in range(50):  # until a hand comes in which that key could have played on
                await play_until([ada], lambda: key_2_plays_a_card(pilot.app))
                await pilot.pause(1)
                assert await moves_made_by(key, [0.5, *[0.03] * 8, 1]) == 1
                if is_asked(ada, "play") and await moves_made_by(key, [1, 1]):
                    break
            else:
                pytest.fail("no hand would do")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("&é\"'(-è_çà", "1234567890"),
        ("+ěščř", "12345"),
        ("фывиЙ", "asdbq"),
        ("ασδβ", "asdb"),
        ("שדגנ", "asdb"),
        ("شسيﻻ١٢؟", "asdb12?"),
        ("ㅁㄴㅇㅠ", "asdb"),
        ("ฟหกิ", "asdb"),
        ("１Ａ？", "1a?"),
    ],
)
def test_other_layouts_have_our_keys(typed, meant):
    assert "".join(map(meant_by, typed)) == meant


async def test_keys_are_translated_at_the_table_and_never_in_chat(home, evening):
    ada, moth = await with_friends(evening, "play", "Moth")
    async with seated(home, ada) as pilot:
        await send(pilot, "е")  # T
        await see(pilot, "Esc close")
        await send(pilot, f"&é ффф {KITTY_HELLO}\u3000می\u200cرم\r")
        await until(lambda: said(moth) == ["&é ффф こんにちは می\u200cرم"])
        await pilot.press("escape")
        await until(lambda: not pilot.app.is_typing)
        await send(pilot, "&ы")
        await until(lambda: is_asked(moth, "boo"))
        assert (last_play(moth).seat, last_play(moth).pile) == (0, 1)
        await send(pilot, "あ")
        await see(pilot, "Latin")


async def test_chat_keeps_every_pasted_line_that_fits(home, evening):
    ada, _ = await with_friends(evening, "play", "Moth")
    async with seated(home, ada) as pilot:
        await pilot.press("t")
        await send(pilot, "\x1b[200~\r\none\r\ntwo\x1b[2J\x1b[201~")
        await until(lambda: pilot.app.draft == "one two[2J")
        await send(pilot, f"\x1b[200~\n{'x' * 999}\x1b[201~")
        await until(lambda: pilot.app.draft == "one two[2J ".ljust(CHAT.cells, "x"))
        assert is_asked(ada, "play")


async def test_a_paste_with_a_slip_in_its_second_line_names_the_slip(home):
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.app.push_screen(JoinScreen(Address("127.0.0.1", 0), "", False))
        pilot.app.post_message(events.Paste(f"Hi!\n{INVITE.replace('lantern', 'lantren')}"))
        await see(pilot, "lantren")
        await pilot.press("enter")
        await see(pilot, "did you mean 'lantern'")
