import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcore.address import Address
from netcore.errors import Problem
from netcore.net.invite import SECRET_WORDS, Invite, new_words, public_part
from netcore.net.words import WORDS, spell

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
    assert Invite.parse(text) == Invite(SECRET, Address("192.0.2.7", 7373))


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
    assert Invite.parse(f"{SECRET}@{place}") == Invite(SECRET, Address(host, port), public)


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
        Invite.parse(text)


hosts = st.ip_addresses().filter(lambda ip: not ip.is_unspecified).map(str) | st.just("a-b.example")
invites = st.builds(
    Invite,
    st.binary(min_size=SECRET_WORDS, max_size=SECRET_WORDS).map(spell),
    st.builds(Address, hosts, st.integers(1, 65_535)),
    st.none() | st.binary().map(public_part),
)


@given(invites, st.sampled_from(["{}", "'{}'.", "monsterboo join {}", "({})"]))
def test_every_invite_survives_being_passed_on(invite, wrapping):
    assert Invite.parse(wrapping.format(str(invite).upper())) == invite


@given(st.text(), st.text())
def test_any_text_gives_an_invite_or_one_printable_sentence(before, after):
    for text in (f"{before}@{after}", f"{SECRET}@{after}"):
        try:
            shown = str(Invite.parse(text))
        except Problem as problem:
            shown = str(problem)
        assert shown.isprintable()


def test_the_words_carry_32_bits():
    assert len(set(WORDS)) ** len(new_words().split("-")) == 2**32
    assert not {"join", "watch"} & set(WORDS)
