"""The base of the presenters that show a session's scenes."""

from collections.abc import Awaitable, Mapping
from typing import Generic, Protocol, TypeVar

from netcore.client.scenes import Scene, Scope
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.text import CHAT
from tui.language import _
from tui.present.keys import chat_key
from tui.present.presenter import ActionList, How, P_co, Presenter

S = TypeVar("S", bound=Scene)
Door_co = TypeVar("Door_co", covariant=True)


class OpenSshDoor(Protocol):
    """What a host is shown of an SSH door that is open."""

    @property
    def command(self) -> str: ...
    @property
    def password(self) -> str | None: ...
    @property
    def fingerprint(self) -> str: ...


class OpenWebDoor(Protocol):
    """What a host is shown of a web door that is open: its links, each with where it works."""

    @property
    def links(self) -> Mapping[str, Scope | str]: ...


class DoorControls(Protocol[Door_co]):
    """One door of a session, open or shut. `tui.doors` has the details."""

    @property
    def door(self) -> Door_co | None: ...
    @property
    def is_wanted(self) -> bool: ...
    async def open(self, port: int | None = None) -> None: ...
    async def shut(self) -> None: ...


class SessionOwner(Protocol):
    """What runs a session and its doors for a front end. `tui.lifecycle` has the details."""

    session: Session
    guest: bool
    banner: str | None
    series_end_shown: object
    shows_phones_first: bool
    can_open_doors: bool

    @property
    def ssh(self) -> DoorControls[OpenSshDoor]: ...
    @property
    def web(self) -> DoorControls[OpenWebDoor]: ...
    @property
    def has_door(self) -> bool: ...
    @property
    def waits_for_guests(self) -> bool: ...
    def hide_paths(self, text: str) -> str: ...
    def leave(self, *, for_good: bool = False, keep_seat: bool = False) -> Awaitable[None]: ...
    def start_closing(self) -> Awaitable[None]: ...


class SessionPresenter(Presenter[P_co], Generic[S, P_co]):
    """Presents a session's latest scene, for as long as that is of one kind."""

    def __init__(self, owner: SessionOwner, scene: S, how: How) -> None:
        self.owner, self.session, self.scene, self.how = owner, owner.session, scene, how

    def can_show(self, scene: Scene) -> bool:
        """Return whether this presenter can go on to the scene, or a new one is needed."""
        return isinstance(scene, type(self.scene))

    def show(self, scene: S) -> None:
        self.scene = scene

    def offer_chat(self, actions: ActionList, refusal: str | None = None) -> None:
        def say() -> None:
            if not (text := CHAT.whole(actions.values.get("text", ""))):
                raise Problem(_("There is nothing to send; type some words."))
            self.session.chat(text)

        about, asks = _("Chat with the others."), _("Say something")
        actions.add(
            "say", _("chat"), say, chat_key(), refusal=refusal, about=about, asks=asks, lasting=True
        )
