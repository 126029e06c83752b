"""What a guest's process is told. It travels by pipe, since anyone can read a command line."""

import json
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Self


class Purpose(StrEnum):
    JOIN = "join"
    RESUME = "resume"
    RETURN = "return"  # to the room, as the member that they were


@dataclass(frozen=True, slots=True)
class Ticket:
    purpose: Purpose
    name: str  # the user name
    known_as: str  # what they were called when they last came, if they are known
    has_key: bool  # they have proved an SSH key
    invite: str = field(repr=False)
    ssh_pass: str = field(repr=False)
    banner: str = field(repr=False)
    plain: bool
    listen: str | None  # as the host does, so that they can reach whomever it can
    relays: list[str] | None  # if the host is online

    def line(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def read(cls, line: bytes) -> Self:
        ticket = cls(**json.loads(line))
        return replace(ticket, purpose=Purpose(ticket.purpose))
