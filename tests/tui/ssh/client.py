"""The real OpenSSH client, kept away from this machine's own keys, agent and configuration."""

import asyncio
import os
import re
import shutil
import subprocess
import time
from contextlib import aclosing, asynccontextmanager

import pytest

from netcore.address import Address
from netcore.client import flows
from netcore.table.terms import Terms
from tests.support.sessions import someone
from tests.tui.plain.program import PATIENCE, Programs
from tui.guests.guests import Guests
from tui.ssh.door import SshDoor

needs_openssh = pytest.mark.skipif(
    os.name != "posix" or not all(map(shutil.which, ("ssh", "sftp", "ssh-keygen", "ssh-agent"))),
    reason="it needs the OpenSSH client and pseudo-terminals",
)

CODE = r"rejoin code is ([a-z0-9-]+):"
KEY_ONLY = "-oPreferredAuthentications=publickey"
LOOPBACK = Address("127.0.0.1", 0)
# It gives the lines of $PASSWORD in turn, and then the last again. It knows no key's passphrase.
ASKER = """#!/bin/sh
case "$1" in *passphrase*) exit 1;; esac
echo >> "$ASKED"
printf '%s\\n' "$PASSWORD" | head -n $(wc -l < "$ASKED") | tail -n 1
"""


class Clients(Programs):
    port = words = None

    def open_table(self, arguments, **how):
        host, invite = self.host(f"{arguments} --ssh 0", **how)
        self.words = invite.partition("@")[0]
        self.port = host.expect(r"ssh -p (\d+) 127\.0\.0\.1")[1]
        self.fingerprint = host.expect(r"SHA256:[\w+/]{43}")[0]
        return host

    def key(self, name, passphrase=""):
        path = self.folder / f"{name}.key"
        kind = ("-t", "ed25519", "-a", "1", "-N", passphrase)
        subprocess.run(["ssh-keygen", "-q", *kind, "-f", path], check=True)
        return path

    def ssh(
        self,
        name,
        *options,
        password=None,
        key="none",
        agent="none",
        term=None,
        size=(80, 24),
        command=(),
        program="ssh",
        prefix=(),
    ):
        """With `term`, on a terminal of that kind; otherwise on pipes."""
        asker = self.folder / "askpass"
        if not asker.exists():
            asker.write_text(ASKER)
            asker.chmod(0o700)
        settings = {
            "User": name,
            "Port": self.port,
            "IdentityAgent": agent,
            "IdentityFile": key,
            "IdentitiesOnly": "yes" if agent == "none" else "no",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
        }
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "TERM": term or "xterm",
            "SSH_ASKPASS": str(asker),
            "SSH_ASKPASS_REQUIRE": "force",
            "PASSWORD": password or self.words,
            "ASKED": str(asked := self.folder / f"asked-{len(self._started)}"),
        }
        line = [
            *prefix,
            program,
            "-F",
            os.devnull,
            *(f"-o{k}={v}" for k, v in settings.items()),
            *options,
        ]
        client = self.start([*line, "127.0.0.1", *command], environment, term and size)
        client.passwords_asked = lambda: asked.read_text().count("\n") if asked.exists() else 0
        return client

    def leftovers(self):
        return list(self.temporary.iterdir())


@asynccontextmanager
async def door_for(clients, port=0):
    """A lobby in this process, whose limits a test can lower."""
    me = someone(clients.folder, "Ada")
    table = me.start(flows.host(Terms(), flows.Hosting(listen=LOOPBACK)))
    try:
        async with asyncio.timeout(PATIENCE), aclosing(table.scenes()) as scenes:
            while not table.invitation.invites:
                await anext(scenes)
        door = await SshDoor.open(Guests(table, me.store, print), LOOPBACK, port)
        clients.port, clients.words = door.command.split()[2], door.password
        try:
            yield door
        finally:
            await door.close()
    finally:
        await table.close()


def processes():
    """The parent, state and command line of every process."""
    columns = ["-o", "pid=", "-o", "ppid=", "-o", "stat=", "-o", "args="]
    if not shutil.which("ps"):
        pytest.skip("it needs ps")
    listing = subprocess.check_output(["ps", "-A", "-ww", *columns], text=True, errors="replace")
    rows = re.findall(r"(?m)^ *(\d+) +(\d+) +(\S+) +(.*)", listing)
    return {int(pid): (int(parent), line) for pid, parent, state, line in rows if state[0] != "Z"}


def children(host):
    return {pid: line for pid, (parent, line) in processes().items() if parent == host.process.pid}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
