"""What a guest's process is told. It travels by pipe, since anyone can read a command line."""

import json
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Self


class Purpose(StrEnum):
    """What a guest's process does when it starts."""

    JOIN = "join"  # as a new member
    RESUME = "resume"  # a seat in a game in play
    RETURN = "return"  # to the room, as the member that they were


@dataclass(frozen=True)
class GuestConfig:
    """All that a guest's process needs in order to reach the room, sent as one line of JSON."""

    purpose: Purpose
    known_as: str  # what they were called when they last came, if they are known
    invite: str = field(repr=False)
    host_key: str = field(repr=False)  # in hex, if known; it spares them a slow hash
    door_pass: str = field(repr=False)
    language: str  # the code of an installed one
    listen: str | None  # as the host does, so that they can reach whomever it can
    relays: list[str] | None  # if the host is online

    def line(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def read(cls, line: bytes) -> Self:
        config = cls(**json.loads(line))
        return replace(config, purpose=Purpose(config.purpose))


@dataclass(frozen=True)
class SshGuestConfig(GuestConfig):
    """The configuration of `tui.ssh_guest`."""

    name: str  # the user name
    has_key: bool  # they have proved an SSH key
    rejoin_code: str = field(repr=False)
    plain: bool  # line mode, and not the app


@dataclass(frozen=True)
class WebGuestConfig(GuestConfig):
    """The configuration of `tui.web_guest`, which is started before its guest is known."""

    home: str
    host_name: str
    taken: list[list[int]]  # the shape and colour of each avatar in the room
