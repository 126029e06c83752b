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


@dataclass(frozen=True, slots=True)
class GuestConfig:
    """All that a guest's process needs in order to reach the room, sent as one line of JSON."""

    purpose: Purpose
    name: str  # the user name
    known_as: str  # what they were called when they last came, if they are known
    has_key: bool  # they have proved an SSH key
    invite: str = field(repr=False)
    door_pass: str = field(repr=False)
    rejoin_code: str = field(repr=False)
    language: str  # the code of an installed one
    plain: bool  # line mode, and not the app
    listen: str | None  # as the host does, so that they can reach whomever it can
    relays: list[str] | None  # if the host is online

    def line(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def read(cls, line: bytes) -> Self:
        config = cls(**json.loads(line))
        return replace(config, purpose=Purpose(config.purpose))
