import socket
from itertools import combinations, product

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from netcore.address import Address
from netcore.errors import Problem
from netcore.link.invite import (
    ONLINE_WORDS,
    SECRET_WORDS,
    AddressInvite,
    OnlineInvite,
    public_part,
    read_invite,
)
from netcore.link.invite_key import InviteKey
from netcore.link.words import WORDS, check_word, spell, starting_with
from tests.support.memory_ports import InlineWorkers
from tui.cli import cli

SECRET = "misty-fang-lantern-moth"
PLAIN = f"{SECRET}@192.0.2.7:7373"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.upper(),
        "Misty fang lantern moth @ 192.0.2.7:7373",
        "misty_fang, lantern–moth@192.0.2.7 : 7373",
        f'"{PLAIN}"',
        f"“{PLAIN}”.",
        f"`{PLAIN}`",
        f"<{PLAIN}>!",
        f"{PLAIN}.",
        f"{PLAIN}\r\n",
        f"\ufeff{PLAIN}\u200b",
        f"monsterboo join {PLAIN}",
        f"me@laptop:~$ monsterboo join --watch '{PLAIN}' --name Ada",
        f"Come and play: {PLAIN}, see you there",
        f"{SECRET}@192.0.2.7",
        f"{SECRET}＠192.0.2.7.",
    ],
)
def test_an_invite_is_read_as_people_pass_it_on(text):
    assert read_invite(text) == AddressInvite(SECRET, Address("192.0.2.7", 7373))


@pytest.mark.parametrize(
    ("place", "host", "port", "public"),
    [
        ("Attic.Example.org:99", "attic.example.org", 99, None),
        ("attic.local.", "attic.local", 7373, None),
        ("[2001:DB8::7]:99", "2001:db8::7", 99, None),
        ("[::1]", "::1", 7373, None),
        ("2001:db8::7", "2001:db8::7", 7373, None),
        ("relay.example/ABCDEFGH23456777.", "relay.example", 4001, "abcdefgh23456777"),
    ],
)
def test_places(place, host, port, public):
    assert read_invite(f"{SECRET}@{place}") == AddressInvite(SECRET, Address(host, port), public)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "paste all of it"),
        (SECRET, "paste all of it"),
        (f"{SECRET}@", "paste all of it"),
        ("monsterboo join fang-lantern-moth@attic", "4 words, not 3"),
        ("misty-fang-lantren-moth@attic", "did you mean 'lantern'"),
        (f"{SECRET}@192.0.2.777", "not an address"),
        (f"{SECRET}@192.0.2", "not an address"),
        (f"{SECRET}@attic:73737", "not a port"),
        (f"{SECRET}@0.0.0.0", "Nobody can be reached"),
        (f"{SECRET}@relay.example/abcdefgh", "cut short"),
    ],
)
def test_a_bad_invite_names_its_fault(text, complaint):
    with pytest.raises(Problem, match=complaint):
        read_invite(text)


hosts = st.ip_addresses().filter(lambda ip: not ip.is_unspecified).map(str) | st.just("a-b.example")
invites = st.builds(
    AddressInvite,
    st.binary(min_size=SECRET_WORDS, max_size=SECRET_WORDS).map(spell),
    st.builds(Address, hosts, st.integers(1, 65_535)),
    st.none() | st.binary().map(public_part),
)


@given(invites, st.sampled_from(["{}", "'{}'.", "monsterboo join {}", "({})"]))
def test_every_invite_survives_being_passed_on(invite, wrapping):
    assert read_invite(wrapping.format(str(invite).upper())) == invite


@given(st.text(), st.text())
def test_any_text_gives_an_invite_or_one_printable_sentence(before, after):
    for text in (f"{before}@{after}", f"{SECRET}@{after}"):
        try:
            shown = str(read_invite(text))
        except Problem as problem:
            shown = str(problem)
        assert shown.isprintable()


async def test_the_words_carry_32_bits():
    key = await InviteKey.draw(InlineWorkers(), SECRET_WORDS)
    assert len(set(WORDS)) ** len(key.words.split("-")) == 2**32
    assert not {"join", "watch"} & set(WORDS)


SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
six_words = st.lists(st.sampled_from(WORDS), min_size=6, max_size=6)
seven_words = six_words.map(lambda words: [*words, check_word(words)])


