"""python -m tests.benchmarks [protocol] [screens] [online]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("protocol", "screens", "online"):
    import_module(f"tests.benchmarks.{name}").run()
