"""What the site says in place of the sentences that are true only in a terminal."""

from dataclasses import dataclass

from netcore.phrases import Catalog, phrase
from tui import language, locales

# By the terminal's English. Each has no place that the sentence which it replaces lacks.
ON_THE_SITE = {
    "Uses iroh's relays, asks your router for a port; players see your address.": phrase(
        "Uses iroh's relays. They see your address; the players do not."
    ),
    "Uses {relays}, asks your router for a port; players see your address.": phrase(
        "Uses {relays}, which sees your address; the players do not."
    ),
    "Online, the other players can see your address.": phrase(
        "Online, the relay can see your address."
    ),
    "{problem} To go back to {room}, open it with `monsterboo room`; it needs no invite.": phrase(
        "{problem} You can go back to {room} with no invite."
    ),
    "{problem} If you are on your way to {room}, open it with `monsterboo room`; it needs no "
    "invite.": phrase("{problem} If you are on your way to {room}, you need no invite."),
    "There is no saved game to resume; start one with `monsterboo play`.": phrase(
        "There is no saved game to resume."
    ),
    "The room is saved. To come back, run `monsterboo room`; you need no invite.": phrase(
        "The room is saved under “Your rooms”. You need no invite to come back."
    ),
    "Your seat is kept; run `monsterboo resume` to take it again.": phrase(
        "Your seat is kept; choose “Resume” to take it again."
    ),
    "Leave the game. Ctrl+C quits at once, and keeps your seat.": phrase("Leave the game."),
    "An invite is seven words, or four words, an @ and a place, like "
    "misty-fang-lantern-moth@192.0.2.7:7373; paste all of it.": phrase(
        "A browser needs an invite of seven words, or a link. If the host has only four, ask them "
        "to go online."
    ),
    "They join with seven words.": phrase("Friends anywhere join by a link, or by seven words."),
    "How each game goes, and its keys.": phrase("How each game goes."),
    "Your name, the language, colours and sounds.": phrase("Your name, the language and the bots."),
    "Your log of that game is not on this machine; use the one you played on.": phrase(
        "Your log of that game is not in this browser; use the one you played in."
    ),
    "Cannot read {path} ({why}), so your friends show as unknown; mend it, restore it or delete "
    "it.": phrase("Your list of friends cannot be read ({why}), so they show as unknown."),
    "The saved room {path} cannot be read ({why}); restore it from a backup, or delete it and ask "
    "a member for an invite.": phrase(
        "A saved room cannot be read ({why}); ask a member for an invite."
    ),
    "The saved seat {path} cannot be used ({why}), and guessing could make you sign twice; delete "
    "it to give up that game.": phrase(
        "Your saved seat cannot be used ({why}), and guessing could make you sign twice. That "
        "game has to go on without you."
    ),
    "Please report it, with {file}.": phrase("Please report it."),
    "Friends run this to join ({where}):": phrase(
        "Friends with a terminal run this to join ({where}):"
    ),
    "Your identity in {path} is damaged; restore it from a backup, or move it away to start with "
    "a new one.": phrase("Your identity is damaged; load a saved one, under “Your identity”."),
    "{name} knows you by an identity that {identity_file} no longer holds; restore that file, or "
    "ask for an invite and come in as someone new.": phrase(
        "{name} knows you by another identity; load that one, or ask for an invite and come in "
        "as someone new."
    ),
}


@dataclass(frozen=True, slots=True)
class SiteCatalog:
    """A language's catalog, or with None English, with the site's own sentences put in."""

    catalog: Catalog | None

    def gettext(self, message: str, /) -> str:
        message = own.message if (own := ON_THE_SITE.get(message)) else message
        return self.catalog.gettext(message) if self.catalog else message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        if self.catalog:
            return self.catalog.ngettext(singular, plural, count)
        return singular if count == 1 else plural

    def pgettext(self, context: str, message: str, /) -> str:
        return self.catalog.pgettext(context, message) if self.catalog else message


def speak(wanted: list[str]) -> str:
    """Speak the first installed one of these languages from now on, and return its code."""
    code = locales.first_installed(wanted) or locales.ENGLISH
    language.use(SiteCatalog(locales.catalog(code)))
    return code
