"""Any Python with this folder on its path takes the shortcuts. An SSH guest has its host's path."""

import gc

from tests.tui.shortcuts.patches import shortcuts

gc.set_threshold(50_000)  # most of a short run is imports, which leave no garbage
_until_exit = shortcuts()
_until_exit.__enter__()
