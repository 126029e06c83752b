import codecs
from dataclasses import replace
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from netcore.address import Address
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage.settings import FILE, MAX_FILE_BYTES, Settings, for_the_network, load, save

FIXTURE = (Path(__file__).parents[1] / "fixtures" / "v1" / FILE).read_text(encoding="utf-8")
ZOE = Settings(
    name="Zoë",
    theme="light",
    characters="ascii",
    animation=False,
    bell=False,
    level="hard",
    boo_window=10.0,
    listen=Address("127.0.0.1", 7400),
    relay=Address("relay.example.org", 4001),
)


def home_with(folder, content):
    (folder / FILE).write_bytes(content.encode() if isinstance(content, str) else content)
    return Home(folder)


def test_no_file_means_the_defaults(tmp_path):
    assert load(Home(tmp_path / "new")) == (Settings(), [])


@pytest.mark.parametrize(
    "content",
    [
        FIXTURE.encode(),
        codecs.BOM_UTF8 + FIXTURE.replace("\n", "\r\n").encode(),
    ],
    ids=["as written", "notepad"],
)
def test_the_first_format_is_read_and_saved_however_an_editor_left_it(tmp_path, content):
    home = home_with(tmp_path, content)
    assert load(home) == (ZOE, [])
    save(home, replace(ZOE, theme="dark"))
    assert load(home) == (replace(ZOE, theme="dark"), [])
    assert [path.name for path in tmp_path.iterdir()] == [FILE]


def test_every_setting_can_be_saved_and_taken_back(tmp_path):
    home = Home(tmp_path)
    for settings in (replace(ZOE, language="de"), Settings()):
        save(home, settings)
        assert load(home) == (settings, [])


def test_saving_touches_only_what_changed(tmp_path):
    before = '# mine\r\nbell = true # loud\r\ntheme = "purple"\r\nfuture = 1\r\n'
    home = home_with(tmp_path, before)
    save(home, Settings(bell=False))
    assert (tmp_path / FILE).read_bytes().decode() == before.replace("true", "false")


def test_a_new_key_stays_out_of_an_unknown_table(tmp_path):
    home = home_with(tmp_path, '[later]\nname = "other"\n')
    save(home, Settings(name="Ada"))
    assert load(home) == (Settings(name="Ada"), [])
    assert 'name = "other"' in (tmp_path / FILE).read_text()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('theme = "purple"', '"dark", "light"'),
        ('theem = "light"', "Write theme"),
        ('Theme = "light"', "Write theme"),
        ('bell = "maybe"', "true, false"),
        ("boo_window = nan", "seconds up to 60"),
        ("boo_window = -1", "seconds up to 60"),
        ("boo_window = true", "seconds up to 60"),
        ("relay = 4001", "an address such as"),
        ("name = 7", "in quotes"),
        ("language = 7", "in quotes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named_and_costs_no_other_setting(tmp_path, line, advice):
    settings, (warning,) = load(home_with(tmp_path, f'level = "hard"\n{line}\nanimation = false'))
    assert settings == Settings(level="hard", animation=False)
    assert advice in str(warning)
    assert FILE in str(warning)


def test_a_language_that_is_not_installed_is_kept_with_a_warning(tmp_path):
    home, is_installed = home_with(tmp_path, 'language = "tlh"'), {"en", "de"}.__contains__
    settings, (warning,) = load(home, is_installed)
    assert settings.language == "tlh" and 'There is no language "tlh"' in str(warning)
    assert load(home_with(tmp_path, 'language = "de"'), is_installed)[1] == []


def test_values_are_taken_as_people_mean_them(tmp_path):
    home = home_with(tmp_path, 'theme = " Light"\nbell = "off"\nboo_window = "5"\nrelay = ""')
    assert load(home) == (Settings(theme="light", bell=False, boo_window=5.0), [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'level = "hard"\ntheme = light', "line 2, column 9"),
        (b'level = "hard"\nlevel = "easy"', "at its end. Give each setting once"),
        (b"online_relays = https://a.example", "line 1, column 17"),
        (
            'bell = true\nname = "Zoë"'.encode("cp1252"),
            "Line 2 is not UTF-8. Save the file as UTF-8",
        ),
        (FIXTURE.encode("utf-16"), "Line 1 is not UTF-8. Save the file as UTF-8"),
        (FIXTURE.replace("\n", "\r").encode(), "line 1, column"),
        (b"x = " + b"[" * 5000, "nested too deeply"),
        (b"#" * (MAX_FILE_BYTES + 1), "too large"),
    ],
    ids=["unquoted", "twice", "relays", "cp1252", "utf-16", "old mac", "nested", "large"],
)
def test_a_file_that_cannot_be_read_is_explained_and_left_as_it_is(tmp_path, content, cause):
    settings, (warning,) = load(home := home_with(tmp_path, content))
    assert str(tmp_path / FILE) in str(warning) and cause in str(warning)
    assert_off_the_network(home)
    with pytest.raises(Problem, match=cause):
        save(home, replace(settings, name="Ada"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize(
    "line", ['listen = "a b"', 'Listen = "127.0.0.1"', 'Online-Relay = "https://a.example"']
)
def test_a_slip_in_a_setting_for_privacy_keeps_the_player_off_the_network(tmp_path, line):
    home = home_with(tmp_path, f'level = "hard"\n{line}\n')
    assert_off_the_network(home)
    save(home, replace(load(home)[0], bell=False))
    assert (tmp_path / FILE).read_text() == f'level = "hard"\n{line}\nbell = false\n'
    assert load(home)[0].level == "hard"


def test_a_file_that_is_nested_very_deeply_loses_nothing_on_saving(tmp_path):
    content = f'level = "hard"\nlater = {"[" * 300}{"]" * 300}\n'
    home = home_with(tmp_path, content)
    assert load(home) == (Settings(level="hard"), [])
    try:
        tomlkit.parse(content)
    except tomlkit.exceptions.ParseError:
        with pytest.raises(Problem, match="edit it by hand"):
            save(home, ZOE)
        assert (tmp_path / FILE).read_text() == content
    else:  # the oldest tomlkit that we allow has no limit on nesting
        save(home, Settings(level="hard", bell=False))
        assert (tmp_path / FILE).read_text() == f"{content}bell = false\n"


def assert_off_the_network(home):
    settings, _ = load(home)
    assert settings.is_confined
    for way_out in (settings.relays, lambda: for_the_network(home)):
        with pytest.raises(Problem, match="only against bots"):
            way_out()


@hypothesis_settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, len(FIXTURE)), st.integers(0, 12), st.binary(max_size=6))
def test_any_damage_can_be_loaded_and_is_then_saved_to_or_left(tmp_path_factory, at, lost, noise):
    content = FIXTURE.encode()[:at] + noise + FIXTURE.encode()[at + lost :]
    home = home_with(tmp_path_factory.mktemp("home"), content)
    wanted = replace(load(home)[0], name="Ada")
    try:
        save(home, wanted)
    except Problem:
        assert wanted.fault and (home.path / FILE).read_bytes() == content
    else:
        assert load(home)[0] == wanted


