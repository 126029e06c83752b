"""Everything that needs no screen.

The names below are the public Python interface. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netcore.formats.report import Report, Status
    from netcore.platform.log_files import load_replay, verify

__all__ = ["Report", "Status", "load_replay", "verify"]


def __getattr__(name: str) -> object:
    """Load a public name on first use, so that the menu does not wait for the cryptography."""
    if name not in __all__:
        raise AttributeError(f"module 'netcore' has no attribute {name!r}")
    module = "formats.report" if name in ("Report", "Status") else "platform.log_files"
    return getattr(import_module(f"netcore.{module}"), name)
