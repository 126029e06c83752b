"""python -m tests.fuzz PARSER CORPUS [libFuzzer options]"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["netcore"]):
    from tests.fuzz.targets import TARGETS, seeds

target = TARGETS[sys.argv.pop(1)]
for number, seed in enumerate(seeds(target)):
    Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
atheris.Setup(sys.argv, target)
atheris.Fuzz()
