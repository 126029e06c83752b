"""Reads, updates and starts the files of a language."""

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from netcore.catalog import GAMES
from netcore.platform.rules_pages import rules_text

PO = "LC_MESSAGES/monsterboo.po"
OWN_CODE = ("en", "code of this language")
OWN_NAME = ("English", "name of this language")
WIDTH = 100


def language_folders(locales):
    return sorted(path.parents[1] for path in locales.glob(f"*/{PO}"))


def read(folder):
    """Raises ValueError if the file is no catalog."""
    try:
        with (folder / PO).open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ValueError(f"{folder / PO} cannot be read: {error}") from error


def template(source):
    """A catalog with no translations. It names files but no lines, so that it changes little."""
    catalog = Catalog()
    for found in source:
        where = [(found.file, None)]
        catalog.add(found.id, locations=where, auto_comments=found.comments, context=found.context)
    return catalog


def update(source, locales):
    """A message that has changed keeps its old translation, marked as fuzzy."""
    for folder in language_folders(locales):
        catalog, wanted = read(folder), template(source)
        none_gone = all(wanted.get(each.id, each.context) for each in catalog if each.id)
        catalog.update(wanted, no_fuzzy_matching=none_gone, update_creation_date=False)
        _write(folder, catalog)


def start(locales, code):
    """Make a language's folder, with the English rules pages to be translated in place."""
    try:
        locale = Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"{code!r} is no language's code; give one such as fr or pt_BR.") from None
    folder = locales / str(locale)
    if (folder / PO).exists() or folder.name == OWN_CODE[0]:
        raise ValueError(f"{folder.name} is there already.")
    heading = f"# {locale.english_name} for monsterboo."
    catalog = Catalog(locale, header_comment=heading, project="monsterboo", fuzzy=False)
    for (english, context), own in ((OWN_CODE, folder.name), (OWN_NAME, locale.display_name)):
        catalog.add(english, own, context=context)
    (folder / PO).parent.mkdir(parents=True, exist_ok=True)
    _write(folder, catalog)
    for game in GAMES:
        if not (page := folder / f"{game}.md").exists():
            page.write_text(rules_text(game), encoding="utf-8")


def _write(folder, catalog):
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel guesses at formats, and differently in each version
    with (folder / PO).open("wb") as file:
        write_po(file, catalog, width=WIDTH, ignore_obsolete=True, include_lineno=False)
