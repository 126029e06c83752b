"""What Textual itself gets wrong. When one of these fails, the override that it names can go."""

import ctypes
import importlib.util
import sys
import threading
from unittest.mock import MagicMock, patch

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.widgets import Input, OptionList

from tui.app.terminal.reader import HeldKey, TerminalReader
from tui.app.widgets.picker import Picker

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from tests.tui.app.terminal import Terminal

LINE = "the start of a line that does not change"
STOCK = f"""
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from rich.segment import Segment

class Board(Widget):
    last = "ready"

    def render_line(self, y):
        return Strip([Segment({LINE!r} + self.last)]) if y == 0 else Strip.blank(80)

class Stock(App):
    def compose(self):
        yield Board()

    def on_key(self, event):
        hidden = "hush" + "hush"
        assert event.key != "x"
        (board := self.query_one(Board)).last = "moved"
        board.refresh(Region({len(LINE)}, 0, 5, 1))

Stock().run()
"""


def stock_events(text):
    return list(XTermParser().feed(text))


def our_events(text):
    return list(TerminalReader().feed(text))


def test_it_sets_unsafe_modes_resends_lines_and_shows_variables_in_a_crash(tmp_path):
    with Terminal(STOCK, tmp_path) as terminal:
        terminal.expect("ready")
        assert b"\x1b[>" in terminal.output and b"\x1b[?1003h" in terminal.output, "reader.safer"
        assert any(terminal.listen(0.2) == b"" for _ in range(50))
        start = len(terminal.output)
        terminal.type("m")
        terminal.expect("moved")
        assert LINE.encode() in terminal.output[start:], "internals.trimmed, and _display"
        terminal.type("x")
        terminal.finish()
    assert b"hushhush" in terminal.output, "the quiet error_console, and _handle_exception"


def test_a_latin_1_key_ends_it(tmp_path):
    with Terminal(STOCK, tmp_path) as terminal:
        terminal.expect("ready")
        terminal.send(b"\xe4 ")
        terminal.finish()
    assert b"UnicodeDecodeError" in terminal.output, "incoming.Decoder, and UnixDriver's thread"


@pytest.mark.parametrize("sequence", ["\x1b[9999999u", "\x1b[1:2;3:4u"])
def test_its_parser_raises_at_a_malformed_sequence(sequence):
    with pytest.raises(ValueError):
        stock_events(sequence)
    assert our_events(sequence) == [], "internals.parse_alone"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("\x1b]11;rgb:1a1a/2d2d/3b3b\x1b\\", ""),
        ("\x1b[?62;1;2;6;7;8;9;15;18;21;22;44;45;46c", ""),
        ("\x1b[32;;12371:12435:12395:12385:12399u", "こんにちは"),
    ],
    ids=["a terminal's colour", "its abilities", "an input method's text"],
)
def test_its_parser_types_a_long_sequence_out_as_keys(sent, meant):
    assert "1" in [key.character for key in stock_events(sent)], "incoming.Splitter"
    assert "".join(key.character for key in our_events(sent)) == meant


def test_its_parser_waits_for_ever_for_the_end_of_a_paste():
    parser = XTermParser()
    assert not list(parser.feed("\x1b[200~its end is lost"))
    with patch("textual._parser.get_time", lambda: float("inf")):
        assert not [*parser.tick(), *parser.feed("q"), *parser.tick()], "incoming.PASTE_WAIT"


def test_its_parser_believes_any_size():
    (resize,) = stock_events(forged := "\x1b[48;9999;9999;1;1t")
    assert resize.size == (9999, 9999), "reader._ACCEPTED"
    assert our_events(forged) == []


def test_its_parser_cannot_tell_a_held_key():
    assert {type(event) for event in stock_events("2" * 9)} == {events.Key}, "RepeatDetector"
    assert type(our_events("2" * 9)[-1]) is HeldKey


def test_its_reader_for_windows_stops_for_good_at_half_of_a_surrogate_pair():
    spec = importlib.util.find_spec("textual.drivers.win32")
    win32 = importlib.util.module_from_spec(spec)
    with (
        patch.dict(sys.modules, msvcrt=MagicMock()),
        patch.object(ctypes, "WinDLL", MagicMock(), create=True),
    ):
        spec.loader.exec_module(win32)
    closing, typed, keys = threading.Event(), ["\ud83d", "a"], []

    def read_console(_handle, records, _most, count):
        record, count._obj.value = records._obj[0], 1
        record.EventType = record.Event.KeyEvent.bKeyDown = 1
        record.Event.KeyEvent.uChar.UnicodeChar = typed.pop(0)
        if not typed:
            closing.set()

    win32.wait_for_handles, win32.KERNEL32.ReadConsoleInputW = lambda *_: 1, read_console
    win32.EventMonitor(None, MagicMock(), closing, keys.append).run()
    assert (typed, keys) == (["a"], []), "windows._Monitor"


class Stock(App):
    CSS = "OptionList > .option-list--option-highlighted { text-style: reverse !important; }"

    def __init__(self, widget):
        super().__init__()
        self.widget = widget

    def compose(self):
        yield self.widget


@pytest.mark.parametrize(("kind", "is_reversed"), [(OptionList, False), (Picker, True)])
async def test_its_list_has_no_cursor_in_reverse_video(kind, is_reversed):
    async with Stock(options := kind("one", "two")).run_test() as pilot:
        await pilot.pause()
        assert (options.has_focus, options.highlighted) == (True, 0)
        assert any(part.style.reverse for part in options.render_line(0)) == is_reversed


async def test_its_list_raises_at_paging_with_no_room():
    options = OptionList("one", "two")
    options.styles.height = options.styles.max_height = 0
    async with Stock(options).run_test():
        with pytest.raises(KeyError):
            options.action_page_down()  # Picker.check_action


async def test_its_input_keeps_only_the_first_line_of_a_paste():
    async with Stock(line := Input()).run_test() as pilot:
        line.post_message(events.Paste("one\ntwo"))
        await pilot.pause()
        assert line.value == "one", "TextInput.on_paste"
