"""python -m tests.benchmarks [protocol] [screens] [history] [review] [online] [rooms]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("protocol", "screens", "history", "review", "online", "rooms"):
    import_module(f"tests.benchmarks.{name}").run()
