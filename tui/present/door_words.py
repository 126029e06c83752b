"""What a host is told of each kind of door, in whole sentences."""

from typing import NamedTuple

from netcore.client.scenes import DoorKind
from netcore.phrases import Phrase, phrase

NO_INVITE_YET = phrase("There is no invite yet. Try again in a moment.")


class DoorWords(NamedTuple):
    """The sentences and labels that name one kind of door."""

    to_shut: Phrase
    ask_to_shut: Phrase
    shut: Phrase
    shut_already: Phrase
    cannot_open: Phrase
    cannot_reopen: Phrase
    open_now: Phrase  # after it could not reopen
    takes_nobody: Phrase  # it is open, and someone else is the host
    waits: Phrase  # it is to open, and someone else is the host


DOOR_WORDS = {
    DoorKind.SSH: DoorWords(
        phrase("Shut the SSH door"),
        phrase("Shut the SSH door?"),
        phrase("Your SSH door is shut, and stays shut until you open it."),
        phrase("Your SSH door is shut already."),
        phrase("Your SSH door could not open."),
        phrase("Your SSH door could not open again."),
        phrase("Your SSH door is open now."),
        phrase("Your SSH door takes no new guests while you are not the host."),
        phrase(
            "Your SSH door stays shut while you are not the host, and opens if you become the host."
        ),
    ),
    DoorKind.WEB: DoorWords(
        # Translators: The web door lets phones and other browsers into the host's room.
        phrase("Shut the web door to phones"),
        phrase("Shut the web door?"),
        phrase("Your web door is shut, and stays shut until you open it."),
        phrase("Your web door is shut already."),
        phrase("Your web door could not open."),
        phrase("Your web door could not open again. On another port, phones start a new score."),
        phrase("Your web door is open now."),
        phrase("Your web door takes no new guests while you are not the host."),
        phrase(
            "Your web door stays shut while you are not the host, and opens if you become the host."
        ),
    ),
}
