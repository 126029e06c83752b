"""The room: who is here and ready, the next game, the tables in play and the chat."""

from collections.abc import Iterable
from time import monotonic
from typing import Any

from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from tui.app.presenter_screen import FULL_WIDTH
from tui.app.screens.invite_code import InviteCodeScreen
from tui.app.screens.score import ChampionScreen, ScoreScreen
from tui.app.screens.session_screen import SAY, SessionScreen
from tui.app.widgets.lines import inked
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.app.widgets.room import (
    PORTRAIT_ROWS,
    ChatPane,
    MemberList,
    draw_portraits,
    has_portraits,
    invite_lines,
    rows_of,
    warning_rows,
)
from tui.drawing.tones import run_of
from tui.present.presenter import Presenter, Request, Sequel
from tui.present.room.invite_code import InviteCodePresenter
from tui.present.room.pages import ChampionPresenter, ScorePresenter
from tui.present.room.presenter import RoomPresenter
from tui.present.room.shown import RoomShown

TICK = 0.25  # seconds between looks at a countdown
BARS = FRAME = MARGINS = 2  # rows or columns
SCROLL_BAR = 1  # column
LEAST_CHAT_ROWS = 5
LEAST_LIST_ROWS = 5
NARROW_LIST_SHARE = 0.55  # of the rows that it shares with the chat
MOST_NARROW_MEMBERS = 4  # for whom a narrow screen takes rows from the invite; the rest scroll


