"""What is typed or pasted is never cut in silence, and what is copied reaches the clipboard."""

import os
from types import SimpleNamespace

import pytest
from textual import events

from netcore.text import CHAT
from tests.tui.app.driver import (
    seated,
    see,
    text,
    until,
)
from tests.tui.app.tables import (
    said,
    start_game,
)
from tui.app import clipboard
from tui.app.application import MonsterBooApp
from tui.app.dialogs import FormDialog
from tui.app.widgets.text_input import FULL_TIME
from tui.present.names import NameForm

FULL = "The line is full"


pytestmark = pytest.mark.virtual_time


@pytest.mark.parametrize("place", ["room", "table"])
async def test_the_chat_line_holds_only_what_is_sent(home, evening, place):
    ada, moth = await (evening.gather("Moth") if place == "room" else start_game(evening, "Moth"))
    async with seated(home, ada) as pilot:
        await pilot.press("t")
        # The last is two characters once it is normalised.
        for pasted, typed, kept in [
            ("x" * 197 + "end!", "", "x" * 197 + "end"),
            ("x" * 199, "yz", "x" * 199 + "y"),
            ("山" * 150, "", "山" * 100),
            ("\u0958" * 99, "\u0958\u0958", "\u0915\u093c" * 99 + "\u0958"),
        ]:
            pilot.app.clear_notifications()
            await until(lambda: FULL not in text(pilot.app))
            pilot.app.post_message(events.Paste(pasted))
            for key in typed:
                pilot.app.post_message(events.Key(key, key))
            await see(pilot, FULL)
            if kept.isascii():
                await see(pilot, kept[-5:])
            assert pilot.app.draft == kept
            await pilot.press("enter")
            assert said(moth)[-1] == CHAT.whole(kept)
            await pilot.pause(FULL_TIME)


async def test_a_name_of_wide_letters_stops_where_it_would_be_cut(home):
    async with MonsterBooApp(home).run_test(notifications=True) as pilot:
        await pilot.app.push_screen(FormDialog(NameForm()))
        pilot.app.post_message(events.Paste("山" * 12))
        await see(pilot, FULL)
        assert pilot.app.screen.query_one("#name").value == "山" * 8


@pytest.mark.skipif(os.name != "posix", reason="its pbcopy is a shell script")
@pytest.mark.parametrize("where", ["at a Mac", "SSH guest", "logged in", "Linux", "pbcopy fails"])
def test_only_someone_at_a_mac_has_its_clipboard_set(tmp_path, monkeypatch, where):
    board, asked = tmp_path / "board", []
    script = "exit 1" if where == "pbcopy fails" else f'cat > "{board}"'
    (tmp_path / "pbcopy").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "pbcopy").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    if where == "logged in":
        monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 5000 192.0.2.7 22")
    system = SimpleNamespace(platform="linux" if where == "Linux" else "darwin")
    monkeypatch.setattr(clipboard, "sys", system)
    app = SimpleNamespace(guest="sam" * (where == "SSH guest"), copy_to_clipboard=asked.append)

    said = clipboard.copy(app, "Zoë won")
    assert asked == ["Zoë won"]
    if where == "at a Mac":
        assert (board.read_text("utf-8"), said) == ("Zoë won", "It is on your clipboard.")
    else:
        assert not board.exists() and "Fn in Terminal and Option in iTerm2" in said
