"""Phrases in English and in another language, and the lint on messages in the source."""

import asyncio
import copy
import errno
import json
import os
import pickle
from gettext import NullTranslations

import pytest

from netcore.errors import Malformed, Problem, cause_of
from netcore.formats.report import Cheat, Report, Status
from netcore.node.chat import read_chat
from netcore.phrases import InEnglish, in_turn, phrase, plural
from netcore.platform.home import Home
from netcore.storage import lines
from netcore.storage.report_cache import FILE, ReportCache
from tests.messages import faults_in
from tests.support.made_up_language import MadeUpLanguage, english, unmarked_words
from tui.language import _, ngettext, say, speaking

HOSTILE = ("{name}", "{", "}{0.__class__}", "%s %(name)s %", "[b]x[/b]")


def test_english_has_plurals_lists_and_phrases_within_phrases():
    cards = [str(plural("{count} card", "{count} cards", number)) for number in (0, 1, 2)]
    assert cards == ["0 cards", "1 card", "2 cards"]
    assert [say(tuple("abc"[:n])) for n in range(4)] == ["nothing", "a", "a and b", "a, b and c"]
    inner = phrase("{seconds:g} s", seconds=3.0)
    assert str(in_turn(phrase("Wait {time}.", time=inner), phrase("Go."))) == "Wait 3 s. Go."


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_in_any_language(name, made_up_language):
    nested = phrase("Waiting for {names}.", names=(name, phrase("{name}'s bot", name=name)))
    assert english(say(nested)) == str(nested) == f"Waiting for {name} and {name}'s bot."
    assert name in ngettext("{name} has {count} card", "{name} has {count} cards", 2, name=name)
    assert say(name) == name


async def test_another_language_lasts_for_its_block_and_its_tasks_alone():
    async def later():
        await asyncio.sleep(0)
        return _("Hello")

    with speaking(MadeUpLanguage()):
        task = asyncio.create_task(later())
        with speaking(None):
            assert _("Hello") == "Hello"
    assert _("Hello") == "Hello" != await task


def test_an_error_is_english_to_a_program_and_translated_for_a_player(made_up_language):
    full = OSError(errno.ENOSPC, "No space left on device")
    problem = pickle.loads(
        pickle.dumps(Problem(phrase("Cannot save ({why}).", why=cause_of(full))))
    )
    assert str(problem) == "Cannot save (No space left on device)."
    assert not unmarked_words(say(problem))
    assert cause_of(OSError(errno.EDOM, os.strerror(errno.EDOM))) == os.strerror(errno.EDOM)


def cheating():
    deed = phrase("sent {subject} with a false proof", subject=phrase("a shuffle"))
    problem = plural("{names} {deed}", "{names} both {deed}", 2, names=("{", "}"), deed=deed)
    cheats = (Cheat("{", 0, 3, InEnglish.of(deed)),)
    return Report(Status.CHEATING, problem=InEnglish.of(problem), cheats=cheats)


def test_a_reports_english_can_be_translated_after_a_copy_and_from_the_cache(
    tmp_path, made_up_language
):
    ReportCache(Home(tmp_path), bool).add("key", cheating())
    for report in (copy.deepcopy(cheating()), ReportCache(Home(tmp_path), bool).reports["key"]):
        assert report == cheating()
        assert json.dumps(report.problem) == '"{ and } both sent a shuffle with a false proof"'
        assert not unmarked_words(say((report.problem, report.cheats[0].what)))


def test_a_report_that_was_cached_in_english_alone_is_worked_out_again(tmp_path):
    home = Home(tmp_path)
    ReportCache(home, bool).add("new", cheating())
    old = lines.read(home, FILE, dict)["new"] | {"problem": "it ends before the result"}
    lines.add(home, FILE, "old", old)
    assert list(ReportCache(home, bool).reports) == ["new"]


@pytest.mark.parametrize("said", [0, 7, -1, b"1", [1]])
def test_a_taunt_of_no_known_kind_is_refused(said):
    with pytest.raises(Malformed):
        read_chat(said)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('def f(): return "Press a key."', "in no message"),
        ('def f(n): return f"{n} cards"', "in no message"),
        ('def f(): raise Problem("It is gone.")', "in no message"),
        ('def f(): return _("{name} wins.", name="the other one")', "in no message"),
        ('def f(): return _("{name} wins.", who=1)', "places"),
        ('def f(n): return ngettext("{a}", "{b}", n, a=1)', "places"),
        ("def f(text): return _(text)", "literal"),
        ('TITLE = _("Rules")', "at import"),
        ('def f(title=_("Rules")): pass', "at import"),
    ],
)
def test_the_lint_finds_what_no_catalog_could_translate(source, fault):
    assert any(fault in found for line, found in faults_in(source))


def test_the_lint_passes_marked_words_inks_and_ids():
    source = '''
TITLE = phrase("The rules")
TAG = "new key"  # not translated
def f(n, name):
    """A docstring."""
    draw(ngettext("{name} has a card", "{name} has {count} cards", n, name=name), "bold accent")
    raise ValueError("for a programmer")
'''
    assert not list(faults_in(source))


def test_a_number_has_its_languages_signs():
    class Continental(NullTranslations):
        def pgettext(self, context, message):
            return {",": ".", ".": ","}.get(message, message)

    said = phrase("{a:,}, {b:g}, {c:6.1%}, {d}, {e}", a=5319, b=2.5, c=0.5, d=5319, e="2.5")
    assert str(said) == "5,319, 2.5,  50.0%, 5319, 2.5"
    with speaking(Continental()):
        assert say(said) == "5.319, 2,5,  50,0%, 5319, 2.5"
