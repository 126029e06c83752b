"""Whether two logs of one game agree."""

from itertools import product
from typing import NamedTuple

from netcore.phrases import Phrase
from netcore.table.evidence import conflict
from netcore.table.table import Table


class Comparison(NamedTuple):
    """How two logs of one game stand to each other."""

    agree: bool
    step: int | None = None  # where they part ways, or where the shorter one stops
    culprit: tuple[str, Phrase] | None = None  # who is proven to have caused that, and by what


def compare(first: Table, second: Table) -> Comparison:
    for number, (ours, theirs) in enumerate(zip(first.steps, second.steps, strict=False)):
        if ours.previous == theirs.previous:
            continue
        pairs = product(*([*t.steps[number - 1].record, *t.step.dones()] for t in (first, second)))
        charge = next(filter(None, (conflict(first.charter, *pair) for pair in pairs)), None)
        culprit = (first.charter.names[charge.seat], charge.what) if charge else None
        return Comparison(False, number - 1, culprit)
    lengths = {len(first.steps), len(second.steps)}
    return Comparison(True, min(lengths) - 1 if len(lengths) > 1 else None)