@pytest.mark.parametrize(
    "line",
    [
        'online_relays = ["https://a.example", "http://b.example:3340/"]',
        'online_relays = "https://a.example, http://b.example:3340"',
    ],
)
def test_own_relays_are_heeded_however_they_are_written(tmp_path, line):
    settings, _ = load(home_with(tmp_path, line))
    assert list(map(str, settings.relays())) == ["https://a.example", "http://b.example:3340"]


@pytest.mark.parametrize("value", ['"a.example"', "7", "true", '[["x"]]', '"https://a/b"'])
def test_a_slip_in_own_relays_never_means_the_public_ones(tmp_path, value):
    settings, _ = load(home_with(tmp_path, f"online_relays = {value}"))
    with pytest.raises(Problem, match="In the setting online_relays"):
        settings.relays()


def test_the_variable_comes_before_the_setting(tmp_path, monkeypatch):
    assert load(Home(tmp_path))[0].relays() == ()
    home = home_with(tmp_path, 'online_relays = "https://a.example"')
    monkeypatch.setenv("MONSTERBOO_RELAYS", "https://b.example,")
    assert list(map(str, load(home)[0].relays())) == ["https://b.example"]
    monkeypatch.setenv("MONSTERBOO_RELAYS", ",".join(f"http://r{n}" for n in range(9)))
    with pytest.raises(Problem, match="9 relays are too many"):
        load(home)[0].relays()


def test_a_name_that_is_too_long_is_shortened_with_a_notice(tmp_path):
    (tmp_path / "settings.toml").write_text('name = "Bartholomew the Third"')
    saved, (notice,) = load(Home(tmp_path))
    assert saved.name == "Bartholomew the" and 'shortened to "Bartholomew the"' in str(notice)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('"HTTPS://Example.org:443/Boo"', "https://example.org/Boo/"),
        ('"http://[2001:db8::7]:8080/"', "http://[2001:db8::7]:8080/"),
        *((wrong, None) for wrong in ('"example.org"', '"ftp://example.org"', "7")),
        *((f'"https://{wrong}"', None) for wrong in ("a@example.org", "x/#y", "x/?y", "x/a b")),
    ],
)
def test_a_web_url_is_one_that_words_can_follow(tmp_path, written, read):
    settings, warnings = load(home_with(tmp_path, f"web_url = {written}"))
    assert settings.web_url == read
    assert ["Give a URL such as" in str(warning) for warning in warnings] == [True] * (not read)
