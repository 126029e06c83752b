"""The lint on catalogs passes a whole language, and fails on each way of breaking it."""

from gettext import GNUTranslations

import pytest
from babel.messages.pofile import write_po

from hatch_build import compile_catalogs
from netcore.platform.rules_pages import rules_text
from tests.catalogs.checks import faults
from tests.catalogs.files import PO, read, start, update
from tests.catalogs.source import extracted

SOURCE = """
pgettext("code of this language", "en")
pgettext("name of this language", "English")
# Translators: short,
# please.
_("{name} wins.", name=str(phrase("nobody")))
f"{language._('{share:.0%} sure', share=1)}"
ngettext("One card", "{count} cards", n)
plural("{names} waits.", "{names} wait.", n, names=names)
pgettext("key: leave", "q")
pgettext("key on table: hint", "h")
pgettext("key on boo: call", "b")
phrase_in("key on duel: counter", "c")
pgettext("command", "ready")
pgettext("command", "start")
"""
GERMAN = {
    "{name} wins.": "{name} gewinnt.",
    "nobody": "niemand",
    "{share:.0%} sure": "zu {share:.0%} sicher",
    "One card": ("Eine Karte", "{count} Karten"),
    "{names} waits.": ("{names} wartet.", "{names} warten."),
    "q": "z",
    "h": "t",
    "b": "k",
    "c": "k",
    "ready": "bereit",
    "start": "start",
}


class Project:
    def __init__(self, root):
        self.root, self.locales, self.german = root, root / "locales", root / "locales" / "de"
        (root / "app").mkdir()
        self.write(SOURCE)
        start(self.locales, "de")
        self.update()
        self.translate(GERMAN)
        for page in self.german.glob("*.md"):
            page.write_text("# Regeln\n")

    def write(self, source):
        (self.root / "app" / "words.py").write_text(source)

    def update(self):
        update(extracted(self.root, ["app"]), self.locales)

    def translate(self, translations):
        catalog = read(self.german)
        for message in catalog:
            english = message.id[0] if message.pluralizable else message.id
            message.string = translations.get(english, message.string)
        with (self.german / PO).open("wb") as file:
            write_po(file, catalog)

    def edit(self, old, new):
        text = (self.german / PO).read_text()
        assert old in text
        (self.german / PO).write_text(text.replace(old, new))

    def faults(self):
        return "\n".join(faults(extracted(self.root, ["app"]), self.locales))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_whole_language_passes_compiles_and_stays_as_it_is_when_lines_move(project):
    project.update()
    before = (project.german / PO).read_text()
    assert "#. Translators: short, please.\n#: app/words.py\n" in before
    project.write(f"\n\n\n{SOURCE}")
    assert project.faults() == ""
    project.update()
    assert (project.german / PO).read_text() == before

    compile_catalogs(project.locales)
    with (project.german / PO).with_suffix(".mo").open("rb") as file:
        german = GNUTranslations(file)
    assert german.gettext("nobody") == "niemand"
    assert german.ngettext("One card", "{count} cards", 2) == "{count} Karten"
    assert german.pgettext("name of this language", "English") == "Deutsch"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"start")', '"start")\n_("New")'),
        ('pgettext("command", "start")', ""),
        ("{count} cards", "{count} more cards"),
        ("short", "long"),
    ],
    ids=["new", "gone", "plural", "comment"],
)
def test_a_change_in_the_source_makes_it_out_of_date_until_it_is_updated(project, old, new):
    project.write(SOURCE.replace(old, new))
    assert "de: out of date in 1 messages" in project.faults()
    project.update()
    assert "out of date" not in project.faults()


def test_a_new_message_beside_a_similar_one_gets_no_guess(project):
    project.write(f'{SOURCE}\n_("{{name}} wins!", name=name)\n')
    project.update()
    assert "'{name} wins!'" in project.faults() and "fuzzy" not in project.faults()


