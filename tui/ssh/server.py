"""The SSH server: who may come in, and the one thing that they may ask for.

asyncssh refuses whatever is not allowed here: commands, subsystems, forwarding and tunnels.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import asyncssh
from asyncssh.auth import KbdIntChallenge

from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from netcore.platform.home import Home
from tui import locales
from tui.guests.guest_list import key_id
from tui.language import _
from tui.ssh import languages
from tui.ssh.channel import GuestChannel
from tui.ssh.guests import SshGuest, SshGuests

KEY_FILE = "ssh_host_key"
LOGIN_TIME = 60.0  # seconds from connecting to asking for the game
MAX_PENDING = 64  # connections that have not yet asked for the game
MAX_PENDING_AT_ONE_ADDRESS = 8
MAX_PASSWORDS = 3  # on one connection
MAX_KEY_REQUESTS = 64  # of a connection's first requests; after them only a password is taken
MAX_REQUESTS = 512  # to log in, on one connection. Some clients offer keys that nobody asks for.
KEEPALIVE = 10.0  # seconds; after three with no answer the guest counts as cut off
INPUT_WINDOW = 1 << 15  # bytes that a guest may type ahead
GOODBYE_TIME = 2.0  # seconds for the last output to reach the guests

# Translators: here and in the next five, ASCII is safest: some clients show ä as a number.
_WELCOME = phrase("monsterboo: the password is the invite's words, or your rejoin code.")
_NOT_HOSTING = phrase(
    "monsterboo: this door's owner is not the host just now, so it takes no new guests. Ask them."
)
_ONLY_BY_CODE = phrase("If you have been in tonight, the password is your rejoin code.")
_PASSWORD = phrase("Password:")
_WRONG = phrase("That is not the password.")
_BUSY = phrase("There have been too many wrong passwords just now; try again in a minute.")
# Translators: ASCII only, since ssh shows any other letter here as a number.
_TOO_MANY_PASSWORDS = phrase("Permission denied: too many wrong passwords")
# Translators: ASCII only, since ssh shows any other letter here as a number.
_TOO_MANY_KEYS = phrase("Too many keys; connect again with -o PubkeyAuthentication=no")


def host_key(home: Home) -> asyncssh.SSHKey:
    """Load the host key. It is made once and kept, so that guests' clients know the host again."""
    path = home.path / KEY_FILE
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        home.save(KEY_FILE, key.export_private_key(), replace=False)
    try:
        if path.stat().st_mode & 0o077:  # unlike `disk.keep_private`, a failure here is an error
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise Problem(
            _(
                "The SSH host key {file} cannot be read. Restore it, or delete it to get a new "
                "one, which your guests' clients will warn about.",
                file=str(path),
            )
        ) from error


@asynccontextmanager
async def serving(
    listener: socket.socket, key: asyncssh.SSHKey, guests: SshGuests
) -> AsyncIterator[None]:
    """Run the SSH server for the length of the block, and then send its guests away."""
    state = _ServerState(guests)
    acceptor = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Login(state),
        server_host_keys=[key],
        server_version="monsterboo",
        config=None,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        x11_forwarding=False,
        line_editor=False,
        encoding=None,
        window=INPUT_WINDOW,
        login_timeout=LOGIN_TIME,
        keepalive_interval=KEEPALIVE,
        max_auth_tries=None,  # `_Login` counts those
        max_startups=None,  # and `_ServerState` these
    )
    try:
        yield
    finally:
        acceptor.close()
        try:
            await guests.stop_all()
            await state.wait_for_disconnects()
        finally:
            for login in list(state.logins):
                login.connection.abort()


class _ServerState:
    """The guests and the limits that all the connections to one door share."""

    def __init__(self, guests: SshGuests) -> None:
        self.guests = guests
        self.logins: set[_Login] = set()

    def has_capacity(self, address: str) -> bool:
        waiting = [login.address for login in self.logins if not login.is_playing]
        return len(waiting) < MAX_PENDING and waiting.count(address) < MAX_PENDING_AT_ONE_ADDRESS

    async def wait_for_disconnects(self) -> None:
        leaving = [login.connection for login in self.logins if login.is_playing]
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_TIME):
                for connection in leaving:
                    await connection.wait_closed()


