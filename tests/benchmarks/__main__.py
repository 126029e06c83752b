"""python -m tests.benchmarks [protocol] [screens]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("protocol", "screens"):
    import_module(f"tests.benchmarks.{name}").run()
