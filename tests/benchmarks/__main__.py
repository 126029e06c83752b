"""python -m tests.benchmarks [protocol] [screens] [pace] [history] [review] [online] [rooms]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("protocol", "screens", "pace", "history", "review", "online", "rooms"):
    import_module(f"tests.benchmarks.{name}").run()
