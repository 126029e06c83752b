"""Tables that map the characters of other keyboard layouts to the same keys on QWERTY."""

import os
import unicodedata

_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
_DIGITS = "1234567890"

# Each row is in the order of the keys that it stands for. A dot is a key to leave alone.
_NUMBER_ROWS = (
    "+ěščřžýáí.",  # Czech, where 0 is French 2
    ".ľ..ť.....",  # Slovak
    "&é\"'(-è_çà",  # French
    ".....§.!..",  # Belgian
)
_CYRILLIC_ROWS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "........ў..і..............",  # Belarusian and Ukrainian
)
_OTHER_ROWS = (
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "..קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",  # Arabic
    "............ی......ظطز.ذدپ",  # Persian
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",  # Thai
    ".......ı..................",  # Turkish
)
_OTHER_CYRILLIC = ("bg", "mk", "mn", "sr")  # languages with Russian's letters on other keys


def _table(keys: str, rows: tuple[str, ...]) -> dict[str, str]:
    pairs = (pair for row in rows for pair in zip(row, keys, strict=True))
    return {typed: key for typed, key in pairs if typed != "."}


_MEANT = _table(_DIGITS, _NUMBER_ROWS) | _table(_LETTERS, _OTHER_ROWS) | {"؟": "?"}
_MEANT_IN_RUSSIAN = _table(_LETTERS, _CYRILLIC_ROWS)


def meant_by(typed: str) -> str | None:
    """Return the ASCII character that this one probably stands for, if there is one."""
    small = typed.lower()
    if small in _MEANT:
        return _MEANT[small]
    if small in _MEANT_IN_RUSSIAN:
        elsewhere = os.environ.get("LANG", "").startswith(_OTHER_CYRILLIC)
        return None if elsewhere else _MEANT_IN_RUSSIAN[small]
    if typed.isascii():
        return None
    if typed.isdecimal():
        return str(unicodedata.decimal(typed))
    is_wide = unicodedata.east_asian_width(typed) == "F"
    narrow = unicodedata.normalize("NFKC", typed).lower()
    return narrow if is_wide and narrow.isascii() and len(narrow) == 1 else None
