"""A chart in one line of text, which needs no terminal."""

from collections.abc import Sequence
from typing import TypeVar

BLOCKS = " ▁▂▃▄▅▆▇█"

T = TypeVar("T")


def sparkline(shares: Sequence[float], cells: int) -> str:
    """Return a chart in one line of text. It has no blanks, which chat programs swallow."""
    return "".join(BLOCKS[1 + round(7 * max(share, 0))] for share in sampled(shares, cells))


def sampled(values: Sequence[T], count: int) -> list[T]:
    """Return `count` evenly spaced values, from the first to the last."""
    return [values[round(at * (len(values) - 1) / max(count - 1, 1))] for at in range(count)]
