"""Which guest an SSH login belongs to."""

import hmac
import re
import secrets
from dataclasses import dataclass, field
from typing import Self

from tui.guests.door_guests import DoorGuests
from tui.guests.guest import Guest

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False)
class SshGuest(Guest):
    """A guest at the SSH door, with the code by which they can come back if they have no key."""

    code: str = field(default_factory=_new_code, repr=False)

    @property
    def rejoin_code(self) -> str:
        return "-".join(self.code[at : at + 4] for at in range(0, CODE_LENGTH, 4))

    def pass_to(self, claimant: Self) -> None:
        super().pass_to(claimant)
        self.code = claimant.code


class SshGuests(DoorGuests[SshGuest]):
    """The SSH door's guests, who are known by a key and a user name, or by a rejoin code."""

    def with_key(self, name: str, key: str) -> SshGuest | None:
        """Find tonight's guest by SSH key and user name, so that two people can share a key."""
        return next((g for g in self.members() if g.name == name and g.key == key), None)

    def keys_of(self, name: str) -> set[str]:
        """Return the SSH keys that have been proved under this user name, tonight or before."""
        tonight = {guest.key for guest in self.known if guest.name == name and guest.key}
        return tonight | {person.key for person in self.guest_list.known_as(name)}

    def with_words(self, name: str, key: str | None) -> SshGuest:
        """Return the guest for someone who gave the invite's words.

        It is a new guest, unless their key and name are those of someone who has been in tonight.
        """
        people = [person for person in self.guest_list.known_as(name) if person.key == key]
        same = (g for g in self.members() if g.key == key and g.person in people[:1])
        return next(same, None) or SshGuest(self.new_home(), name, key)

    def with_code(self, password: str) -> SshGuest | None:
        """Find the guest whose rejoin code this password is."""
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self.known if hmac.compare_digest(g.code.encode(), code)), None)