class RoomScreen(SessionScreen[RoomShown]):
    """Lays out a room between games."""

    AUTO_FOCUS = "#seats"
    CSS = """
    RoomScreen {
        #invite, #next { height: auto; padding: 0 1; }
        #next.above-chat { margin-bottom: 1; }
        #invite.roomy { padding: 1 1; }
        #portraits { height: 5; }
        #room { height: 1fr; layout: horizontal; }
        #seats { width: 3fr; height: 100%; max-height: 100%; border-subtitle-color: $muted; }
        #side { width: 2fr; }
        #tables { max-height: 60%; text-wrap: wrap; }
        #talk { height: 1fr; }
    }
    RoomScreen.narrow {
        #room { layout: vertical; }
        #seats { width: 100%; height: auto; }
        #side { width: 100%; height: 1fr; }
    }
    """

    def __init__(self, presenter: RoomPresenter) -> None:
        super().__init__(presenter)
        self._texts: dict[Static, Content] = {}  # as last shown
        self._refusal: str | None = None  # that was last shown, if the room can end it
        self._invite, self._next = Static(id="invite"), Static(id="next")
        self._portraits = Picture(lambda canvas: draw_portraits(canvas, self.shown), id="portraits")
        self._members = MemberList(id="seats", classes="framed")
        self._tables = Picker(id="tables", classes="framed")
        self._talk = ChatPane(id="talk", classes="framed")
        self._people, self._countdown = self._people_here(), ""  # as last announced

    def body(self) -> Iterable[Widget]:
        yield from (self._invite, self._portraits)
        yield Container(self._members, Vertical(self._tables, self._talk, id="side"), id="room")
        yield self._next

    def on_mount(self) -> None:
        self.set_interval(TICK, lambda: self.update() if self.shown.countdown else None)

    def lay_out(self) -> None:
        shown, headings = self.shown, self.shown.headings
        columns = self.app.size.width
        # As the CSS shares them out:
        left, right = (columns if columns < FULL_WIDTH else columns * n // 5 for n in (3, 2))
        self._members.list_members(shown.members, left - FRAME - SCROLL_BAR)
        self._talk.show(shown.chat, right - FRAME - SCROLL_BAR)
        self._list_tables()
        self._members.border_subtitle = Content(headings.scores)
        titles = (headings.members, headings.tables, headings.chat)
        for box, title in zip((self._members, self._tables, self._talk), titles, strict=True):
            box.border_title = Content(title)
        warnings = warning_rows(shown.chat, right - FRAME - SCROLL_BAR)
        self._share_out_rows(max(LEAST_CHAT_ROWS, warnings + FRAME))
        if self._refusal and not self._is_refused_for(self._refusal):
            self._refusal = None
            self.app.clear_notifications()
        self._announce()
        if isinstance(self.app.screen, InviteCodeScreen):
            self.app.screen.update()

    def refuse(self, reason: str) -> None:
        super().refuse(reason)
        self._refusal = reason if self._is_refused_for(reason) else None

    def on_resize(self) -> None:  # type: ignore[override]
        self.update()

    def serve(self, request: Request | Presenter[Any]) -> Sequel:
        match request:
            case ScorePresenter():
                self.app.push_screen(ScoreScreen(request))
            case ChampionPresenter():
                self.app.push_screen(ChampionScreen(request))
            case InviteCodePresenter():
                self._show_code(request)
            case _:
                return super().serve(request)
        return None

    def action_tap(self, id: str) -> None:
        self.choose(id, monotonic())

    def on_chat_pane_tapped(self) -> None:
        if self.shown.offers(SAY):
            self.action_tap(SAY)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_tap(event.option_id or "")

    def _show_code(self, presenter: InviteCodePresenter) -> None:
        """Show the code, unless something has come up while the door was opening."""
        if self.is_active and not self.shown.countdown:
            presenter.is_colourless = self.app.is_colourless
            self.app.push_screen(InviteCodeScreen(presenter))

    def _is_refused_for(self, reason: str) -> bool:
        return any(action.refusal == reason for action in self.shown.actions)

    def _list_tables(self) -> None:
        labels = {table.action: Content(table.label) for table in self.shown.tables}
        self._tables.show(labels)
        # A narrow screen has the members' tags, and the key for watching.
        self._tables.display = bool(labels) and self.app.size.width >= FULL_WIDTH

    def _share_out_rows(self, chat: int) -> None:
        """Give the rows that the lists can spare to the invite, and then to the monsters."""
        shown, (columns, rows) = self.shown, self.app.size
        text, ink = run_of(shown.next_step)
        step = inked(text, f"reverse {ink}" if shown.countdown else ink)
        plan = Content(" ").join(inked(*run_of(line)) for line in shown.plan)
        self._write(self._next, step, plan)
        self._next.set_class(self.chatting, "above-chat")
        rows -= (
            self.chatting
            + BARS
            + FRAME
            + sum(rows_of(each, columns - MARGINS) for each in (step, plan))
        )
        listed = sum(member.here for member in shown.members)
        if columns < FULL_WIDTH:
            needed = min(listed, MOST_NARROW_MEMBERS) + chat
            wanted = listed + FRAME + chat
        else:
            tables = len(shown.tables) + FRAME if shown.tables else 0
            needed, wanted = listed, max(listed, tables + chat)
        lines = invite_lines(shown, columns - MARGINS, rows - needed)
        self._write(self._invite, *lines)
        rows -= sum(rows_of(line, columns - MARGINS) for line in lines)
        # Above the chat, the list scrolls sooner than push a warning out of sight.
        shared = rows + FRAME
        most = max(min(int(shared * NARROW_LIST_SHARE), shared - chat), LEAST_LIST_ROWS)
        self._members.styles.max_height = most if columns < FULL_WIDTH else None
        spare = rows - wanted
        self._portraits.display = portraits = spare >= PORTRAIT_ROWS and has_portraits(
            shown, columns
        )
        self._invite.display = bool(lines) or portraits
        self._invite.set_class(bool(lines) and spare - PORTRAIT_ROWS * portraits >= 2, "roomy")

    def _write(self, widget: Static, *lines: Content) -> None:
        text, old = Content("\n").join(lines), self._texts.get(widget)
        if old is None or not text.is_same(old):
            self._texts[widget] = text
            widget.update(text)

    def _people_here(self) -> set[str]:
        return {member.action for member in self.shown.members if member.here and not member.bot}

    def _announce(self) -> None:
        """Ring for an arrival, come to the front for a countdown, and open what is due."""
        shown, before, self._people = self.shown, self._people, self._people_here()
        is_starting = shown.countdown not in ("", self._countdown)
        self._countdown = shown.countdown
        if is_starting or self._people - before:
            self.app.ring()
        while is_starting and self.app.screen is not self and self in self.app.screen_stack:
            self.app.pop_screen()  # nobody may be seated without seeing the countdown
        if shown.unasked and not self.chatting:
            self.act(shown.unasked)
