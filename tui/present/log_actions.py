"""What a player can do with a game's log, on any screen that has one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tui.language import _, pgettext
from tui.present.presenter import ActionList, Request


@dataclass(frozen=True, slots=True)
class PastGameRequest(Request):
    """Something to do with the log that has this path."""

    log: str


@dataclass(frozen=True, slots=True)
class ShowReplay(PastGameRequest):
    """Show the game again."""


@dataclass(frozen=True, slots=True)
class ShowReview(PastGameRequest):
    """Judge the choices of a seat, or with None, the player's own."""

    seat: int | None = None


@dataclass(frozen=True, slots=True)
class SavePage(PastGameRequest):
    """Save the game as a web page, and say where it is."""


@dataclass(frozen=True, slots=True)
class ShareResult(PastGameRequest):
    """Give the player the result in a few lines, to paste into a chat."""


def offer_log(
    actions: ActionList,
    log: str,
    *,
    guest: bool,
    seat: int | None = None,
    replay_keys: Sequence[str] = (),
) -> None:
    """Offer "review", "page" and "share", and if it is given any keys, "replay"."""
    if replay_keys:
        actions.add(
            "replay",
            pgettext("action", "replay"),
            partial(ShowReplay, log),
            *replay_keys,
            about=_("Watch the game again."),
        )
    actions.add(
        "review",
        pgettext("action", "review"),
        partial(ShowReview, log, seat),
        pgettext("key on log: review, or analysis", "a"),
        about=_("See which moves were good, and which could have been better."),
    )
    not_for_guests = _("The page would be saved on the host's computer. Ask the host to send it.")
    actions.add(
        "page",
        _("web page"),
        partial(SavePage, log),
        pgettext("key on log: web page", "w"),
        refusal=not_for_guests if guest else None,
        about=_("Save the game as a web page, to send to anyone."),
    )
    actions.add(
        "share",
        pgettext("action", "copy"),
        partial(ShareResult, log),
        pgettext("key on log: copy the result", "c"),
        about=_("Copy the result, to paste into a chat."),
    )