def test_a_reworded_message_is_fuzzy_and_is_not_compiled(project):
    project.write(SOURCE.replace("{name} wins.", "{name} wins!"))
    project.update()
    assert "'{name} wins!' is fuzzy" in project.faults()
    compile_catalogs(project.locales)
    assert b"gewinnt" not in (project.german / PO).with_suffix(".mo").read_bytes()


@pytest.mark.parametrize(
    ("english", "german", "fault"),
    [
        ("nobody", "", "'nobody' is not translated"),
        ("{name} wins.", "Gewonnen.", "lacks the place {name}"),
        ("{name} wins.", "{name} gewinnt {was}.", "has no place {was}"),
        ("{name} wins.", "{name} {name.__class__}", "has no place {name.__class__}"),
        ("{name} wins.", "{name!r} gewinnt.", "has no place {name!r}"),
        ("{name} wins.", "{name gewinnt.", "brace with no partner"),
        ("{share:.0%} sure", "{share} sicher", "lacks the place {share:.0%}"),
        ("One card", ("Eine Karte", "Karten"), "lacks the place {count}"),
        ("One card", ("Eine Karte", ""), "needs 2 plural forms"),
        ("{names} waits.", ("Wartet.", "{names} warten."), "lacks the place {names}"),
        ("en", "fr", "must be translated as 'de'"),
        ("h", "ü", "one letter from a to z"),
        ("h", "ab", "one letter from a to z"),
        ("h", "z", "'key: leave' and 'key on table: hint' are both 'z'"),
        ("h", "k", "'key on table: hint' and 'key on duel: counter' are both 'k'"),
        ("b", "a", "by position' are both 'a'"),
        ("ready", "bin bereit", "must be one word"),
        ("ready", "Bereit", "in small letters"),
        ("start", "bereit", "both typed as 'bereit'"),
        ("start", "ready", "both typed as 'ready'"),
    ],
)
def test_a_wrong_translation_is_named(project, english, german, fault):
    project.translate({english: german})
    assert fault in project.faults()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("nplurals=2", "nplurals=3", "does not choose among 3 plural forms"),
        ("(n != 1)", "0", "does not choose among 2 plural forms"),
        ("2; plural=(n != 1)", "3; plural=n % 3", "has 2 plural forms, but Plural-Forms gives 3"),
        ("Language: de", "Language: nl", "must say 'Language: de'"),
        ("(n != 1)", "(n > 1)", "lacks the place {count} in 'Eine Karte'"),
        ('msgstr[1] "{count} Karten"\n', "", "needs 2 plural forms"),
        ('"{count} Karten"', '"{count} Karten"\nmsgstr[2] "{count}"', "cannot be read"),
        ('msgid "nobody"', 'nonsense "nobody"', "cannot be read"),
    ],
)
def test_a_wrong_file_is_named(project, old, new, fault):
    project.edit(old, new)
    assert fault in project.faults()


def test_each_game_needs_its_rules_page(project):
    (project.german / "boo.md").unlink()
    (project.german / "terrible.md").write_text(rules_text("terrible"))
    assert project.faults().splitlines() == [
        "de: the rules page boo.md is missing",
        "de: the rules page terrible.md is still in English",
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (
            'pgettext("key on table: hide", "h")',
            "en: 'key on table: hint' and 'key on table: hide'",
        ),
        ('plural("One card", "Many cards", n)', "en: 'One card' is used with different plurals"),
    ],
)
def test_the_english_is_held_to_the_same_rules(project, line, fault):
    project.write(SOURCE + line)
    assert fault in project.faults()


def test_a_new_language_starts_with_its_own_name_and_plural_forms(project):
    start(project.locales, "pl")
    project.update()
    polish = read(project.locales / "pl")
    assert polish.get("English", "name of this language").string == "polski"
    assert polish.get("One card").string == ("", "", "")
    assert "pl: 'nobody' is not translated" in project.faults()
    start(project.locales, "fr")
    assert "Plural-Forms" not in project.faults()
    for code, why in (("pl", "already"), ("en", "already"), ("../x", "no language's code")):
        with pytest.raises(ValueError, match=why):
            start(project.locales, code)
