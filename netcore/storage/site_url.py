"""The URL at which the site is published, read as people type or paste it."""

import re
import unicodedata
from urllib.parse import quote

from netcore.address import Address, RelayUrl
from netcore.errors import Problem
from netcore.phrases import in_turn, phrase

MAX_SITE_URL = 200  # characters, as typed up to any ? or #, and as it stands in a link

GIVE_A_URL = phrase('Give a URL such as "{example}".', example="https://example.org/boo/")
_AROUND = " \"'`<>“”„‘’«»"
_FORM = re.compile(r"(?:(?P<scheme>[a-z]+):?//)?(?P<place>[^/@]+)(?P<path>/.*)?", re.IGNORECASE)
_INDEX = re.compile(r"/index\.html?/*$", re.IGNORECASE)
_PAGE = re.compile(r"\.(html?|php)/*$", re.IGNORECASE)


def read_site_url(text: str) -> str:
    """Return the URL of the site's folder, ending in a slash, or raise a Problem with advice."""
    seen = "".join(c for c in text if unicodedata.category(c) != "Cf")
    typed = " ".join(re.split("[#?]", seen)[0].split()).strip(_AROUND)
    if not (form := _FORM.fullmatch(re.sub(" ?([:/]) ?", r"\1", _within_limit(typed)))):
        raise Problem(GIVE_A_URL)
    path = _INDEX.sub("", form["path"] or "")
    if _PAGE.search(path):
        raise Problem(phrase("Give the URL of the site's folder, without the name of a page."))
    if "://" in path or not path.isprintable():
        raise Problem(GIVE_A_URL)
    origin = _origin(form["scheme"], form["place"])
    return _within_limit(f"{origin}{quote(path.rstrip('/'), safe='/%@+')}/")


def _origin(scheme: str | None, place: str) -> RelayUrl:
    try:
        place = ":".join(part.encode("idna").decode() for part in place.split(":"))
        address = Address.parse(place)
        origin = RelayUrl.parse(
            f"{scheme or ('http' if address.is_loopback else 'https')}://{place}"
        )
    except (Problem, UnicodeError) as error:
        raise Problem(GIVE_A_URL) from error
    if not (scheme or address.is_loopback or "." in address.host or ":" in address.host):
        raise Problem(GIVE_A_URL)  # a word, such as "off", is not meant as a host's name
    if origin.scheme == "http" and not address.is_loopback:
        why = phrase("Browsers run the site only over https, unless it is on localhost.")
        raise Problem(in_turn(why, GIVE_A_URL))
    return origin


def _within_limit(url: str) -> str:
    if len(url) > MAX_SITE_URL:
        raise Problem(phrase("Give a URL of {most} characters at most.", most=MAX_SITE_URL))
    return url
