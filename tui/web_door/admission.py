"""Who a page that knocks is: a guest of tonight, one of an earlier evening, or a newcomer."""

import asyncio
import secrets

from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.tasks import finishes_within
from tui.guests.door_guests import NOT_LET_BACK
from tui.guests.guest_list import key_id
from tui.web_door.guests import WebGuest, WebGuests
from tui.web_door.page_link import PageLink
from tui.web_door.process import Launcher
from tui.web_door.visit import Visit

KNOCK_TIME = 5.0  # seconds from opening the WebSocket
ANSWER_TIME = 60.0  # seconds to say whether a waiting seat is theirs
TOKEN_BYTES = 32

_NO_WORDS = phrase("This link lacks tonight's words. Scan the host's code, or ask for the link.")
_WRONG = phrase("This link's words are not tonight's. Scan the host's code again.")
_BUSY = phrase("There have been too many wrong links just now. Try again in a minute.")
_NOT_HOSTING = phrase("This door's owner is not the host just now, so it takes no new guests.")


class PageAdmitter:
    """Matches each page with a guest's visit. It keeps a token only as a hash."""

    def __init__(self, guests: WebGuests, launcher: Launcher) -> None:
        self._guests, self._launcher = guests, launcher
        self._visits: list[Visit] = []

    async def admit(self, page: PageLink) -> Visit:
        """Wait for the page's knock, and attach it to a visit. Raises Problem if it is refused."""
        if not await finishes_within(KNOCK_TIME, asyncio.shield(page.knock)):
            raise Problem(phrase("The link to the host is too slow. Try again."))
        words, token, _ = page.knock.result()
        # A token is too long to guess, so other people's guesses never lock it out.
        if not (visit := self._tonights(token)):
            self._check(words, page.address)
            if not self._is_of_an_earlier_evening(token):
                token = secrets.token_urlsafe(TOKEN_BYTES)
            newcomer = WebGuest(self._guests.new_home(), "", _key(token), address=page.address)
            guest = await self._as_claimed(newcomer, page)
            visit = self._tonights(token) or self._new_visit(guest)
        await visit.attach(page, token)
        return visit

    def _tonights(self, token: str) -> Visit | None:
        key = _key(token)
        visits = (visit for visit in self._visits if visit.guest.key == key)
        return next((v for v in visits if v.is_active or v.guest in self._guests.members()), None)

    def _is_of_an_earlier_evening(self, token: str) -> bool:
        """A token is spent if its guest was removed tonight, or if the host gave its seat away."""
        key, known = _key(token), self._guests.known
        is_spent = any(key in (guest.key, guest.person.key) for guest in known if guest.person)
        return self._guests.guest_list.knows(key) and not is_spent

    def _new_visit(self, guest: WebGuest) -> Visit:
        visit = Visit(guest, self._guests, self._launcher)
        kept = (each for each in self._visits if each.is_active or each.guest in self._guests.known)
        self._visits = [*kept, visit]
        return visit

    def _check(self, words: str, address: str) -> None:
        if not self._guests.shared.password:
            raise Problem(_NOT_HOSTING)
        if not words:
            raise Problem(_NO_WORDS)
        if not (right := self._guests.shared.try_words(words, address)):
            raise Problem(_BUSY if right is None else _WRONG)

    async def _as_claimed(self, guest: WebGuest, page: PageLink) -> WebGuest:
        """Offer a newcomer any waiting seat, and return the guest whom they will play as.

        The invite's words alone give nobody a seat, so the host is asked.
        """
        if not (waiting := self._guests.waiting()):
            return guest
        owners = {str(number): owner for number, owner in enumerate(waiting, 1)}
        answers = {id_: phrase("I am {name}", name=waiting[owner]) for id_, owner in owners.items()}
        question = phrase("A seat is waiting for someone who was cut off. Is it yours?")
        page.ask(question, {**answers, "": phrase("No, I am new here")})
        if not await finishes_within(ANSWER_TIME, page.answer):
            raise Problem(phrase("You gave no answer. Try again when you are ready."))
        if not (owner := owners.get(page.answer.result().id)):
            return guest
        page.ask(phrase("Asking the host..."), {})
        if await self._guests.shared.transfer_seat(owner, guest, waiting[owner], page.address):
            if owner.person and owner.key:
                self._guests.guest_list.note_new_key(owner.person, owner.key)
            return owner
        raise Problem(NOT_LET_BACK)


def _key(token: str) -> str:
    return key_id(token.encode())
