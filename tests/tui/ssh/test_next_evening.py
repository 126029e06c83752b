"""A saved room opens its door again, and a guest who proves the same key has the same row."""

import asyncio
import json
import shutil
import socket
from contextlib import asynccontextmanager

import pytest

from netcore.address import Address
from netcore.client import flows
from netcore.client.scenes import DoorKind, RoomScene
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage.identity import load_identity
from netcore.storage.rooms import saved_rooms
from netcore.table.terms import Terms
from tests.support.sessions import someone
from tests.tui.plain.program import PATIENCE
from tests.tui.ssh.client import KEY_ONLY, eventually, needs_openssh
from tui.guests import guest_list
from tui.guests.guest_list import SSH_GUESTS, GuestList, Person
from tui.lifecycle import Lifecycle

pytestmark = [needs_openssh, pytest.mark.filterwarnings("ignore:DSA is deprecated")]

HERE = flows.Hosting(listen=Address("127.0.0.1", 0), name="Friday")


@pytest.fixture
def ada(tmp_path):
    return someone(tmp_path, "Ada")


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


@asynccontextmanager
async def evening(me, invite=None, **how):
    """In this process: `me` joins by the invite, or opens their saved room, or else a new one."""
    if invite:
        started = me.start(flows.join(invite))
    elif saved_rooms(me.store)[0]:
        started = me.start(flows.reopen(None, flows.Hosting()))
    else:
        started = me.start(flows.host(Terms(), HERE))
    shown = []

    async def follow():
        async for scene in lifecycle.scenes():
            shown.append(isinstance(scene, RoomScene))

    async with Lifecycle(started, me.store, **how) as lifecycle:
        following = asyncio.create_task(follow())
        await until(lambda: any(shown) or (following.done() and following.result()))
        yield lifecycle
    await following


def has_heard(lifecycle, news):
    return any(news in str(line.text) for line in lifecycle.session.scene.chat)


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_next_friday_the_door_is_open_and_the_guest_has_their_row_and_name(clients):
    key = clients.key("sam")
    host = clients.open_table("terrible --plain --players 2 --room Friday")
    sam = clients.ssh("sjones", key=key, term="dumb")
    sam.expect("What should the others call you")
    sam.type("Sam")
    host.expect("(?i)scissors")
    host.type("leave")
    sam.expect("You win!")
    assert host.finish() == 0

    host = clients.monsterboo("Ada", "room --auto easy --players 2")
    invite = json.loads(host.expect(r'\{"event": "invite".*\n')[0])
    assert invite["ssh"] == f"ssh -p {clients.port} 127.0.0.1"
    assert clients.ssh("sjones", KEY_ONLY, key=key).finish() == 255
    clients.words = invite["invite"].partition("@")[0]
    sam = clients.ssh("sjones", key=key, term="dumb")
    sam.expect("You are Sam here")
    sam.expect("(?i)scissors")
    sam.type("resign", "resign")
    sam.expect("What now")
    sam.type("leave", "leave")
    assert host.finish() == 0
    (room,), _ = saved_rooms(Home(clients.folder / "Ada"))
    rows = sorted((row.name, row.played, row.won) for row in room.summary.standings)
    assert rows == [("Ada", 2, 1), ("Sam", 2, 1)]
    assert "new key" not in sam.text and "no SSH key" not in sam.text


async def test_only_a_signature_gives_a_row_and_people_who_share_a_key_have_one_each(clients, ada):
    shared, *spares = (clients.key(f"key{number}") for number in range(10))
    public_only = shutil.copy(f"{shared}.pub", clients.folder / "copied.pub")

    async def come(lifecycle, name, *options, **how):
        def player():
            return next((p for p in lifecycle.session.scene.players if p.name == name), None)

        await until(lambda: lifecycle.ssh.door.password)
        clients.port, clients.words = lifecycle.ssh.door.port, lifecycle.ssh.door.password
        guest = clients.ssh(name, "-T", *options, **how)
        await asyncio.to_thread(guest.expect, "in the room")
        return guest, await until(player)

    async with evening(ada, ports={DoorKind.SSH: 0}) as first:
        _, sam = await come(first, "Sam", key=shared)
        _, kim = await come(first, "Kim", key=shared)
        assert sam.fingerprint != kim.fingerprint

    async with evening(ada) as second:
        offerer, other = await come(second, "Sam", "-v", key=public_only)
        assert "Server accepts key" in offerer.text
        assert other.fingerprint not in (sam.fingerprint, kim.fingerprint)
        await asyncio.to_thread(offerer.expect, "To keep your row, run ssh-keygen")

        # She comes before Sam does, and her client now tries nine other keys first.
        others_first = [f"-i{key}" for key in (*spares[1:], shared)]
        guest, again = await come(second, "Kim", *others_first, key=spares[0])
        assert again.fingerprint == kim.fingerprint

        second.session.room.remove(again.handle)
        await asyncio.to_thread(guest.finish)
        old = clients.ssh("Kim", "-T", key=shared)
        assert await asyncio.to_thread(old.finish) == 255, "her key and the old words are no use"
        assert (await come(second, "Kim", key=shared))[1].fingerprint == kim.fingerprint

        await second.ssh.shut()
        await asyncio.to_thread(offerer.expect, "The host has shut the SSH door")


