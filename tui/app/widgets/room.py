"""The parts of the room's screen: the invite, the members, their monsters, and the chat."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widgets import Static

from tui.app.widgets.lines import inked
from tui.app.widgets.picker import Picker
from tui.drawing.canvas import Canvas, fit, width, wrap
from tui.drawing.cards import spread
from tui.drawing.faces import PORTRAIT, draw_face, ink_of
from tui.drawing.monsters import draw_monster
from tui.drawing.tones import run_of
from tui.present.data import Line, Tone
from tui.present.keys import key_name
from tui.present.room.shown import MemberShown, RoomShown
from tui.present.talk.moods import Mood

PORTRAIT_ROWS = PORTRAIT.height + 1  # with the name
PORTRAIT_CELLS = 13
MOST_SEATS_DRAWN = 6  # free seats are drawn only up to this many seats in all
GAP = "  "


def rows_of(text: Content, columns: int) -> int:
    """Return how many rows a line takes when it is wrapped."""
    return max(len(wrap(text.plain, columns)), 1)


def invite_lines(shown: RoomShown, columns: int, rows: int) -> list[Content]:
    """Return the invite and the banner, and as much about them as fits in `rows`.

    The invite has a line to itself, so that it can be selected cleanly.
    """
    banner = [inked(shown.banner, "bold accent")] if shown.banner else []
    if not (invite := shown.invite):
        return banner
    lead, line = invite.about_command, invite.command
    if width(line) > columns:  # a command that wraps would be pasted as two
        lead, line = invite.about_invite, invite.invite
    lines = [*(inked(part, "bold accent") for part in _parts(line, columns)), *banner]
    led, keys = [Content(lead), *lines], _links(shown, columns)
    link = [inked(part, "bold accent") for part in break_words(invite.link, columns)]
    for more in (
        led,
        [*led, *keys],
        [*led, *[Content(invite.about_link)] * bool(link), *link, *keys],
    ):
        if sum(rows_of(each, columns) for each in more) <= rows:
            lines = more
    return lines


def _parts(invite: str, columns: int) -> list[str]:
    """Break an invite that is too wide only where it can still be read out, or pasted."""
    if width(invite) <= columns:
        return [invite]
    words, at, place = invite.partition("@")
    return [*break_words(words + at, columns), *[place] * bool(place)]


def break_words(text: str, columns: int) -> list[str]:
    """Break an invite or a link before and between its words, and elsewhere only if need be."""
    rows = [""]
    for piece in re.split("(?<=[-#])", text):
        if width(rows[-1] + piece) <= columns:
            rows[-1] += piece
        else:
            rows += wrap(piece, columns)
    return list(filter(None, rows))


def _links(shown: RoomShown, columns: int) -> list[Content]:
    rows: list[Content] = []
    for action in filter(None, map(shown.action, shown.invite.actions if shown.invite else ())):
        link = (
            inked(key_name(action.keys[0]), "bold")
            + f" {action.label[:1].upper()}{action.label[1:]}"
        )
        link = link.stylize(f"@click=screen.tap('{action.id}')")
        if rows and width(rows[-1].plain + GAP + link.plain) <= columns:
            link = rows.pop() + GAP + link
        rows.append(link)
    return rows


def has_portraits(shown: RoomShown, columns: int) -> bool:
    return sum(member.here for member in shown.members) * PORTRAIT.width <= columns


def draw_portraits(canvas: Canvas, shown: RoomShown) -> None:
    """Draw a monster for each player who is here, and a faint one for each free seat."""
    here = [member for member in shown.members if member.here]
    most = min(MOST_SEATS_DRAWN, canvas.region.width // (PORTRAIT.width + 2))
    seats = max(min(len(here) + shown.free_seats, most), len(here), 1)
    size = Size(min(canvas.region.width // seats, PORTRAIT_CELLS), PORTRAIT_ROWS)
    for seat, place in enumerate(spread(canvas.region, seats, size)):
        if seat < len(here):
            member = here[seat]
            draw_face(canvas, place, member.avatar, Mood.PLEASED if member.ready else Mood.CALM)
            name, ink = fit(member.name, size.width - 1), f"bold {ink_of(member.avatar)}"
            canvas.clickable(place, member.action)
        else:
            draw_monster(canvas, place, seat, "faint", False)
            name, ink = shown.headings.free_seat, "faint"
        canvas.centre(place, PORTRAIT.height, name, ink)


class MemberList(Picker):
    """Lists the members, each with as many of their tags as there is room for."""

    _listed: object = None

    def list_members(self, members: Sequence[MemberShown], columns: int) -> None:
        if (members, columns) != self._listed:
            self._listed = members, columns
            names = max(width(member.name) for member in members)
            scores = max(width(member.score) for member in members)
            is_in_use = self.highlighted is not None
            self.show({each.action: _entry(each, names, scores, columns) for each in members})
            if not is_in_use:  # the cursor would hide a name's colour, so it waits for a key
                self.highlighted = None


def _entry(member: MemberShown, names: int, scores: int, columns: int) -> Content:
    mark = inked(" ✓ ", "bold good") if member.ready else Content(" · " if member.here else "   ")
    name = inked(member.name, f"bold {ink_of(member.avatar)}" if member.here else "muted")
    entry = mark + name + " " * (names - width(member.name))
    entry += f" {member.score:>{scores}}" if scores else ""
    for at, tag in enumerate(member.tags):
        longer = entry + (", " if at else GAP) + inked(*run_of(tag))
        if at and width(longer.plain) > columns:
            break
        entry = longer
    return entry


class ChatPane(VerticalScroll):
    """Shows the chat, with its newest line in sight."""

    DEFAULT_CSS = "ChatPane > Static { min-height: 100%; }"  # or a short chat sinks to the bottom

    class Tapped(Message):
        """The player has clicked on the chat."""

    def __init__(self, *, id: str, classes: str) -> None:
        self._text = Static()
        self._shown: object = None
        super().__init__(self._text, id=id, classes=classes)

    def show(self, lines: Sequence[Line], columns: int) -> None:
        if (lines, columns) != self._shown:
            self._shown = lines, columns
            rows = (row for line in lines for row in _chat_rows(line, columns))
            self._text.update(Content("\n").join(rows))
            self.anchor()  # unlike scrolling, it does not depend on when the text is laid out

    def on_click(self) -> None:
        self.post_message(self.Tapped())


def warning_rows(chat: Sequence[Line], columns: int) -> int:
    """Return how many rows the warnings at the end of the chat take. All should be seen."""
    newest = takewhile(lambda line: line.tone is Tone.BAD, reversed(chat))
    return sum(1 for line in newest for _row in _chat_rows(line, columns))


def _chat_rows(line: Line, columns: int) -> Iterator[Content]:
    """Mark a line's first row only, so that chat that wraps cannot pose as a notice."""
    text, ink = run_of(line)
    mark = inked("> ", ink) if line.speaker else inked("├ ", "faint")
    for row in wrap(text, columns - 2):
        yield mark + inked(row, ink)
        mark = inked("│ ", "faint")
