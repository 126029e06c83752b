"""The player's language. A process has one, and is English until `use` is given a catalog.

Every function takes named places, as in `_("{name} wins.", name=name)`. What fills a place is
never read as a format, so other people's text stays text. None of them may be called while a
module is imported: make a constant with `netcore.phrases.phrase`, and `say` it when it is shown.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from netcore.errors import Malformed, Problem
from netcore.phrases import Catalog, Filling, fixed_words, phrase, phrase_in, plural, worded

_of_the_process: Catalog | None = None
_for_now: ContextVar[Catalog | None] = ContextVar("catalog")


def use(catalog: Catalog | None) -> None:
    """Set this process's language. None is English."""
    global _of_the_process
    _of_the_process = catalog


@contextmanager
def speaking(catalog: Catalog | None) -> Iterator[None]:
    """Use another language in this block and the tasks it starts: a guest's, or None for JSON."""
    token = _for_now.set(catalog)
    try:
        yield
    finally:
        _for_now.reset(token)


def current() -> Catalog | None:
    """Return the catalog in use, or None for English."""
    return _for_now.get(_of_the_process)


def is_english() -> bool:
    return current() is None


def say(what: "Filling | Problem | Malformed") -> str:
    """Put a phrase, an error, or a tuple as "a, b and c", into words. A str stays as it is."""
    filling = what.reason if isinstance(what, Problem | Malformed) else what
    return worded(filling, current())


def _(message: str, /, **places: Filling) -> str:
    if places:
        return say(phrase(message, **places))
    return fixed_words(message, "", current())


def ngettext(one: str, many: str, count: int, /, **places: Filling) -> str:
    """Choose the form by `count`, which also fills the place of that name."""
    return say(plural(one, many, count, **places))


def pgettext(context: str, message: str, /, **places: Filling) -> str:
    if places:
        return say(phrase_in(context, message, **places))
    return fixed_words(message, context, current())


def sentences(*texts: str | None) -> str:
    """Join whole sentences, and leave out those that are empty."""
    return " ".join(filter(None, texts))
