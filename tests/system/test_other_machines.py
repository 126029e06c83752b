"""Commands, as other shells, names and limits meet them."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, assert_one_finished_game, patched, run, run_here
from tests.tui.plain.program import Programs
from tui.quoting import command

WORDS = ("a-b@[2001:db8::7]:7373", "[fe80::1%eth0]:1", "a@http://[::1]:1", "a b", "$HOME!'\\*", "")


@pytest.mark.parametrize(
    "shell", [["sh"], ["bash", "-O", "failglob"], ["zsh", "-f"], ["fish", "-N"]]
)
def test_a_printed_command_means_the_same_in_any_shell(shell):
    if not shutil.which(shell[0]):
        pytest.skip(f"{shell[0]} is not installed")
    line = "printf '%s\\n' " + command(*WORDS)
    said = subprocess.check_output([*shell, "-c", line], text=True, timeout=PATIENCE)
    assert tuple(said.splitlines()) == WORDS


def test_only_what_needs_it_is_quoted_and_so_that_windows_can_read_it():
    assert command("join", "a-b@192.0.2.7:1/x", "a@[::1]:1") == 'join a-b@192.0.2.7:1/x "a@[::1]:1"'


def test_commands_with_an_ipv6_address_are_printed_in_quotes(tmp_path, crowd):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with Programs(tmp_path) as programs:
        host = programs.monsterboo("Ada", "host --plain --listen [::1]:0")
        host.expect(r'monsterboo join "[a-z-]+@\[::1\]:\d+"\n')
    assert re.search(r'--relay "\[::1\]:\d+"\n', crowd.relay("[::1]:0").line())


@pytest.mark.usefixtures("cheap")
def test_everyone_can_listen_on_localhost(crowd):
    by_name = ("--listen", "localhost:0")
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, *by_name)
    invite = host.event("invite")["invite"].replace("127.0.0.1", "localhost")
    guest = crowd.auto("Ben", "join", f"Come! <{invite}> :)", "--listen", "localhost")
    assert_one_finished_game([host, guest])
    looking = run_here(guest.home, "join", "--json", "--listen", "localhost")
    assert looking.returncode == 0 and "nothing is looked up" in looking.stderr


@pytest.mark.skipif(not Path("/proc/self/limits").exists(), reason="it reads a limit from /proc")
def test_the_relay_raises_its_limit_on_descriptors(crowd):
    few = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, 1024))"
    limits = Path(f"/proc/{crowd.relay(prefix=patched(few)).popen.pid}/limits").read_text()
    assert re.search(r"Max open files +1024 ", limits)


@pytest.mark.parametrize("arguments", [["rules"], ["play", "--plain"], ["play", "--auto", "easy"]])
def test_a_fault_of_ours_outside_the_app_is_written_down(tmp_path, arguments):
    sabotage = (
        "import netcore.platform.rules_pages as r, netcore.table.play as p; "
        "r.rules_text = p.Play.advance = lambda *_: 1 / 0"
    )
    done = run(tmp_path, *arguments, prefix=patched(sabotage))
    assert done.returncode == 1
    told = r"monsterboo stopped .*ZeroDivisionError.*crash\.txt\.\n(Your seat is kept.*\n)?"
    assert re.fullmatch(told, done.stderr)
    assert "ZeroDivisionError" in (tmp_path / "crash.txt").read_text()
