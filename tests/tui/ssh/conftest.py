import pytest

from tests.tui.plain.program import SHORTCUTS
from tests.tui.shortcuts.patches import shortcuts
from tests.tui.ssh.client import Clients


@pytest.fixture
def clients(tmp_path, monkeypatch):
    """Hosts and guests all take the shortcuts, whether the host is in this process or not."""
    monkeypatch.syspath_prepend(SHORTCUTS)
    with shortcuts(), Clients(tmp_path, shortcuts=True) as started:
        yield started
