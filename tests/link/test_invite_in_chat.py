"""Invites as chat programs, mail and terminals hand them on."""

import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcore.address import Address, RelayUrl
from netcore.errors import Problem
from netcore.link.invite import AddressInvite, OnlineInvite, public_part, read_invite, read_words
from netcore.link.words import WORDS, check_word, spell

W = "misty-fang-lantern-moth"
SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
CODE = "abcdefgh23456777"
H = "attic.example.org"


@pytest.mark.parametrize(
    "text",
    [
        f"<mailto:{W}@{H}|{W}@{H}>:99",
        f"misty fang lantern <mailto:moth@{H}|moth@{H}>:99",
        f"[{W}@{H}](mailto:{W}@{H}):99",
        f"{W}@{H}<mailto:{W}@{H}>:99",
        f"{W}@{H} <mailto:{W}@{H}>:99",
        f'<a href="mailto:{W}@{H}" target="_blank">{W}@{H}</a>:99',
        f"{W}@<http://{H}|{H}>:99",
        f"{W}@<http://{H}:99|{H}:99>",
        f"{W}@[{H}:99](http://{H}:99/)",
        f"&lt;{W}@{H}:99&gt;",
        "misty\\-fang\\-lantern\\-moth@attic\\.example\\.org:99",
        f"https://chat.example/share?text={quote(f'{W}@{H}:99')}",
        f"{W}@{H}:99 :)",
        f"{W}@{H}:99:D",
        f"{W}@{H}:99🎉",
        f"招待は{W}@{H}:99です",
        f"||{W}@{H}:99|| cc @ben, or write to ben@mail.example",
        f"\x1b[1m{W}@{H}:99\x1b[0m",
        f"│ monsterboo join misty-fang-lan │\n│ tern-moth@{H}:99 │",
        f"> misty-fang-\n> lantern-moth@\n> {H}:99\n\nWill you join us?",
        f"{W}@{H}:99\n{W}@192.0.2.7:99",
        f"{W}@attic.exa… {W}@{H}:99",
        f"{'la ' * 2000}{W}@{H}:99{' la' * 2000}",
    ],
    ids=lambda text: ascii(text[:60]),
)
def test_an_invite_is_found_in_whatever_surrounds_it(text):
    assert str(read_invite(text)) == f"{W}@{H}:99"
    assert read_words(text) == W


@pytest.mark.parametrize(
    "after",
    [" :)", " :3", ":P", " :-/", ": 8 seats", ". See you", ". It is fun", " / Ada", "_", " 5"],
)
def test_what_follows_a_host_is_not_taken_for_more_of_it(after):
    assert str(read_invite(f"{W}@{H}{after}")) == f"{W}@{H}:7373"
    assert str(read_invite(f"{SEVEN}@https://{H}{after}")) == f"{SEVEN}@https://{H}"


@pytest.mark.parametrize(
    "text",
    [
        f"{SEVEN} @ben",
        f"{SEVEN} @ 8pm",
        f"magic: {SEVEN} (owl)",
        f"say the magic {SEVEN.replace('-', ' ')} to get in",
        f"{SEVEN} {SEVEN}",
        f"{SEVEN}\nor on my network {W}@{H}:99",
        f"{SEVEN} and join us",
    ],
)
def test_seven_words_are_found_beside_others(text):
    assert read_invite(text) == OnlineInvite(SEVEN)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{W}@{H}:99 or owl-owl-owl-owl@{H}:99", "more than one invite"),
        (f"{SEVEN}@https://relay.\nexample.org", "unclear.*//relay or at .*relay.example.org"),
        (f"{W}@attic.example. org", "unclear"),
        (f"{W}@{H}:73 73", "unclear"),
        (f"{W}@bücher.example:99", "not an address"),
        (f'<a href="mailto:{W}@{H}" rel="x">{W}@{H}</a>:4001/abcdefgh', "cut short"),
        (f"ben@mail.example wrote: misty-fang-lantren-moth@{H} cc @cy", "did you mean 'lantern'"),
    ],
)
def test_what_is_unclear_is_said_and_never_guessed(text, complaint):
    with pytest.raises(Problem, match=complaint):
        read_invite(text)