async def test_a_taken_port_is_told_and_kept_and_a_shut_door_stays_shut(ada):
    async with evening(ada, ports={DoorKind.SSH: 0}) as first:
        port = first.ssh.door.port
    with socket.create_server(("127.0.0.1", port)):
        async with evening(ada) as blocked:
            assert not blocked.ssh.door and has_heard(blocked, f"Port {port} is in use")
    async with evening(ada) as third:
        assert third.ssh.door.command == f"ssh -p {port} 127.0.0.1"
        await third.ssh.shut()
        assert not is_listening(port)
        with pytest.raises(Problem, match="shut already"):
            await third.ssh.shut()
    async with evening(ada) as shut:
        assert not shut.ssh.door
        await shut.ssh.open(port)
    for how in ({"ports": {DoorKind.SSH: None}}, {}):
        async with evening(ada, **how) as shut:
            assert not (shut.ssh.door or shut.ssh.is_wanted)


async def test_the_door_waits_until_its_owner_is_the_host(clients, ada):
    async with evening(ada, ports={DoorKind.SSH: 0}) as first:
        ben = someone(clients.folder, "Ben")
        async with evening(ben, next(iter(first.session.invitation.invites))) as other:
            await until(lambda: len(first.session.scene.players) == 2)
            players = {player.name: player.handle for player in first.session.scene.players}
            first.session.room.hand_on(players["Ben"])
            await until(lambda: has_heard(first, "takes no new guests"))
            clients.port, clients.words = first.ssh.door.port, "any"
            late = clients.ssh("Cy", "-T")
            assert await asyncio.to_thread(late.finish) == 255
            assert "not the host just now" in late.text
            await first.close()

            async with evening(ada) as back:
                await until(lambda: has_heard(back, "opens if you become the host"))
                assert not is_listening(clients.port)
                await until(lambda: len(other.session.scene.players) == 2)
                other.session.room.hand_on(players["Ada"])
                assert (await until(lambda: back.ssh.door)).port == clients.port


def test_resume_opens_the_door_or_says_why_not(clients):
    rooms = clients.folder / "Ada" / "rooms"
    host = clients.monsterboo("Ada", "host terrible --plain --bots 1 --players 2 --ssh 0")
    clients.port = host.expect(r"ssh -p (\d+) 127")[1]
    eventually(lambda: any(b"ssh" in path.read_bytes() for path in rooms.glob("*.room")))
    host.expect("(?i)scissors")
    host.kill()
    with socket.create_server(("127.0.0.1", int(clients.port))):
        host = clients.monsterboo("Ada", "resume --auto easy --auto-delay 60")
        host.expect(f"could not open again. Port {clients.port} is in use")
        host.kill()
    clients.monsterboo("Ada", "resume --plain").expect(f"ssh -p {clients.port} 127.0.0.1")


def test_a_row_needs_the_key_and_this_host_but_no_list(tmp_path, monkeypatch):
    ada, ben = Home(tmp_path / "Ada"), Home(tmp_path / "Ben")
    load_identity(ada), load_identity(ben)
    guests = GuestList(ada, SSH_GUESTS)
    guests.note_arrival(sam := guests.choose("one", "sam", set()), "sam")
    guests.save()
    seed = guests.identity_seed(sam)
    assert GuestList(ada, SSH_GUESTS).choose("one", "root", set()) == sam
    assert seed != GuestList(ben, SSH_GUESTS).identity_seed(sam)
    assert seed != guests.identity_seed(guests.choose("two", "sam", set()))

    (ada.path / "ssh-guests.json").unlink()
    guests = GuestList(ada, SSH_GUESTS)
    assert guests.identity_seed(guests.choose("one", "sam", set())) == seed
    monkeypatch.setattr(guest_list, "MAX_ENTRIES", 2)
    for key in "abc":
        guests.note_arrival(Person(key, 0), "sam")
    guests.save()
    assert [person.key for person in GuestList(ada, SSH_GUESTS).known_as("Sam")] == ["b", "c"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[["one", 0, "sam", "Sam"],\n oops]', "line 2, column 2"),
        (b'[["one", 0, "zoe", "Zo\xeb"]]', "position 22"),
        (b'[["one", "x"]]', "of the wrong length"),
        (b"", "line 1, column 1"),
    ],
)
def test_a_damaged_guest_list_is_reported_and_left_as_it_is(tmp_path, content, cause):
    load_identity(home := Home(tmp_path))
    seed = GuestList(home, SSH_GUESTS).identity_seed(Person("one", 0))
    (path := tmp_path / "ssh-guests.json").write_bytes(content)
    guests = GuestList(home, SSH_GUESTS)
    assert str(path) in str(guests.fault) and cause in str(guests.fault)
    guests.note_arrival(sam := guests.choose("one", "sam", set()), "sam")
    guests.save()
    assert guests.identity_seed(sam) == seed
    assert path.read_bytes() == content

    path.write_text('[["two", 0, "kim", "Kim"]]')
    guests.save()
    repaired = GuestList(home, SSH_GUESTS)
    assert (repaired.known_as("sam"), repaired.name_of(Person("two", 0))) == ([sam], "Kim")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_guest_list_opens_with_a_byte_order_mark_and_windows_line_ends(tmp_path, encoding):
    (tmp_path / "ssh-guests.json").write_bytes('[\r\n["one", 0, "z", "Zoë"]\r\n]'.encode(encoding))
    guests = GuestList(Home(tmp_path), SSH_GUESTS)
    assert (guests.fault, guests.name_of(Person("one", 0))) == (None, "Zoë")
