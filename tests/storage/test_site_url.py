"""The setting `site`, as people type or paste it."""

import pytest

from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.site_url import MAX_SITE_URL

SITE = "https://example.org/Boo/"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (SITE, SITE),
        ("example.org/Boo", SITE),
        ("  HTTPS://Example.ORG:443/Boo//\t", SITE),
        ("https: // example.org /Boo", SITE),
        ("https//example.org/Boo", SITE),
        ("\u200b<https://example.org/Boo/Index.html>\u00a0", SITE),
        ("“example.org/Boo/index.htm?utm=a/b”", SITE),
        (f"{SITE}#moth-lemon-eclipse-oatmeal-koala-toffee-ogre@https://relay.example", SITE),
        ("example.org:8443", "https://example.org:8443/"),
        ("Bücher.example/für uns", "https://xn--bcher-kva.example/f%C3%BCr%20uns/"),
        ("example.org/~ada/a%20b/v1.2", "https://example.org/~ada/a%20b/v1.2/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("https://localhost", "https://localhost/"),
        ("http://127.0.0.1:8000/index.html", "http://127.0.0.1:8000/"),
        ("http://[::1]:8000", "http://[::1]:8000/"),
        (" ", None),
    ],
)
def test_it_is_read_as_the_url_of_a_folder(typed, read):
    assert settings.read_typed("site", typed) == read
    assert settings.read_typed("site", read or "") == read


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        *(
            (f"http://{host}", "only over https")
            for host in ("example.org", "192.0.2.7:8000", "localhost.example.org")
        ),
        ("example.org/boo.html", "without the name of a page"),
        (f"example.org/{'a' * MAX_SITE_URL}", f"{MAX_SITE_URL} characters"),
        (f"example.org/{'ü' * 40}", f"{MAX_SITE_URL} characters"),
        *(
            (wrong, "Give a URL such as")
            for wrong in (
                *("off", "#words", "https://", "ftp://example.org", "javascript:alert(1)"),
                *("file:///srv/site", "/srv/site", "C:\\site", "https://ada:secret@example.org"),
                *("my site", "example.org:99999", "example..org", "example.org/\x1b[2J"),
                *("example.org/\ud800", "https://a.example/ https://b.example/"),
            )
        ),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_wrong_one_gets_advice(typed, advice):
    with pytest.raises(Problem, match=advice):
        settings.read_typed("site", typed)


def test_it_has_no_default_and_is_saved_and_a_wrong_one_is_only_ignored(tmp_path):
    home = Home(tmp_path)
    assert settings.load(home)[0].site is None
    settings.change(home, site=SITE)
    assert settings.load(home) == (settings.Settings(site=SITE), [])
    for wrong in ('"http://example.org"', "7", f'["{SITE}"]'):
        (tmp_path / settings.FILE).write_text(f"site = {wrong}")
        loaded, (warning,) = settings.load(home)
        assert loaded == settings.Settings() and "The setting site is ignored" in str(warning)
