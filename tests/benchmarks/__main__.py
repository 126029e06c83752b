"""python -m tests.benchmarks [NAME ...], with any of NAMES, or by default all."""

import sys
from importlib import import_module

NAMES = (
    "protocol",
    "screens",
    "pace",
    "history",
    "review",
    "online",
    "rooms",
    "newcomer",
    "phones",
    "site",
)

for name in sys.argv[1:] or NAMES:
    import_module(f"tests.benchmarks.{name}").run()
