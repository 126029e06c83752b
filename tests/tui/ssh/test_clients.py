"""Whatever keys a client has, and however it is set up, its owner gets three tries at the words."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from tests.tui.plain.program import PATIENCE
from tests.tui.ssh.client import KEY_ONLY, door_for, needs_openssh

pytestmark = [needs_openssh, pytest.mark.filterwarnings("ignore:DSA is deprecated")]

LET_IN = "exec request failed"  # a command is refused only after that, and starts no process


def new_keys(count):
    import asyncssh  # not at the top, where its warnings would come before the filter

    return [asyncssh.generate_private_key("ssh-ed25519") for _ in range(count)]


async def agent_with(clients, name, keys):
    import asyncssh

    path = clients.folder / name
    agent = clients.start(["ssh-agent", "-D", "-a", name], None, root=clients.folder)
    await asyncio.to_thread(agent.expect, "SSH_AUTH_SOCK")
    async with asyncssh.connect_agent(str(path)) as connection:
        await connection.add_keys(keys)
    return path


async def assert_three_tries(clients, *options, wrong=2, **how):
    typed, more = "wrong\n" * wrong + clients.words, "-oNumberOfPasswordPrompts=9"
    guest = clients.ssh("Bob", more, *options, password=typed, command=["true"], **how)
    await asyncio.to_thread(guest.finish)
    assert (LET_IN if wrong < 3 else "too many wrong passwords") in guest.text
    assert guest.passwords_asked() == 3


async def test_each_way_of_asking_for_a_password(clients):
    key, password_first = clients.key("bob"), "-oPreferredAuthentications=password,publickey"
    async with door_for(clients):
        await assert_three_tries(clients, "-oPasswordAuthentication=no", key=key)
        await assert_three_tries(clients, password_first, key=key)
        await assert_three_tries(clients, password_first, key=key, wrong=3)


async def test_more_certificates_than_the_door_looks_at(clients):
    authority, *keys = new_keys(100)
    options = []
    for number, key in enumerate(keys):
        certificate = authority.generate_user_certificate(key, "bob")
        certificate.write_certificate(path := clients.folder / f"{number}-cert.pub")
        options.append(f"-oCertificateFile={path}")
    async with door_for(clients):
        await assert_three_tries(clients, *options)


async def test_a_key_whose_passphrase_is_forgotten(clients):
    async with door_for(clients):
        await assert_three_tries(clients, key=clients.key("bob", passphrase="forgotten"))


async def test_a_full_agent_and_a_return_by_its_fiftieth_key(clients):
    keys = new_keys(150)
    async with door_for(clients):
        alone = await agent_with(clients, "one", [keys[49]])
        await asyncio.to_thread(clients.ssh("Bob", "-T", agent=alone).expect, "in the room")
        full = await agent_with(clients, "all", keys)
        back = clients.ssh("Bob", KEY_ONLY, agent=full, command=["true"])
        await asyncio.to_thread(back.expect, LET_IN)
        await assert_three_tries(clients, agent=await agent_with(clients, "rest", keys[50:]))


async def test_offers_of_an_unknown_kind_cost_no_try_until_the_connection_is_closed(clients):
    """Some libraries go on offering keys after the door has stopped asking for them."""
    import asyncssh
    from asyncssh.packet import Boolean, String

    from tui.ssh.server import MAX_REQUESTS

    async def connect(offers):
        class Stubborn(asyncssh.SSHClient):
            def connection_made(self, connection):
                self.connection = connection

            async def password_auth_requested(self):
                refused, connection = asyncio.Queue(), self.connection
                connection._packet_handlers = connection._packet_handlers | {
                    51: lambda *_: refused.put_nowait(None)
                }
                head = map(String, ("Bob", "ssh-connection", "publickey"))
                offer = (*head, Boolean(False), String("ssh-new"), String(String("ssh-new")))
                for _ in range(offers):
                    connection.send_packet(50, *offer)
                    await refused.get()
                del connection._packet_handlers
                return clients.words

        apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        how = {"username": "Bob", "preferred_auth": "password", "client_factory": Stubborn}
        async with asyncio.timeout(PATIENCE):
            (await asyncssh.connect("127.0.0.1", int(clients.port), **apart, **how)).abort()

    async with door_for(clients):
        await connect(200)
        with pytest.raises(asyncssh.PermissionDenied, match="PubkeyAuthentication=no"):
            await connect(MAX_REQUESTS)


async def test_nobody_is_turned_away_before_the_limit_on_pending_connections(clients, monkeypatch):
    from tui.ssh.server import MAX_PENDING

    monkeypatch.setattr("tui.ssh.server.MAX_PENDING_AT_ONE_ADDRESS", MAX_PENDING)

    def connect_many():
        with ExitStack() as stack:
            for _ in range(MAX_PENDING):
                client = socket.create_connection(("127.0.0.1", clients.port), PATIENCE)
                assert stack.enter_context(client).recv(100).startswith(b"SSH-2.0")

    async with door_for(clients):
        await asyncio.to_thread(connect_many)
