"""What the app asks of its page, beyond showing screens."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from tui.present.presenter import Request

# The page has the player choose a file for an action whose id begins so. It gives the path of a
# copy as the value of this name.
FILE = "file"


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where the player is. A tab remembers it, and after a reload goes back there."""

    room: str | None = None  # the id of the one that they are a member of
    game: str | None = None  # the id of the one that they are playing


class PageVisit(NamedTuple):
    """How the page was opened."""

    site: str  # its own address
    link: str  # whatever follows "#" in that
    languages: tuple[str, ...]  # the browser's, best first
    whereabouts: Whereabouts


@dataclass(frozen=True, slots=True)
class LanguageMessage:
    """The language for the page's own words."""

    type: ClassVar[str] = "language"
    code: str


@dataclass(frozen=True, slots=True)
class WhereaboutsMessage:
    """Where the player is now."""

    type: ClassVar[str] = "whereabouts"
    whereabouts: Whereabouts


@dataclass(frozen=True, slots=True)
class StorageMessage:
    """Why nothing is being saved, or with no text, that all is well again."""

    type: ClassVar[str] = "storage"
    text: str
    remedy: str = ""  # the label of a button that has everything saved afresh


@dataclass(frozen=True, slots=True)
class SaveFile(Request):
    """Give the player a file to keep."""

    name: str
    content: bytes
    may_hold_signatures: bool = True  # so it must not leave before they are saved


class Page(Protocol):
    """The page, as its worker reaches it."""

    def send(self, line: str) -> None:
        """Send a message, as JSON."""

    def download(self, name: str, content: bytes) -> None: ...

    async def copy(self, text: str) -> bool:
        """Return whether the browser lets the text be put on the clipboard."""

    async def has_update(self) -> bool:
        """Return whether a new version has been downloaded whole."""

    async def update(self, link: str) -> None:
        """Load the page again in the new version, with this after "#"."""
