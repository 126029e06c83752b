"""The languages that are installed, and choosing one.

Each but English is a folder here, named by its code, with its catalog and a rules page for each
game. `hatch_build.py` compiles the catalogs.
"""

import os
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from netcore.phrases import Catalog, Phrase
from tui import language
from tui.language import pgettext, say, speaking
from tui.locales.system import preferred_languages

ENGLISH = "en"
FOLDER = Path(__file__).parent
COMPILED = "LC_MESSAGES/monsterboo.mo"


def codes() -> tuple[str, ...]:
    """Return the code of each installed language, English first."""
    found = (folder.name for folder in FOLDER.iterdir() if (folder / COMPILED).is_file())
    return (ENGLISH, *sorted(found))


def installed() -> dict[str, str]:
    """Return what each installed language calls itself, by its code."""
    return {code: _own_name(code) for code in codes()}


def first_installed(names: Iterable[str]) -> str | None:
    """Return the code for the first installed one of such names as "de", "de-AT" or "de_DE.UTF-8".

    The names may be anybody's text. Only a folder's own name is ever returned.
    """
    by_name = {code.lower(): code for code in codes()}
    for name in names:
        in_full = name.strip().partition(".")[0].partition("@")[0].replace("-", "_").lower()
        if code := by_name.get(in_full) or by_name.get(in_full.partition("_")[0]):
            return code
    return None


def is_installed(name: str) -> bool:
    return first_installed([name]) is not None


@cache
def catalog(code: str) -> Catalog | None:
    """Load an installed language, for `speaking`. English has no catalog."""
    if code == ENGLISH:
        return None
    with (FOLDER / code / COMPILED).open("rb") as file:
        return GNUTranslations(file)


def choose(name: str | None) -> None:
    """Speak the named language from now on, or with none, the system's. If unknown, English."""
    wanted = [name] if name else preferred_languages(os.environ)
    language.use(catalog(first_installed(wanted) or ENGLISH))


def current_code() -> str:
    """Return the code of the language that is being spoken here and now."""
    # Translators: the name of this language's folder, such as "de".
    return first_installed([pgettext("code of this language", "en")]) or ENGLISH


def say_in(code: str, sentence: Phrase | str) -> str:
    with speaking(catalog(code)):
        return say(sentence)


def rules_page(game: str) -> str:
    """Return a game's rules in Markdown, in the player's language if it has that page."""
    from netcore.platform.rules_pages import rules_text

    page = FOLDER / current_code() / f"{game}.md"
    return page.read_text(encoding="utf-8") if page.is_file() else rules_text(game)


def _own_name(code: str) -> str:
    with speaking(catalog(code)):
        # Translators: what this language calls itself, such as "Deutsch".
        return pgettext("name of this language", "English")
