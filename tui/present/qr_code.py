"""A QR code as plain data, and in the characters that draw it without colour."""

from functools import lru_cache
from itertools import zip_longest

DARK, LIGHT = "#", "."
QUIET_ZONE = 4  # light modules on every side, as the standard asks
# A code of this version holds 134 characters, and fits 80x24 only with a thinner quiet zone.
_TIGHT_VERSION, _THIN_ZONE = 6, 2
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}

Modules = tuple[str, ...]  # a square of DARK and LIGHT, row by row, with its quiet zone


@lru_cache(maxsize=8)
def modules_of(text: str) -> Modules:
    """Return the smallest code that holds the text. A screen needs little error correction."""
    import segno  # slow to import, and most runs show no code

    code = segno.make_qr(text, error="L")
    rows = code.matrix_iter(border=_THIN_ZONE if code.version == _TIGHT_VERSION else QUIET_ZONE)
    return tuple("".join(DARK if module else LIGHT for module in row) for row in rows)


def in_pairs(modules: Modules) -> list[list[tuple[str, str]]]:
    """Return each cell's upper and lower module, since a cell is twice as high as it is wide."""
    rows = zip_longest(modules[::2], modules[1::2], fillvalue=LIGHT * len(modules))
    return [list(zip(upper, lower, strict=True)) for upper, lower in rows]


def in_blocks(modules: Modules, *, on_light: bool) -> list[str]:
    """Draw in the colour of text alone, which is dark on a light terminal, and light otherwise."""
    inked = DARK if on_light else LIGHT
    return [
        "".join(_HALF_BLOCKS[upper == inked, lower == inked] for upper, lower in row)
        for row in in_pairs(modules)
    ]
