"""The guests of all of a host's doors, and the limits that they share."""

import asyncio
import hmac
import time
from collections.abc import Callable, Sequence

from netcore.client.scenes import TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.formats.journal import Seating
from netcore.link.guess_limiter import GuessLimiter
from netcore.link.invite import read_words
from netcore.link.refusals import Refused
from netcore.phrases import phrase
from netcore.platform.home import Home
from netcore.rate import Bucket, Rate
from netcore.storage.seat import saved_seats
from tui.guests.claim import SeatClaim
from tui.guests.guest import G, Guest

MAX_GUESTS = 8  # at once. Someone with a seat can always come back to it.
WRONG_AT_ONE_ADDRESS = Rate(per_second=0.1, burst=9)
WRONG_IN_ALL = Rate(per_second=0.5, burst=30)
CLAIMS = Rate(per_second=1 / 20, burst=3)  # each puts a question on the host's screen

FULL = phrase("This room has all the guests that it can take. Try again later.")
MADE_ROOM = phrase("The room was full, so someone else has taken your place. Try again later.")


class Guests:
    """Tonight's guests, whichever door they came by. `ask` puts a question to the host.

    Its Problems are for a guest, so they hold phrases, which are in no language yet.
    """

    def __init__(self, session: Session, home: Home, ask: Callable[[SeatClaim], None]) -> None:
        self.session, self.home = session, home  # the host's
        self.by_door: list[Sequence[Guest]] = []  # each open door keeps its own list here
        self.admitting = asyncio.Lock()  # held from counting the guests until a process runs
        self._ask = ask
        self._claims = Bucket(CLAIMS)
        self._guesses = GuessLimiter(WRONG_AT_ONE_ADDRESS, WRONG_IN_ALL)

    @property
    def password(self) -> str | None:
        """The four words of the room's address invites, or None while someone else is the host."""
        return next((invite.words for invite in self.session.invitation.invites), None)

    @property
    def is_full(self) -> bool:
        return len(self._running()) >= MAX_GUESTS

    def try_words(self, text: str, address: str) -> bool | None:
        """Return whether these are the words, or None if there have been too many guesses."""
        try:
            with self._guesses.guess(address):
                words = read_words(text)
                if not hmac.compare_digest(words.encode(), (self.password or "").encode()):
                    raise Problem(words)  # which is what makes it count as a guess
        except Refused:
            return None
        except Problem:
            return False
        return True

    def make_room(self) -> None:
        """If the doors are full, end the process of a guest who has gone and has no seat.

        One who never gave a name goes first, and then whoever has been gone longest. Raises
        Problem if there is nobody to send away.
        """
        while self.is_full:
            gone = [g for g in self._running() if not (g.is_connected or self.seat_of(g))]
            guest = min(gone, key=lambda g: (g.has_been_in, g.gone_since), default=None)
            if not (guest and guest.process):
                raise Problem(FULL)
            guest.process.stop(MADE_ROOM)

    def seat_of(self, guest: Guest) -> Seating | None:
        """Return the guest's seat, if they have one in a game in play."""
        scene, games = self.session.scene, self.session.games_in_play
        games |= {scene.game_id} if isinstance(scene, TableScene) else set()
        seats = (seating for _, seating in saved_seats(guest.home) if seating)
        return next((s for s in seats if s.signed.charter.game_id.hex() in games), None)

    def seat_name(self, guest: Guest) -> str | None:
        """Return the guest's name at the table, if they have a seat in a game in play."""
        seating = self.seat_of(guest)
        return seating.signed.charter.names[seating.person or 0] if seating else None

    async def transfer_seat(self, owner: G, claimant: G, name: str, address: str) -> bool:
        """Ask the host, and if they agree, pass the seat's owner to the claimant."""
        if not self._claims.take(time.monotonic()):
            raise Problem(
                phrase("The host has just been asked that several times. Try again in a minute.")
            )
        self._ask(claim := SeatClaim(name, address))
        if granted := await claim.granted() and not owner.is_connected:
            owner.pass_to(claimant)
        return granted

    def _running(self) -> list[Guest]:
        return [guest for guests in self.by_door for guest in guests if guest.is_running]
