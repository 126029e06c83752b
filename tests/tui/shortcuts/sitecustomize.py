"""Any Python with this folder on its path takes the shortcuts. An SSH guest has its host's path.

It also has the made-up language installed, as "xx".
"""

import gc
from contextlib import ExitStack

from tests.tui.shortcuts.patches import made_up_language_installed, shortcuts

gc.set_threshold(50_000)  # most of a short run is imports, which leave no garbage
_until_exit = ExitStack()
_until_exit.enter_context(shortcuts())
_until_exit.enter_context(made_up_language_installed())
