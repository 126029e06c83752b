"""Each guest has their own language, and the host keeps theirs."""

import asyncio
import json
import re

import asyncssh
import pytest

from netcore.platform.home import Home
from tests.support.made_up_language import CLOSE, OPEN, english, has_marks, marked
from tests.tui.shortcuts.patches import made_up_language_installed
from tests.tui.ssh.client import CODE, KEY_ONLY, door_for, needs_openssh
from tests.tui.walks.checks import check_text
from tui import locales
from tui.guests.guest_list import SSH_GUESTS, GuestList, Person
from tui.ssh.languages import sent_in, split_user_name

ANY_CODE = r"\b(\w{4}-\w{4}-\w{4}):"
A_MESSAGE = f"{OPEN}.*{CLOSE}"
# Or OpenSSH would write a banner's letters as escapes.
IN_UTF8 = ("env", "LC_ALL=C.UTF-8")


@pytest.fixture(autouse=True)
def made_up():
    with made_up_language_installed():
        yield


def first_line(client):
    """A guest's process begins with their rejoin code."""
    return client.expect(f".*{ANY_CODE}.*\n")


@pytest.mark.parametrize(
    ("user_name", "parts"),
    [
        ("Robin+de", ("Robin", "de")),
        ("C+++EN", ("C++", "en")),
        ("+de", ("", "de")),
        *((name, (name, None)) for name in ("de", "Robin+", "Tom+Jo", "a+de.x", "a+../de")),
    ],
)
def test_only_an_installed_code_is_taken_from_a_user_name(user_name, parts):
    assert split_user_name(user_name) == parts


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({b"LANG": b"de_DE.UTF-8"}, "de"),
        ({b"LANG": b"de_DE", b"LC_MESSAGES": b"en_GB"}, "en"),
        ({b"LC_ALL": b"C", b"LANGUAGE": b"tlh:de"}, "de"),
        ({b"LANG": b"../de/\xff\0"}, "en"),
        ({b"LC_CTYPE": b"de_DE", b"LANG": b""}, None),
    ],
)
def test_only_an_installed_code_is_taken_from_the_variables(sent, code):
    assert sent_in(sent) == code


def test_the_guest_list_holds_a_language_only_for_those_who_named_one(tmp_path):
    (tmp_path / "ssh-guests.json").write_text(
        json.dumps([["a", 0, "bob", "Bob"], ["b", 0, "cy", "Cy"]])
    )
    guests = GuestList(Home(tmp_path), SSH_GUESTS)
    guests.note_language(Person("b", 0), "de")
    guests.note_arrival(Person("b", 0), "Cyril")
    guests.save()
    records = [["a", 0, "bob", "Bob"], ["b", 0, "cyril", "Cy", "de"]]
    assert json.loads((tmp_path / "ssh-guests.json").read_text()) == records
    assert GuestList(Home(tmp_path), SSH_GUESTS).language_of(Person("b", 0)) == "de"


@needs_openssh
async def test_a_language_is_asked_for_or_sent_and_is_remembered(clients):
    key = clients.key("bob")

    def first_evening():
        bob = clients.ssh("Bob+xx", "-T", "-oSetEnv=LANG=en_GB.UTF-8", key=key)
        assert has_marks(first_line(bob)[0])
        cy = clients.ssh("Cy", "-T", "-oSetEnv=LANG=xx_XX.UTF-8")
        line, code = first_line(cy).group(0, 1)
        assert has_marks(line)
        dot = clients.ssh("Dot", "-T", prefix=IN_UTF8)
        assert "English: add +xx to your user name." in english(dot.expect(r".*\+xx.*")[0])
        dot.expect(CODE)
        dot.expect(r"\bBob\b(?!\+)")
        assert has_marks(first_line(clients.ssh("Cy", "-T", password=code))[0])
        assert has_marks(first_line(clients.ssh("Bob", "-T", KEY_ONLY, key=key))[0])

    def next_evening():
        assert has_marks(first_line(clients.ssh("Bob", "-T", key=key))[0])
        clients.ssh("Bob+en", "-T", KEY_ONLY, key=key).expect(CODE)

    for evening in (first_evening, next_evening):
        async with door_for(clients):
            await asyncio.to_thread(evening)


@needs_openssh
async def test_a_guest_who_names_no_language_has_the_hosts(clients):
    def connect():
        assert has_marks(first_line(clients.ssh("Bob", "-T"))[0])
        clients.ssh("Cy", "-T", "-oSetEnv=LANG=tlh.UTF-8").expect(CODE)

    locales.choose("xx")
    async with door_for(clients):
        await asyncio.to_thread(connect)


@needs_openssh
def test_the_door_speaks_to_the_guest_and_to_the_host_each_in_their_language(clients):
    host = clients.open_table("terrible --players 2 --turn-clock 0", terminal=True)
    wrong = clients.ssh("Eve+xx", "-T", password="wrong", prefix=IN_UTF8)
    assert wrong.finish() == 255
    first = clients.ssh("Bob", "-T")
    first.expect("scissors")
    first.kill()
    host.expect("Bob is away")

    again = clients.ssh("Bob+xx", term="dumb", prefix=IN_UTF8)
    again.expect(f"{OPEN}Bob'")
    again.type(1)
    host.expect("says that they are Bob")
    host.type("admit")
    assert has_marks(first_line(again)[0])
    host.process.terminate()
    again.finish()

    refusals = [english(line) for line in re.findall(A_MESSAGE, wrong.text)]
    assert refusals.count("That is not the password.") == 3
    assert "Received disconnect" in wrong.text and "too many wrong" not in wrong.text
    check_text(re.split(ANY_CODE, again.text)[0].rpartition("\n")[0], ["Bob"])
    assert "The host has closed the room." in english(again.text)
    assert "The host has closed" not in again.text and not has_marks(host.text)


async def test_the_password_is_asked_for_in_the_guests_language(clients):
    class Guest(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            asked.extend(prompt for prompt, is_echoed in prompts if not is_echoed)
            return [clients.words]

    asked = []
    nothing_of_ours = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    async with door_for(clients):
        for name in ("Bob", "Bob+xx"):
            async with asyncssh.connect(
                "127.0.0.1",
                int(clients.port),
                username=name,
                client_factory=Guest,
                preferred_auth="keyboard-interactive",
                **nothing_of_ours,
            ):
                pass
    assert asked == ["Password: ", f"{marked('Password:')} "]