class _Login(asyncssh.SSHServer):
    """One connection. A newcomer signs with an SSH key, if they have one, and then gives the words.

    asyncssh cannot ask for both, so `_passed` comes between it and its message of success.
    It asks for the words as a password or by keyboard-interactive, whichever the client likes.
    """

    connection: asyncssh.SSHServerConnection

    def __init__(self, state: _ServerState) -> None:
        self.address = ""
        self._state = state
        self._channel: GuestChannel | None = None
        self._passwords = self._requests = 0
        self._welcomed = False
        self._user_name = ""  # without any language
        self._language: str | None = None  # as asked for with the user name
        self._offered: str | None = None  # the key of the current attempt, which proves nothing
        self._proved: str | None = None  # the key that they have signed with
        self._by_password: SshGuest | None = None  # who the current attempt shows them to be
        self._guest: SshGuest | None = None  # once they are let in

    @property
    def is_playing(self) -> bool:
        return bool(self._channel and self._channel.started)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._let_in = conn.send_userauth_success
        conn.send_userauth_success = self._passed  # type: ignore[method-assign]
        self._start_request = conn.start_userauth_request
        conn.start_userauth_request = self._count_request  # type: ignore[method-assign]
        self.address = (conn.get_extra_info("peername") or [""])[0]
        self._timer = asyncio.get_running_loop().call_later(LOGIN_TIME, self._time_up)
        if self._state.has_capacity(self.address):
            self._state.logins.add(self)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._state.logins.discard(self)

    def begin_auth(self, username: str) -> bool:
        self._user_name, self._language = languages.split_user_name(username)
        if not self._welcomed:
            self._welcomed = True
            welcome = (
                [_WELCOME] if self._state.guests.shared.password else [_NOT_HOSTING, _ONLY_BY_CODE]
            )
            self._tell(*welcome, *([] if self._language else languages.how_to_ask_for_others()))
        return True

    def public_key_auth_supported(self) -> bool:
        """After one signature, ask for another only if this user name is known by another key."""
        if self._requests > MAX_KEY_REQUESTS:
            return False
        known = self._state.guests.keys_of(self._user_name)
        return not self._proved or bool(known and self._proved not in known)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether a signature by this key is wanted. asyncssh then demands and checks it."""
        self._offered, self._by_password = key_id(key.public_data), None
        return not self._proved or self._offered in self._state.guests.keys_of(self._user_name)

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._passwords += 1
        self._offered = self._by_password = None
        if self._passwords > MAX_PASSWORDS:
            return False
        # A rejoin code is too long to guess, so other people's guesses never lock it out.
        returning = self._state.guests.with_code(password)
        right = bool(returning) or self._state.guests.shared.try_words(password, self.address)
        if right:
            self._by_password = returning or self._state.guests.with_words(
                self._user_name, self._proved
            )
        else:
            self._tell(_BUSY if right is None else _WRONG)
        if not right and self._passwords == MAX_PASSWORDS:
            raise asyncssh.PermissionDenied(self._worded(_TOO_MANY_PASSWORDS))
        return bool(right)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        """Ask for the password, as asyncssh would by itself, but in the guest's language."""
        return "", "", "", [(f"{self._worded(_PASSWORD)} ", False)]

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return len(responses) == 1 and self.validate_password(username, responses[0])

    def _worded(self, sentence: Phrase | str) -> str:
        """Until a guest is in, their client sends no language, and we do not know who they are."""
        return locales.say_in(self._language or locales.current_code(), sentence)

    def _tell(self, *lines: Phrase | str) -> None:
        self.connection.send_auth_banner("".join(f"{self._worded(line)}\n" for line in lines))

    def _count_request(self, method: bytes) -> None:
        """Count login requests of every kind.

        Certificates and unknown types of key never reach the methods above.
        """
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise asyncssh.PermissionDenied(self._worded(_TOO_MANY_KEYS))
        self._start_request(method)

    async def _passed(self) -> None:
        """Decide who is let in, once asyncssh has checked a signature or a password.

        Nothing else lets anyone in.
        """
        if self._offered:
            self._proved = self._offered
            self._guest = self._state.guests.with_key(self._user_name, self._proved)
        else:
            self._guest = self._by_password
        if self._guest:
            await self._let_in()
        else:
            self.connection.send_userauth_failure(partial_success=True)

    def session_requested(self) -> GuestChannel | bool:
        if self._channel or not self._guest:
            return False
        self._channel = GuestChannel(
            self._state.guests, self._guest, self._finished, self.address, self._language
        )
        return self._channel

    def _finished(self) -> None:
        """Drop the connection soon, since a half-dead client does not hang up after its session."""
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(KEEPALIVE, self.connection.abort)

    def _time_up(self) -> None:
        if not self.is_playing:
            self.connection.abort()