def test_a_relay_invite_joins_wherever_its_line_is_broken():
    whole = f"{W}@my-relay.example.org:4001/{CODE}"
    for at in range(len(whole)):
        assert str(read_invite(f"Here:\n{whole[:at]}\n{whole[at:]}\nSee you")) == whole
    assert str(read_invite(re.sub("(.{18})", "\\1\n", whole))) == whole


@pytest.mark.parametrize(
    "whole",
    [
        f"{W}@my-attic.example.org:7474",
        f"{W}@192.0.2.177:47474",
        f"{W}@[2001:db8::7]:7474",
        f"{SEVEN}@https://my-relay.example.com",
        f"{SEVEN}@http://198.51.100.11:3340",
    ],
)
def test_no_break_makes_it_another_place(whole):
    for at in range(len(whole)):
        try:
            assert str(read_invite(f"{whole[:at]}\n{whole[at:]}")) == whole
        except Problem as problem:
            assert "unclear" in str(problem), at


names = st.sampled_from(["attic", "attic.local", "my-relay.example.org", "a1.b2.example.co.uk"])
hosts = st.ip_addresses().filter(lambda ip: not ip.is_unspecified).map(str) | names
addresses = st.builds(Address, hosts, st.integers(1_024, 65_535))
fours = st.binary(min_size=4, max_size=4).map(spell)
sixes = st.lists(st.sampled_from(WORDS), min_size=6, max_size=6)
urls = st.builds(RelayUrl, st.sampled_from(["http", "https"]), addresses) | st.just(
    RelayUrl.parse("https://relay.example.org")
)
invites = st.builds(
    AddressInvite, fours, addresses, st.none() | st.binary().map(public_part)
) | st.builds(
    OnlineInvite, sixes.map(lambda six: "-".join([*six, check_word(six)])), st.none() | urls
)
CHATTER = (
    *(
        "hey!",
        "[21:04] Ada:",
        "@ben",
        "ben@mail.example wrote:",
        "come and join",
        "the magic words",
    ),
    *(
        ":)",
        ";-)",
        "<3",
        ":tada:",
        "🎃",
        "见",
        "привет",
        "at 8:30",
        "see https://chat.example/a?b=c",
    ),
    *("monsterboo join", "--name Owl", "me@laptop:~$", "owl", "(edited)", "...", "\n", "\n\n> "),
)
chatter = st.lists(st.sampled_from(CHATTER), max_size=4).map(" ".join)
WRAPPERS = ("{}", "`{}`", "```\n{}\n```", "**{}**", "_{}_", "~{}~", "<{}>", "({})", "“{}”.", "{},")
MAIL = r"[a-z-]+@[a-z0-9.-]+(?=:\d)"
LINKS = (
    lambda text: text,
    str.upper,
    lambda text: re.sub(MAIL, r"<mailto:\g<0>|\g<0>>", text),
    lambda text: re.sub(MAIL, r"[\g<0>](mailto:\g<0>)", text),
    lambda text: re.sub(MAIL, r'<a href="mailto:\g<0>">\g<0></a>', text),
    lambda text: re.sub(r"https?://(\S+)", r"<\g<0>|\1>", text),
    lambda text: re.sub(r"https?://\S+", r"[\g<0>](\g<0>)", text),
    lambda text: re.sub(r"[-.\[\]]", r"\\\g<0>", text),
    lambda text: text.replace("-", "\u2011").replace("@", "@\u200b"),
)


@settings(max_examples=1_000)
@given(invites, chatter, st.sampled_from(WRAPPERS), st.sampled_from(LINKS), chatter)
def test_every_form_of_invite_is_found_in_chat(invite, before, wrapper, link, after):
    assert read_invite(f"{before} {wrapper.format(link(str(invite)))} {after}") == invite
