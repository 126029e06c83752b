"""The kind of screen that the site has most of: some lines, a list to choose from, and buttons."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.present.board import Meter
from tui.present.data import Line, Presentation


class ListRow(NamedTuple):
    """An action in a list, which shows its label and its `about`."""

    action: str
    tag: Line | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ListShown(Presentation):
    """A screen of lines and rows. Its other actions are buttons below, with the likeliest first."""

    headline: Line | None = None
    progress: Meter | None = None
    lines: tuple[Line, ...] = ()
    rows: tuple[ListRow, ...] = ()
