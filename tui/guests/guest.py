"""What the host's program knows of one guest."""

import asyncio
from dataclasses import dataclass, field
from typing import Self, TypeVar

from netcore.platform.home import Home
from netcore.storage.rooms import saved_rooms
from tui.guests.guest_list import Person
from tui.guests.process import GuestProcess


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
    first_invite: str = field(default="", repr=False)
    last_active: float = 0.0  # when they last typed or tapped, or their screen last changed
    gone_since: float | None = None  # while their process runs with nobody connected to it
    process: GuestProcess | None = None
    latest: object = None  # their newest connection, which displaces any other
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while their process runs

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

    def pass_to(self, claimant: Self) -> None:
        """From now on, be recognised as the claimant is, and no longer as before."""
        self.name, self.key = claimant.name, claimant.key
        self.language = claimant.language or self.language


G = TypeVar("G", bound=Guest)
