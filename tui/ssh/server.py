"""The SSH server: who may come in, and the one thing that they may ask for.

asyncssh refuses whatever is not allowed here: commands, subsystems, forwarding and tunnels.
"""

import asyncio
import hmac
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import asyncssh

from netcore.errors import Problem
from netcore.net.invite import read_words
from netcore.rate import Bucket, Rate
from netcore.record.home import Home
from tui.ssh.channel import Channel
from tui.ssh.guests import Guest, Guests

KEY_FILE = "ssh_host_key"
LOGIN_TIME = 60.0  # seconds from connecting to asking for the game
MAX_CALLERS = 64  # connections that have not got so far
MAX_CALLERS_AT_ONE_ADDRESS = 8
MAX_PASSWORDS = 3  # on one connection
MAX_KEYS = 16  # remembered of those that one connection offers
WRONG_AT_ONE_ADDRESS = Rate(per_second=0.1, burst=9)
WRONG_IN_ALL = Rate(per_second=0.5, burst=30)
MAX_ADDRESSES = 1_024
KEEPALIVE = 10.0  # seconds; after three with no answer the guest counts as cut off
INPUT_WINDOW = 1 << 15  # bytes that a guest may type ahead
GOODBYE_TIME = 2.0  # for the last words to reach the guests

_WELCOME = "monsterboo: the password is the invite's words, or your rejoin code.\n"
_BUSY = "There have been too many wrong passwords just now; try again in a minute.\n"


def host_key(home: Home) -> asyncssh.SSHKey:
    """Made once and kept, so that guests' clients know the host again."""
    path = home.path / KEY_FILE
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        home.save(KEY_FILE, key.export_private_key(), replace=False)
    try:
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise Problem(
            f"The SSH host key {path} cannot be read; restore it, or delete it to get a new one, "
            "which your guests' clients will warn about."
        ) from error


@asynccontextmanager
async def serving(
    listener: socket.socket, key: asyncssh.SSHKey, words: Callable[[], str | None], guests: Guests
) -> AsyncIterator[None]:
    porch = _Porch(words, guests)
    acceptor = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Caller(porch),
        server_host_keys=[key],
        server_version="monsterboo",
        config=None,
        gss_host=None,
        x509_trusted_certs=None,
        kbdint_auth=False,
        agent_forwarding=False,
        x11_forwarding=False,
        line_editor=False,
        encoding=None,
        window=INPUT_WINDOW,
        login_timeout=LOGIN_TIME,
        keepalive_interval=KEEPALIVE,
    )
    try:
        yield
    finally:
        acceptor.close()
        try:
            await guests.send_away()
            await porch.see_off()
        finally:
            for caller in list(porch.callers):
                caller.connection.abort()


class _Porch:
    """What all the connections to one door share."""

    def __init__(self, words: Callable[[], str | None], guests: Guests) -> None:
        self.guests = guests
        self.callers: set[_Caller] = set()
        self._words = words
        self._wrong = Bucket(WRONG_IN_ALL)
        self._wrong_at: dict[str, Bucket] = {}

    def has_room(self, address: str) -> bool:
        waiting = [caller.address for caller in self.callers if not caller.is_playing]
        return len(waiting) < MAX_CALLERS and waiting.count(address) < MAX_CALLERS_AT_ONE_ADDRESS

    def try_words(self, password: str, address: str) -> bool | None:
        """None if there have been too many guesses for this one to be looked at."""
        own = self._wrong_at[address] = self._wrong_at.get(address) or Bucket(WRONG_AT_ONE_ADDRESS)
        if len(self._wrong_at) > MAX_ADDRESSES:
            del self._wrong_at[next(iter(self._wrong_at))]
        now = time.monotonic()
        if not (own.take(now) and self._wrong.take(now)):
            return None
        with suppress(Problem):
            words = read_words(password)
            if hmac.compare_digest(words.encode(), (self._words() or "").encode()):
                own.refund()
                self._wrong.refund()
                return True
        return False

    async def see_off(self) -> None:
        leaving = [caller.connection for caller in self.callers if caller.is_playing]
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_TIME):
                for connection in leaving:
                    await connection.wait_closed()


class _Caller(asyncssh.SSHServer):
    """One connection."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, porch: _Porch) -> None:
        self.address = ""
        self._porch = porch
        self._channel: Channel | None = None
        self._passwords = 0
        self._offered: list[bytes] = []
        self._welcomed = False
        # What the latest attempt would amount to, should it succeed.
        self._returning: Guest | None = None
        self._key: bytes | None = None

    @property
    def is_playing(self) -> bool:
        return bool(self._channel and self._channel.started)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address = (conn.get_extra_info("peername") or [""])[0]
        self._timer = asyncio.get_running_loop().call_later(LOGIN_TIME, self._time_up)
        if self._porch.has_room(self.address):
            self._porch.callers.add(self)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._porch.callers.discard(self)

    def begin_auth(self, username: str) -> bool:
        if not self._welcomed:
            self._welcomed = True
            self.connection.send_auth_banner(_WELCOME)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh goes on to demand a signature, if the key is one that we know."""
        self._key = key.public_data
        if len(self._offered) < MAX_KEYS:
            self._offered.append(self._key)
        self._returning = self._porch.guests.with_key(username, self._key)
        return self._returning is not None

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._passwords += 1
        self._key = self._returning = None
        if self._passwords > MAX_PASSWORDS:
            return False
        # A rejoin code is too long to guess, so other people's guesses never lock it out.
        self._returning = self._porch.guests.with_code(password)
        right = bool(self._returning) or self._porch.try_words(password, self.address)
        if right is None:
            self.connection.send_auth_banner(_BUSY)
        if not right and self._passwords == MAX_PASSWORDS:
            code = asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE
            reason = "Permission denied: too many wrong passwords"
            asyncio.get_running_loop().call_soon(self.connection.disconnect, code, reason)
        return bool(right)

    def auth_completed(self) -> None:
        """Fixed here, so that no later question about somebody's key can change who this is."""
        self._proven = (self._returning, self._key)

    def session_requested(self) -> Channel | bool:
        if self._channel:
            return False
        self._channel = Channel(self._porch.guests, self._guest, self._finished, self.address)
        return self._channel

    def _guest(self) -> Guest:
        guest, key = self._proven
        if guest:
            if key:
                guest.proved(key)
            return guest
        return Guest(self.connection.get_extra_info("username"), set(self._offered))

    def _finished(self) -> None:
        """A client hangs up by itself when its session is over, unless it is half dead."""
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(KEEPALIVE, self.connection.abort)

    def _time_up(self) -> None:
        if not self.is_playing:
            self.connection.abort()
