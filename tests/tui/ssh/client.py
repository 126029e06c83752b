"""The real OpenSSH client, kept away from this machine's own keys, agent and configuration."""

import os
import re
import shutil
import subprocess
import time

import pytest

from tests.tui.plain.program import PATIENCE, Programs

needs_openssh = pytest.mark.skipif(
    os.name != "posix" or not all(map(shutil.which, ("ssh", "sftp", "ssh-keygen"))),
    reason="it needs the OpenSSH client and pseudo-terminals",
)

CODE = r"rejoin code is ([a-z0-9-]+):"


class Clients(Programs):
    port = words = None

    def open_table(self, arguments, **how):
        host, invite = self.host(f"{arguments} --ssh 0", **how)
        self.words = invite.partition("@")[0]
        self.port = host.expect(r"ssh -p (\d+) 127\.0\.0\.1")[1]
        self.fingerprint = host.expect(r"SHA256:[\w+/]{43}")[0]
        return host

    def key(self, name):
        path = self.folder / f"{name}.key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def ssh(
        self,
        name,
        *options,
        password=None,
        key="none",
        term=None,
        command=(),
        program="ssh",
        prefix=(),
    ):
        """With `term`, on a terminal of that kind; otherwise on pipes."""
        asker = self.folder / "askpass"
        if not asker.exists():
            asker.write_text('#!/bin/sh\nprintf "%s\\n" "$PASSWORD"\n')
            asker.chmod(0o700)
        settings = {
            "User": name,
            "Port": self.port,
            "IdentityAgent": "none",
            "IdentityFile": key,
            "IdentitiesOnly": "yes",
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
        }
        line = [
            *prefix,
            program,
            "-F",
            os.devnull,
            *(f"-o{k}={v}" for k, v in settings.items()),
            *options,
        ]
        return self.start([*line, "127.0.0.1", *command], environment, term and (80, 24))

    def leftovers(self):
        return list(self.temporary.iterdir())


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
