"""The link to the site: what it names, and reading it back however it was passed on."""

from urllib.parse import quote, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcore.address import RelayUrl
from netcore.errors import Problem
from netcore.link.invite import OnlineInvite, SiteLink, read_invite
from netcore.link.words import WORDS, check_word
from tests.link.test_invite_in_chat import SEVEN, WRAPPERS, chatter, sixes, urls

SITE = "https://example.org/boo/"
A, B, PLAIN, LOCAL = "https://a.example", "https://b.example", "http://c.example", "http://[::1]"
OTHER_SEVEN = "-".join([*WORDS[:6], check_word(WORDS[:6])])


@pytest.mark.parametrize(
    ("site", "named", "relays", "chosen", "is_refused"),
    [
        (SITE, None, "", None, False),
        (SITE, None, f"{A} {B}", A, False),
        (SITE, B, f"{A} {B}", B, False),
        (SITE, None, f"{PLAIN} {B} {A}", B, False),
        (SITE, None, PLAIN, PLAIN, True),
        (SITE, PLAIN, PLAIN, PLAIN, True),
        (SITE, None, LOCAL, LOCAL, False),
        ("http://localhost:8000/", None, f"{PLAIN} {A}", PLAIN, False),
    ],
)
def test_it_names_a_relay_that_a_browser_can_use(site, named, relays, chosen, is_refused):
    invite = OnlineInvite(SEVEN, named and RelayUrl.parse(named))
    link = SiteLink.of(site, invite, RelayUrl.parse_list(relays))
    assert str(link) == f"{site}#{SEVEN}" + (f"@{chosen}" if chosen else "")
    assert bool(link.refused_relay) == is_refused


SITES = (
    SITE,
    "http://localhost:8000/",
    "http://[::1]:8000/",
    "https://relay.example.org/boo/",
    "https://magic-owl.ghost.example/join/witch-moth/",
    "https://example.org/owl/owl/owl/owl/@attic.example/",
    f"https://example.org/{OTHER_SEVEN}/",
    "https://example.org/my%20owl%20%28magic%29/",
)
PASSED_ON = (
    lambda link: link,
    str.upper,
    lambda link: link.partition("://")[2],
    lambda link: link.replace("/#", "/index.html?from=owl#"),
    lambda link: link.replace("/#", "#"),
    lambda link: f"#{urlsplit(link).fragment}",
    lambda link: link.replace("#", "%23"),
    lambda link: link.replace("@", "%40"),
    lambda link: link.replace("-", "%2D"),
    lambda link: f"{link.partition('#')[0]}#{quote(urlsplit(link).fragment, safe='@')}",
    lambda link: quote(link, safe=""),
    lambda link: f"https://chat.example/out?to={quote(link, safe='')}&by=owl",
    lambda link: f"https://mail.example/?url={quote(quote(link, safe=''), safe='')}&data=05",
    lambda link: f"<{link}|{link.partition('://')[2]}>",
    lambda link: f"[{link}]({link})",
    lambda link: f'<a href="{link}">{link}</a>',
)
online = st.builds(
    OnlineInvite, sixes.map(lambda six: "-".join([*six, check_word(six)])), st.none() | urls
)


@pytest.mark.parametrize("relay", [None, "https://relay.example.org", "http://[2001:db8::7]:3340"])
def test_a_link_is_read_whatever_its_site_is_called(relay):
    invite = OnlineInvite(SEVEN, relay and RelayUrl.parse(relay))
    for text in (passed(str(SiteLink(site, invite))) for site in SITES for passed in PASSED_ON):
        assert read_invite(text) == invite, text


@settings(max_examples=300)
@given(st.builds(SiteLink, st.sampled_from(SITES), online), st.data())
def test_a_link_is_found_in_chat(link, data):
    wrapper, passed = (data.draw(st.sampled_from(each)) for each in (WRAPPERS, PASSED_ON))
    text = f"{data.draw(chatter)} {wrapper.format(passed(str(link)))} {data.draw(chatter)}"
    assert read_invite(text) == link.invite


def test_a_link_joins_wherever_its_line_is_broken():
    link = f"{SITES[4]}#{SEVEN}"
    for at in range(len(link)):
        assert read_invite(f"{link[:at]}\n{link[at:]}") == OnlineInvite(SEVEN), at


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SITE, "no words after a #"),
        (f"<{SITES[4]}#>", "no words after a #"),
        (f"{SITES[4]}#{SEVEN.replace('koala', 'koalla')}", "did you mean 'koala'"),
        (f"{SITES[4]}#{SEVEN.removesuffix('-ogre')}", "7 words, not 6"),
        (f"{SITE}#{SEVEN}@ftp://relay.example", "not a relay's URL"),
        (f"{SITE}#{SEVEN} {SITE}#{OTHER_SEVEN}", "more than one invite"),
    ],
)
def test_a_damaged_link_names_its_fault(text, complaint):
    with pytest.raises(Problem, match=complaint):
        read_invite(text)
