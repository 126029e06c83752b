"""Any Python with this folder on its path takes the shortcuts. An SSH guest has its host's path.

It also has the made-up language installed, as "xx".
"""

import gc
import sys
from contextlib import ExitStack
from pathlib import Path

if not sys.flags.safe_path:  # as Python is about to do, and a test may run an altered copy there
    sys.path.insert(0, str(Path.cwd()))

from tests.tui.shortcuts.patches import made_up_language_installed, shortcuts

gc.set_threshold(50_000)  # most of a short run is imports, which leave no garbage
_until_exit = ExitStack()
_until_exit.enter_context(shortcuts())
_until_exit.enter_context(made_up_language_installed())
