"""What the host's program knows of one guest."""

import asyncio
import secrets
from dataclasses import dataclass, field

from netcore.platform.home import Home
from netcore.storage.rooms import saved_rooms
from tui.guests.guest_list import Person
from tui.guests.process import GuestProcess

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False, slots=True)
class Guest:
    """Someone who has come to a door tonight. The record outlasts their connections."""

    home: Home  # a private folder, which goes when their door closes
    name: str  # the SSH user name; a web guest has none
    key: str | None  # the id of the SSH key that they signed with, or of their web token
    person: Person | None = None  # None if they have no key, and so start afresh each evening
    fingerprint: str = ""  # of their identity key
    handle: str = ""  # in the room
    language: str = ""  # the last that they or their client have named tonight
    address: str = ""  # from which a web guest first came tonight
    code: str = field(default_factory=_new_code, repr=False)  # to come back by SSH with no key
    first_invite: str = field(default="", repr=False)
    last_active: float = 0.0  # when they last typed or tapped, or their screen last changed
    gone_since: float | None = None  # while their process runs with nobody connected to it
    process: GuestProcess | None = None
    latest: object = None  # their newest connection, which displaces any other
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while their process runs

    @property
    def rejoin_code(self) -> str:
        return "-".join(self.code[at : at + 4] for at in range(0, CODE_LENGTH, 4))

    @property
    def is_running(self) -> bool:
        """Whether they have a process that has not been asked to end."""
        return self.process is not None and not self.process.stopping.is_set()

    @property
    def is_connected(self) -> bool:
        return self.process is not None and self.gone_since is None

    @property
    def has_been_in(self) -> bool:
        """Whether they have given a name and entered the room."""
        return bool(self.handle or saved_rooms(self.home)[0])
