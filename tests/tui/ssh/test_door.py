"""The door gives the game and nothing else, within its limits."""

import asyncio
import socket
import subprocess
import sys

import pytest

from netcore import Status, verify
from netcore.errors import Problem
from netcore.rate import Rate
from tests.tui.plain.program import PATIENCE, ROOT
from tests.tui.ssh.client import CODE, KEY_ONLY, door_for, eventually, needs_openssh
from tui.ssh import terminal

pytestmark = pytest.mark.filterwarnings("ignore:DSA is deprecated")


@needs_openssh
def test_everything_but_the_game_is_refused_and_the_game_goes_on(clients):
    host = clients.open_table("terrible --auto easy --players 2 --turn-clock 0")
    guest = clients.ssh("Bob", "-T", password=f"{clients.words.replace('-', ' ').title()} ")
    guest.expect("Rock, paper or scissors")

    def refused(program, words):
        assert program.finish() != 0
        assert words in program.text

    trace = clients.folder / "trace"
    refused(clients.ssh("Eve", "-T", password="misty-misty-misty"), "Permission denied")
    stranger = clients.ssh("Bob", KEY_ONLY, key=clients.key("eve"))
    refused(stranger, "Permission denied")
    refused(clients.ssh("Eve", command=["touch", trace]), "exec request failed")
    refused(clients.ssh("Eve", program="sftp"), "subsystem request failed")
    assert not trace.exists()

    with socket.create_server(("127.0.0.1", 0)) as target:
        target.setblocking(False)
        place = f"127.0.0.1:{target.getsockname()[1]}"
        remote = clients.ssh("Eve", "-N", "-oExitOnForwardFailure=yes", f"-R127.0.0.1:0:{place}")
        refused(remote, "remote port forwarding failed")
        with socket.create_server(("127.0.0.1", 0)) as free:
            entrance = free.getsockname()
        local = clients.ssh("Eve", "-N", "-v", f"-L127.0.0.1:{entrance[1]}:{place}")
        local.expect("Entering interactive session")
        with socket.create_connection(entrance, PATIENCE):
            local.expect("open failed")
        with pytest.raises(BlockingIOError):
            target.accept()

    guest.say_yes()
    assert (guest.finish(), host.finish()) == (0, 0)
    assert verify(*clients.logs("Ada")).status is Status.FINISHED


@needs_openssh
async def test_wrong_passwords_lock_out_the_words_but_not_a_guest_who_returns(clients, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.WRONG_AT_ONE_ADDRESS", Rate(per_second=1e-6, burst=3))

    def connect():
        code = clients.ssh("Bob", "-T").expect(CODE)[1]
        eve = clients.ssh("Eve", "-T", "-oNumberOfPasswordPrompts=50", password="wrong")
        assert eve.finish() == 255
        assert eve.passwords_asked() == 3
        late = clients.ssh("Cy", "-T")
        assert late.finish() == 255
        assert "try again in a minute" in late.text
        clients.ssh("Bob", "-T", password=code).expect("in the room: Ada's room")

    async with door_for(clients):
        await asyncio.to_thread(connect)


@needs_openssh
async def test_asking_about_a_key_after_logging_in_takes_nobodys_seat(clients, monkeypatch):
    import asyncssh  # not at the top, where its warnings would come before the filter

    from tui.ssh import server

    key, open_session = clients.key("bob"), server._Login.session_requested

    def ask_first(client):
        """asyncssh drops a question that comes this late, but a seat must not rest on that."""
        assert client.validate_public_key("Bob", asyncssh.read_public_key(f"{key}.pub"))
        return open_session(client)

    def connect():
        clients.ssh("Bob", "-T", key=key).expect("in the room: Ada's room")
        monkeypatch.setattr(server._Login, "session_requested", ask_first)
        assert clients.ssh("Eve", "-T").expect(r"(\w+) \(you\)")[1] == "Eve"

    async with door_for(clients):
        await asyncio.to_thread(connect)


@needs_openssh
async def test_guests_are_limited(clients, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.MAX_GUESTS", 1)

    def connect():
        clients.ssh("Bob", "-T").expect("in the room: Ada's room")
        extra = clients.ssh("Cy", "-T")
        assert extra.finish() == 1
        assert "all the guests that it can take" in extra.text

    async with door_for(clients):
        await asyncio.to_thread(connect)


@needs_openssh
async def test_connections_that_start_no_game_are_limited_in_number_and_time(clients, monkeypatch):
    monkeypatch.setattr("tui.ssh.server.MAX_PENDING_AT_ONE_ADDRESS", 1)

    def greeting():
        with socket.create_connection(("127.0.0.1", clients.port), PATIENCE) as client:
            try:
                return client.recv(100)
            except ConnectionResetError:
                return b""

    def connect():
        with socket.create_connection(("127.0.0.1", clients.port), PATIENCE) as idler:
            assert idler.recv(100).startswith(b"SSH-2.0")
            assert greeting() == b""
        eventually(greeting)
        monkeypatch.setattr("tui.ssh.server.MAX_PENDING_AT_ONE_ADDRESS", 8)
        monkeypatch.setattr("tui.ssh.server.LOGIN_TIME", 1.5)
        assert clients.ssh("Bob", "-N").finish() == 255

    async with door_for(clients):
        await asyncio.to_thread(connect)


@needs_openssh
async def test_the_host_key_lasts_is_private_and_is_the_one_that_ssh_shows(clients):
    async with door_for(clients) as first:
        guest = clients.ssh("Bob", "-v", KEY_ONLY)
        await asyncio.to_thread(guest.finish)
    assert f"ssh-ed25519 {first.fingerprint}" in guest.text
    key = clients.folder / "Ada" / "ssh_host_key"
    assert key.stat().st_mode & 0o777 == 0o600
    async with door_for(clients, int(clients.port)) as second:
        assert (second.command, second.fingerprint) == (first.command, first.fingerprint)
        with pytest.raises(Problem, match="is in use"):
            async with door_for(clients, int(clients.port)):
                pass
    key.write_text("not a key")
    with pytest.raises(Problem, match="host key"):
        async with door_for(clients):
            pass
    assert key.read_text() == "not a key"


def test_only_checked_terminal_settings_come_through():
    sent = {
        b"LD_PRELOAD": b"/x.so",
        b"TEXTUAL_LOG": b"/x",
        b"LANG": b"../../x.UTF-8",
        b"COLORTERM": b"$(x)",
        b"NO_COLOR": b"\x1b",
    }
    assert terminal.checked("../x", (1 << 31, 0), sent) == terminal.Terminal(
        {"LANG": "C.UTF-8", "TERM": "xterm", "NO_COLOR": "1"}, (terminal.MAX_SIZE[0], 24)
    )
    sent = {b"LANG": b"en_GB.UTF-8", b"LC_ALL": b"C", b"COLORTERM": b"24bit"}
    assert terminal.checked("screen.xterm-256color", (90, 30), sent) == terminal.Terminal(
        {"LANG": "C", "TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, (90, 30)
    )
    assert terminal.checked(None, (0, 0), {}).plain and terminal.checked("dumb", (9, 9), {}).plain


def test_without_pseudo_terminals_line_mode_loads_and_the_door_says_why_it_is_shut():
    program = (
        "import asyncio, sys\n"
        "sys.modules.update(dict.fromkeys(['termios', 'pty', 'resource', 'asyncssh', 'textual']))\n"
        "import tui.plain.launch, tui.ssh.door\n"
        "asyncio.run(tui.ssh.door.SshDoor.open(None, None, 0))"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert "Problem: The SSH door needs pseudo-terminals" in ran.stderr
