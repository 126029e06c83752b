"""Something to say, as a value that is in no language yet.

Errors and a log's own account of a game are phrases. A front end puts one into its player's
language, and `str` gives the English that programs read.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeAlias

# A str is somebody's own text, such as a name, and is never translated. A tuple is a list in words.
Filling: TypeAlias = "str | float | Phrase | tuple[Filling, ...]"


class Catalog(Protocol):
    """A language's messages, as the standard `gettext` module gives them."""

    def __hash__(self) -> int: ...
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


@dataclass(frozen=True, slots=True)
class Phrase:
    """A message of the catalog, and what goes in its named places.

    Make one with `phrase`, `plural` or `phrase_in`, from a literal, so that it can be extracted.
    """

    message: str
    places: tuple[tuple[str, Filling], ...] = ()
    plural: str = ""  # the message for any `count` but one
    context: str = ""

    def __str__(self) -> str:
        return worded(self, None)


class InEnglish(str):
    """A phrase's English, where the public interface promises a str. It can still be translated."""

    phrase: Phrase

    @classmethod
    def of(cls, said: Phrase) -> "InEnglish":
        text = cls(said)
        text.phrase = said
        return text


def phrase(message: str, /, **places: Filling) -> Phrase:
    return Phrase(message, tuple(places.items()))


def plural(one: str, many: str, count: int, /, **places: Filling) -> Phrase:
    """Return a phrase whose form depends on `count`, which also fills the place of that name."""
    return Phrase(one, (("count", count), *places.items()), many)


def phrase_in(context: str, message: str, /, **places: Filling) -> Phrase:
    """Return a phrase that is translated apart from the same words in any other `context`."""
    return Phrase(message, tuple(places.items()), context=context)


def in_turn(first: Phrase, *rest: Phrase | str) -> Phrase:
    """Return whole sentences, one after another."""
    for following in rest:
        first = Phrase("{a} {b}", (("a", first), ("b", following)))
    return first


def worded(filling: Filling, catalog: Catalog | None) -> str:
    """Put a phrase or a list into a catalog's language, or with none, into English."""
    match filling:
        case Phrase(places=()):
            return fixed_words(filling.message, filling.context, catalog)
        case Phrase():
            places = {name: _in_a_place(value, catalog) for name, value in filling.places}
            return _message(filling, catalog).format_map(places)
        case InEnglish():
            return worded(filling.phrase, catalog)
        case str():
            return filling
        case ():
            return worded(phrase("nothing"), catalog)
        case (only,):
            return worded(only, catalog)
        case (*first, last):
            some = ", ".join(worded(each, catalog) for each in first)
            return worded(phrase("{some} and {last}", some=some, last=last), catalog)
    return str(filling)


@lru_cache(maxsize=4096)  # a presenter says a hundred of these for every key
def fixed_words(message: str, context: str, catalog: Catalog | None) -> str:
    """Return a message that has no places."""
    return _message(Phrase(message, context=context), catalog).format_map({})


def _in_a_place(value: Filling, catalog: Catalog | None) -> object:
    """Leave a number unwritten, since its place may give its format."""
    if isinstance(value, int | float):
        return _Number(value, catalog) if catalog else value
    return worded(value, catalog)


class _Number:
    """A number that is formatted with a language's own decimal sign and sign for thousands."""

    def __init__(self, value: float, catalog: Catalog) -> None:
        self._value, self._catalog = value, catalog

    def __format__(self, spec: str) -> str:
        if (english := format(self._value, spec)).isdigit():
            return english
        signs = {
            ord(","): worded(phrase_in("sign for thousands, as in 5,319", ","), self._catalog),
            ord("."): worded(phrase_in("decimal sign, as in 2.5", "."), self._catalog),
        }
        return english.translate(signs)


def _message(of: Phrase, catalog: Catalog | None) -> str:
    if of.plural:
        count = dict(of.places)["count"]
        assert isinstance(count, int)
        english = of.message if count == 1 else of.plural
        return catalog.ngettext(of.message, of.plural, count) if catalog else english
    if not catalog:
        return of.message
    return catalog.pgettext(of.context, of.message) if of.context else catalog.gettext(of.message)
