"""What `make lint` asks of the messages as a whole, and of each language."""

import re
from collections import Counter, defaultdict
from gettext import c2py
from itertools import combinations
from string import Formatter, ascii_lowercase

from babel.messages.plurals import get_plural

from netcore.catalog import GAMES
from netcore.platform.rules_pages import rules_text
from tests.catalogs.files import OWN_CODE, language_folders, read, template

KEY = re.compile(r"key(?: on (?P<screen>[^:]+))?: .+")
COMMAND = "command"
# Screens whose keys are live at the same time. Those of "key: ..." are live on all.
TOGETHER = [
    *({"table", game} for game in ("boo", "duel")),
    *({"log", screen} for screen in ("result", "replay", "history")),
]
BY_POSITION = {"boo": "asd"}  # letters that are the same in every language
EVERYDAY_NUMBERS = range(1_000)
NUMBERS = (*EVERYDAY_NUMBERS, 1_000_000, 2_000_000)  # some languages have a form for millions


def faults(source, locales):
    wanted = template(source)
    yield from _with_two_plurals(source)
    english = [(m.context, m.id, m.id) for m in wanted if m.context]
    yield from (f"en: {fault}" for fault in (*_of_keys(english), *_of_commands(english)))
    for folder in language_folders(locales):
        yield from (f"{folder.name}: {fault}" for fault in _of_language(folder, wanted))


def _with_two_plurals(source):
    """gettext knows a message by its singular alone."""
    ids = defaultdict(set)
    for found in source:
        ids[_key(found)].add(found.id)
    for (singular, _), uses in ids.items():
        if len(uses) > 1:
            yield f"en: {singular!r} is used with different plurals; reword one"


def _of_language(folder, wanted):
    try:
        catalog = read(folder)
        numbers_by_form = Counter(map(c2py(catalog.plural_expr), NUMBERS))
    except ValueError as error:
        yield str(error)
        return
    yield from _of_rules_pages(folder)
    yield from _of_heading(folder.name, catalog, numbers_by_form)
    yield from _out_of_date(catalog, wanted)
    messages = [message for message in catalog if message.id]
    typed = [
        (m.context, m.id, m.string) for m in messages if m.context and m.string and not m.fuzzy
    ]
    yield from _of_keys(typed)
    yield from _of_commands(typed)
    for message in messages:
        for fault in _of_message(message, numbers_by_form):
            yield f"{_key(message)[0]!r} {fault}"


def _of_rules_pages(folder):
    for game in GAMES:
        page = folder / f"{game}.md"
        if not (page.is_file() and (text := page.read_text(encoding="utf-8")).strip()):
            yield f"the rules page {page.name} is missing"
        elif text == rules_text(game):
            yield f"the rules page {page.name} is still in English"


def _of_heading(code, catalog, numbers_by_form):
    stated, usual = catalog.plural_expr, get_plural(catalog.locale or "en").plural_expr
    forms, needed = (len(set(map(c2py(rule), EVERYDAY_NUMBERS))) for rule in (stated, usual))
    if set(numbers_by_form) != set(range(catalog.num_plurals)):
        yield f"the rule in Plural-Forms does not choose among {catalog.num_plurals} plural forms"
    elif forms != needed:
        yield f"the language has {needed} plural forms, but Plural-Forms gives {forms}"
    if catalog.locale_identifier != code:
        yield f"the heading must say 'Language: {code}'"
    if (own := catalog.get(*OWN_CODE)) and own.string != code:
        yield f"the {OWN_CODE[1]} must be translated as {code!r}"


def _out_of_date(catalog, wanted):
    has, needs = ({_key(m): _facts(m) for m in each if m.id} for each in (catalog, wanted))
    if stale := [key for key in has | needs if has.get(key) != needs.get(key)]:
        yield f"out of date in {len(stale)} messages, such as {stale[0][0]!r}; run `make catalogs`"


def _key(message):
    return message.id if isinstance(message.id, str) else message.id[0], message.context


def _facts(message):
    """All that comes from the source, however its lines were wrapped."""
    forms = (message.id,) if isinstance(message.id, str) else tuple(message.id)
    comments = re.sub(r"\s", "", "".join(message.auto_comments))
    return forms, comments, {file for file, _ in message.locations}


def _of_message(message, numbers_by_form):
    originals = message.id if message.pluralizable else [message.id]
    forms = [message.string] if isinstance(message.string, str) else message.string
    if not any(form.strip() for form in forms):
        yield "is not translated"
    elif message.fuzzy:
        yield "is fuzzy; check its translation, and then remove the mark"
    elif message.pluralizable and sum(map(bool, forms)) != len(numbers_by_form):
        yield f"needs {len(numbers_by_form)} plural forms"
    else:
        for number, form in enumerate(forms):
            says_its_number = message.pluralizable and numbers_by_form[number] == 1
            yield from _of_places(form, originals, says_its_number)


def _of_places(form, originals, says_its_number):
    """A form that only one number takes may spell that number out."""
    try:
        places = _places(form)
    except ValueError:
        yield "has a brace with no partner"
        return
    in_english = [_places(original) for original in originals]
    counts = {place for place in in_english[-1] if re.match(r"\{count\b", place)}
    needed = set.intersection(*in_english)
    needed = needed - counts if says_its_number else needed | counts
    if lacking := needed - places:
        yield f"lacks the place {', '.join(sorted(lacking))} in {form!r}"
    if extra := places - set.union(*in_english):
        yield f"has no place {', '.join(sorted(extra))}, but {form!r} does"


def _places(text):
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _of_keys(typed):
    keys = [(m["screen"], m[0], key) for context, _, key in typed if (m := KEY.fullmatch(context))]
    for _, context, key in keys:
        if key not in set(ascii_lowercase):
            yield f"{context!r} must be one letter from a to z, not {key!r}"
    keys += [(on, f"key on {on}: by position", k) for on, row in BY_POSITION.items() for k in row]
    for (screen, one, key), (other_screen, other, other_key) in combinations(keys, 2):
        screens = {screen, other_screen}
        if key == other_key and (None in screens or len(screens) == 1 or screens in TOGETHER):
            yield f"{one!r} and {other!r} are both {key!r}"


def _of_commands(typed):
    """The English word always works too."""
    words = {english: word for context, english, word in typed if context == COMMAND}
    for english, word in words.items():
        if not (word.replace("-", "").isalpha() and word == word.lower()):
            yield f"the command {english!r} must be one word in small letters, not {word!r}"
    for (one, word), (other, other_word) in combinations(words.items(), 2):
        if both := {one, word.casefold()} & {other, other_word.casefold()}:
            yield f"the commands {one!r} and {other!r} are both typed as {both.pop()!r}"
