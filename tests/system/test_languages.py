"""Which language the command speaks, and what stays English."""

import ctypes
import json
import plistlib
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from netcore.formats.standings import UnfinishedDuel
from netcore.platform.rules_pages import rules_text
from tests.support.made_up_language import has_marks
from tests.support.processes import PATIENCE, ROOT, environment, run_here
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed, shortcuts
from tui import locales
from tui.cli.tools import debt_facts
from tui.language import speaking
from tui.locales.system import VARIABLES, preferred_languages

USAGE = {"Usage": "en", "Aufruf": "de"}


@pytest.fixture(autouse=True)
def no_variables(in_english, monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


def spoken(home, arguments="--help"):
    done = run_here(home, *arguments.split())
    return USAGE[(done.stdout + done.stderr).partition(":")[0]]


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "de"),
        ({"LANG": "de_AT@euro", "LANGUAGE": ""}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "tlh:de:en"}, "de"),
        ({"LANGUAGE": "en_GB:de"}, "en"),
        ({"LANG": "tlh"}, "en"),
        ({"LANG": "../locales/de"}, "en"),
    ],
)
def test_the_variables_decide(tmp_path, monkeypatch, variables, code):
    monkeypatch.setattr("tui.locales.system._of_the_system", list)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert spoken(tmp_path) == code


def test_the_flag_comes_before_the_setting_and_that_before_the_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    (tmp_path / "settings.toml").write_text('language = "de"')
    assert spoken(tmp_path) == "de"
    assert spoken(tmp_path, "--language en --help") == "en"


@pytest.mark.parametrize(
    "arguments",
    [
        "--language de --help",
        "--help --language=DE",
        "--language de play -h",
        "play -h --language de",
        "--no-such-option --language de",
        "--language de no-such-command",
    ],
)
def test_the_flag_is_heeded_wherever_it_stands(tmp_path, arguments):
    assert spoken(tmp_path, arguments) == "de"


@pytest.mark.parametrize("arguments", ["--language tlh rules", "--help --language tlh"])
def test_an_unknown_language_by_flag_is_wrong_usage(tmp_path, arguments):
    done = run_here(tmp_path, *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "no language “tlh”" in done.stderr and "en (English), de (Deutsch)" in done.stderr


def test_an_unknown_language_in_the_settings_is_english_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    (tmp_path / "settings.toml").write_text('language = "tlh"')
    assert spoken(tmp_path) == "en"
    warning = run_here(tmp_path, "resume", "--auto", "easy").stderr
    assert 'no language "tlh"' in warning and 'a code such as "de"' in warning


def test_windows_is_asked_if_no_variable_is_set(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C07)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr("tui.locales.system.sys", SimpleNamespace(platform="win32"))
    assert preferred_languages({}) == ["de_AT"]
    assert preferred_languages({"LANG": "en"}) == ["en"]


def test_a_mac_is_asked_if_no_variable_is_set(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.locales.system._MAC_PREFERENCES", str(file := tmp_path / "plist"))
    monkeypatch.setattr("tui.locales.system.sys", SimpleNamespace(platform="darwin"))
    assert preferred_languages({}) == []
    whole = plistlib.dumps({"AppleLanguages": ["tlh", "de-CH"]}, fmt=plistlib.FMT_BINARY)
    file.write_bytes(whole)
    assert locales.first_installed(preferred_languages({})) == "de"
    file.write_bytes(whole[:-9])
    assert preferred_languages({}) == []


def test_a_language_is_a_folder_and_can_be_changed_while_running(tmp_path, monkeypatch, request):
    shutil.copytree(locales.FOLDER / "de" / "LC_MESSAGES", tmp_path / "de" / "LC_MESSAGES")
    shutil.copytree(tmp_path / "de", tmp_path / "de_CH")
    (tmp_path / "de" / "boo.md").write_text("# Regeln")
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    request.addfinalizer(locales.catalog.cache_clear)
    assert locales.installed() == {"en": "English", "de": "Deutsch", "de_CH": "Deutsch"}
    assert [locales.first_installed([name]) for name in ("de-ch", "de-AT")] == ["de_CH", "de"]

    locales.choose("de")
    assert (locales.current_code(), locales.rules_page("boo")) == ("de", "# Regeln")
    assert locales.rules_page("terrible") == rules_text("terrible")
    with speaking(None):
        assert locales.current_code() == "en"
    locales.choose("en")
    assert locales.rules_page("boo") == rules_text("boo")


def test_german_needs_no_babel(tmp_path):
    program = "import sys; sys.modules['babel'] = None; import tui.__main__"
    command = [sys.executable, "-c", program, "--language", "de", "--help"]
    shown = subprocess.check_output(command, env=environment(tmp_path), timeout=PATIENCE)
    assert shown.startswith(b"Aufruf")


def test_json_is_english_in_any_language(tmp_path):
    home = shutil.copytree(ROOT / "tests/fixtures/v2-evening/friday/Ada", tmp_path / "home")
    with made_up_language_installed(), shortcuts():
        rooms = run_here(home, "--language", MADE_UP, "rooms", "--json").stdout
        assert rooms == run_here(home, "--language", "en", "rooms", "--json").stdout
        played = run_here(home, "--language", MADE_UP, "play", "terrible", "--auto", "easy").stdout
    assert json.loads(rooms)["standings"]
    debt = debt_facts(UnfinishedDuel("00", "terrible", ("Ada", "Ben"), you=0, debtor=1))
    for message in (json.loads(played.splitlines()[-1])["message"], debt["message"]):
        assert message and not has_marks(message)
