"""A program on pipes or on a pseudo-terminal, and the lines that it has printed."""

import os
import re
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

PATIENCE = 90
ROOT = Path(__file__).parents[3]
SHORTCUTS = ROOT / "tests" / "tui" / "shortcuts"


class Program:
    def __init__(self, command, environment, size=None, root=ROOT):
        self.output = b""
        self._seen = 0
        self._ended = False
        self._news = threading.Condition()
        self._terminal = size is not None
        if size:
            if os.name != "posix":
                pytest.skip("this system has no pseudo-terminals")
            self._keys, theirs = os.openpty()
            self._screen = os.dup(self._keys)
            self.resize(*size)
            stdin, stdout = theirs, os.dup(theirs)
        else:
            (stdin, self._keys), (self._screen, stdout) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stdout,
            cwd=root,
            env=environment,
            start_new_session=True,
        )
        os.close(stdin)
        os.close(stdout)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def text(self):
        return self.output.decode(errors="replace").replace("\r", "")

    def resize(self, columns, rows):
        import fcntl
        import termios

        fcntl.ioctl(self._keys, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def type(self, *lines):
        self.press("".join(f"{line}\n" for line in lines))

    def say_yes(self):
        """As `yes 1` does."""
        keys = os.dup(self._keys)

        def forever():
            with suppress(OSError):
                while True:
                    os.write(keys, b"1\n" * 512)
            os.close(keys)

        threading.Thread(target=forever, daemon=True).start()
        return self

    def end_input(self):
        if self._keys is not None:
            os.close(self._keys)
            self._keys = None

    def comes(self, pattern, seconds):
        """The next match in what has not been looked at yet, if there is one in time."""

        def search():
            return re.compile(pattern).search(self.text, self._seen)

        with self._news:
            self._news.wait_for(lambda: self._ended or search(), seconds)
            if found := search():
                self._seen = found.end()
            return found

    def expect(self, pattern):
        found = self.comes(pattern, PATIENCE)
        assert found, f"no {pattern!r} after:\n{self.text[-3000:]}"
        return found

    def finish(self):
        try:
            code = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            pytest.fail(f"still running after:\n{self.text[-3000:]}")
        self._reader.join(PATIENCE)
        assert "Traceback" not in self.text, self.text[-3000:]
        return code

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.end_input()

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._screen, 1 << 16):
                with self._news:
                    self.output += data
                    self._news.notify_all()
        os.close(self._screen)
        with self._news:
            self._ended = True
            self._news.notify_all()


class Players:
    """People who run `monsterboo`, each with a home of their own in `folder`."""

    # So that not even a stray choice in the menu can listen beyond this machine.
    settings = 'listen = "127.0.0.1:0"\n'

    def home(self, name):
        (home := self.folder / name).mkdir(exist_ok=True)
        (home / "settings.toml").write_text(self.settings)
        return home

    def command_line(self, name, arguments):
        return [*arguments.split(), *["--name", name] * (arguments not in ("", "--plain"))]

    def host(self, arguments, **how):
        """Ada's table, and its invite."""
        host = self.monsterboo("Ada", f"host {arguments} --listen 127.0.0.1:0", **how)
        return host, host.expect(r"[a-z-]+@127\.0\.0\.1:\d+(?=\D)")[0]

    def logs(self, name):
        return sorted((self.folder / name / "logs").glob("*.boolog"))


class Programs(Players):
    """Starts programs, and kills what is left of them.

    With `shortcuts`, they take those in `SHORTCUTS`, and their logs need the `fast` fixture.
    """

    def __init__(self, folder, shortcuts=False):
        self.folder = folder
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.python_path = {"PYTHONPATH": f"{SHORTCUTS}{os.pathsep}{ROOT}"} if shortcuts else {}
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self._started:
            program.kill()

    def start(self, command, environment, size=None, root=ROOT):
        self._started.append(Program(command, environment, size, root))
        return self._started[-1]

    def monsterboo(self, name, arguments, *, terminal=False, root=ROOT):
        """On a terminal, it is a dumb one."""
        environment = os.environ | {
            **self.python_path,
            "MONSTERBOO_HOME": str(self.home(name)),
            "TMPDIR": str(self.temporary),
            "TERM": "dumb" if terminal else "xterm",
            "PYTHONIOENCODING": "utf-8",
        }
        command = [sys.executable, "-m", "tui", *self.command_line(name, arguments)]
        return self.start(command, environment, (80, 24) if terminal else None, root)
