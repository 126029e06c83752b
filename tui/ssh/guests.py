"""Which guest an SSH login belongs to."""

import hmac
import re

from tui.guests.door_guests import DoorGuests
from tui.guests.guest import Guest


class SshGuests(DoorGuests):
    """The SSH door's guests, who are known by a key and a user name, or by a rejoin code."""

    def with_key(self, name: str, key: str) -> Guest | None:
        """Find tonight's guest by SSH key and user name, so that two people can share a key."""
        return next((g for g in self.members() if g.name == name and g.key == key), None)

    def keys_of(self, name: str) -> set[str]:
        """Return the SSH keys that have been proved under this user name, tonight or before."""
        tonight = {guest.key for guest in self.known if guest.name == name and guest.key}
        return tonight | {person.key for person in self.guest_list.known_as(name)}

    def with_words(self, name: str, key: str | None) -> Guest:
        """Return the guest for someone who gave the invite's words.

        It is a new guest, unless their key and name are those of someone who has been in tonight.
        """
        people = [person for person in self.guest_list.known_as(name) if person.key == key]
        same = (g for g in self.members() if g.key == key and g.person in people[:1])
        return next(same, None) or self.new_guest(name, key)

    def with_code(self, password: str) -> Guest | None:
        """Find the guest whose rejoin code this password is."""
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self.known if hmac.compare_digest(g.code.encode(), code)), None)
