"""Putting text on the player's clipboard."""

import os
import subprocess
import sys
from contextlib import suppress

from tui.app.shell import Shell
from tui.language import _

PBCOPY_TIME = 2.0  # seconds


def copy(app: Shell, text: str) -> str:
    """Copy the text, and return a sentence that tells the player whether that surely worked.

    Textual asks the terminal to copy, which macOS Terminal ignores, as does iTerm2 by default. So
    if the player is sitting at a Mac, pbcopy is run as well.
    """
    app.copy_to_clipboard(text)
    if sys.platform == "darwin" and not (app.guest or "SSH_CONNECTION" in os.environ):
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                ["pbcopy"],
                input=text.encode(errors="replace"),
                env=os.environ | {"LC_ALL": "en_US.UTF-8"},  # pbcopy decodes by the locale
                capture_output=True,
                timeout=PBCOPY_TIME,
                check=True,
            )
            return _("It is on your clipboard.")
    return _(
        "It is on your clipboard, if your terminal allows that. If not, select it while you hold "
        "Shift, or on a Mac, Fn in Terminal and Option in iTerm2."
    )
