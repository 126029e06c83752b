"""Any Python with this folder on its path takes the shortcuts. An SSH guest has its host's path."""

from tests.tui.shortcuts.cheap import shortcuts

_until_exit = shortcuts()
_until_exit.__enter__()