@pytest.mark.parametrize(
    "text",
    [
        SEVEN,
        SEVEN.replace("-", " ").title() + ".",
        SEVEN.replace("-", ", "),
        SEVEN.replace("-", "\r\n"),
        SEVEN.replace("-", " -- "),
        f"“{SEVEN}”\u200b",
        f"me@laptop:~$ monsterboo join --watch '{SEVEN}' --name Owl",
        f"@Ben the magic words: {SEVEN}, see you there",
    ],
)
def test_seven_words_are_read_as_people_pass_them_on(text):
    assert read_invite(text) == OnlineInvite(SEVEN)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("HTTPS://Relay.Example.org/.", "https://relay.example.org"),
        ("https://relay.example.org:443", "https://relay.example.org"),
        ("http://[2001:db8::7]:3340", "http://[2001:db8::7]:3340"),
        ("https://join.example.org --name Ada", "https://join.example.org"),
    ],
)
def test_seven_words_may_name_their_relay(typed, url):
    assert str(read_invite(f"monsterboo join {SEVEN} @ {typed}")) == f"{SEVEN}@{url}"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SECRET, "seven words, or four words, an @"),
        (SEVEN.removeprefix("moth-"), "7 words, not 6.*missing"),
        (SEVEN.removeprefix("moth-lemon-"), "7 words, not 5"),
        (f"Here you are: {SEVEN.removeprefix('moth-')}", "7 words, not 6"),
        (f"{SEVEN}-owl", "7 words, not 8.*extra"),
        (SEVEN.replace("koala", "coala"), "did you mean 'koala'"),
        (f"Here you are: {SEVEN.replace('koala', 'coala')}", "did you mean 'koala'"),
        (SEVEN.replace("koala", "owl"), "One of those seven words"),
        (SEVEN.replace("koala-toffee", "toffee-koala"), "'toffee' and 'koala' may be swapped"),
        (f"{SEVEN}@192.0.2.7", "need no address"),
        (f"{SECRET}@https://relay.example.org", "7 words, not 4"),
        (f"{SEVEN}@ftp://relay.example.org", "not a relay's URL"),
        (f"{SEVEN}@https://relay.example.org/path", "not a relay's URL"),
        (f"{SEVEN}@https://relay.example.org:0", "No relay can be reached"),
    ],
)
def test_a_bad_online_invite_names_its_fault(text, complaint):
    with pytest.raises(Problem, match=complaint):
        read_invite(text)


def slips(words, replacements):
    for at, word in product(range(7), replacements):
        yield [*words[:at], word, *words[at + 1 :]]
    for first, second in combinations(range(7), 2):
        swapped = list(words)
        swapped[first], swapped[second] = words[second], words[first]
        yield swapped


@given(seven_words, st.sampled_from(WORDS))
@example(SEVEN.split("-"), None)  # the sum is linear, so every slip in one invite stands for all
def test_every_wrong_word_and_every_swap_is_refused(words, wrong):
    assert read_invite(" ".join(words)) == OnlineInvite("-".join(words))
    for slip in slips(words, [wrong] if wrong else WORDS):
        if slip != words:
            with pytest.raises(Problem, match=r"with the host|with them"):
                read_invite(" ".join(slip))


def test_a_slip_is_refused_before_any_socket_is_made(monkeypatch):
    made = []
    monkeypatch.setattr(socket.socket, "__init__", lambda *arguments, **_: made.append(arguments))
    for slip in slips(SEVEN.split("-"), ["owl"]):
        assert "words" in str(CliRunner().invoke(cli, ["join", "--auto", "easy", *slip]).exception)
    assert made == []


@given(st.text())
def test_any_text_beside_seven_words_gives_an_invite_or_one_printable_sentence(noise):
    for text in (noise, f"{noise} {SEVEN}", f"{SEVEN}@{noise}", f"{SEVEN}@https://{noise}"):
        try:
            shown = str(read_invite(text))
        except Problem as problem:
            shown = str(problem)
        assert shown.isprintable()


def test_four_letters_finish_any_word():
    assert [starting_with(word[:4]) for word in WORDS] == [[word] for word in WORDS]


async def test_drawn_invites_differ_in_all_six_secret_words():
    keys = [await InviteKey.draw(InlineWorkers(), ONLINE_WORDS) for _ in range(40)]
    drawn = [read_invite(key.words).words.split("-") for key in keys]
    assert all(len(set(column)) > 20 for column in zip(*drawn, strict=True))
