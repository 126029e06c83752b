"""Everything that needs no screen.

The names below are the public Python interface. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netcore.formats.replay import load as load_replay
    from netcore.formats.report import Report, Status
    from netcore.formats.verify import verify

__all__ = ["Report", "Status", "load_replay", "verify"]

# Loaded on first use, so that the menu does not wait for the cryptography.
_SOURCES = {
    "Report": ("report", "Report"),
    "Status": ("report", "Status"),
    "load_replay": ("replay", "load"),
    "verify": ("verify", "verify"),
}


def __getattr__(name: str) -> object:
    if name not in _SOURCES:
        raise AttributeError(f"module 'netcore' has no attribute {name!r}")
    module, attribute = _SOURCES[name]
    return getattr(import_module(f"netcore.formats.{module}"), attribute)
