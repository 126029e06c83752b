"""Stand-ins for the three native libraries that have no build for Pyodide.

Each has only what netcore, noise and spake2 use, and only passes calls on: to libsodium or iroh
compiled to WebAssembly, or to Python's own hashlib.
"""

import sys
from types import ModuleType

from website.libraries import cryptography, iroh, nacl


def install() -> None:
    """Make the stand-ins importable by the names of the real modules."""
    sys.modules["iroh"] = iroh
    for name, contents in (nacl.MODULES | cryptography.MODULES).items():
        vars(_package(name)).update(contents)


def _package(name: str) -> ModuleType:
    if name not in sys.modules:
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = []
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(_package(parent), own, sys.modules[name])
    return sys.modules[name]
