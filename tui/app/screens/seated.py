"""What the screens of a session share: its latest scene, chat, help and the way out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from netcore.games.base import Game
from netcore.session.scenes import Scene, Waiting
from netcore.text import CHAT
from tui.app.screens.dialogs import Question
from tui.app.screens.help import HelpScreen
from tui.app.screens.page import Page, key
from tui.app.widgets.form import line
from tui.drawing.canvas import Hint
from tui.lifecycle import Lifecycle
from tui.words import on_the_absent

S = TypeVar("S", bound=Scene)
Way = Callable[[], object]  # to go

# With priority the line has the focus before the next key is routed, however fast that comes.
CHAT_KEY = replace(key("t", "chat", "chat"), priority=True)


class SeatedPage(Page[None], Generic[S]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "hush")]

    def __init__(self, lifecycle: Lifecycle, scene: S) -> None:
        super().__init__()
        self.lifecycle = lifecycle
        self.session = lifecycle.session
        self.scene = scene
        self._chat: Input | None = None

    def suits(self, scene: Scene) -> bool:
        return isinstance(scene, type(self.scene))

    def show(self, scene: S) -> None:
        self.scene = scene
        self.update()

    def update(self) -> None:
        self.redraw()

    def on_mount(self) -> None:
        self.update()

    @property
    def chatting(self) -> bool:
        return self._chat is not None

    def hints(self) -> list[Hint]:
        if self.chatting:
            return [Hint("Enter", "send", "enter"), Hint("Esc", "close the chat", "escape")]
        return super().hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.chatting if action == "hush" else super().check_action(action, parameters)

    async def action_chat(self) -> None:
        if not self._chat:
            self._chat = line("chat", placeholder="Say something", max_length=CHAT.cells)
            await self.mount(self._chat)
            self.set_focus(self._chat)

    async def action_hush(self) -> None:
        if chat := self._chat:
            self._chat = None
            await chat.remove()
            self.redraw()

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.session.chat(event.value)
        await self.action_hush()

    async def on_descendant_blur(self) -> None:
        if self._chat and self.focused is not self._chat and self.app.app_focus:
            await self.action_hush()

    def go_if_unneeded(self) -> None:
        """Between games. It asks first if going would cost someone else their result."""
        lifecycle, cost = self.lifecycle, on_the_absent(self.session.lacking)
        if lifecycle.waits_for_guests:
            cost = "Your SSH guests are still playing, and would lose their seats."
        if not cost:
            lifecycle.put_aside()  # a stopped game keeps its seat
            return
        answers = {"Stay": None, "Leave anyway": lifecycle.put_aside}
        self.ask_before_going("Leave the table?", cost, answers)

    def ask_before_going(self, heading: str, cost: str, answers: Mapping[str, Way | None]) -> None:
        def go(way: Way | None) -> None:
            if way:
                way()

        question: Question[Way | None] = Question(heading, cost, answers)
        self.app.push_screen(question, go)

    def show_help(self, rules: type[Game], about: Iterable[str]) -> None:
        lines = [*about, *filter(None, [self.lifecycle.banner])]
        self.app.push_screen(HelpScreen(rules, lines))


AnySeatedPage = SeatedPage[Any]


class WaitingScreen(SeatedPage[Waiting]):
    heading = "monsterboo"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("j", "join_again", "join again"),
        key("q,escape", "leave", "stop waiting"),
    ]

    def body(self) -> Iterable[Widget]:
        yield Static(id="waiting")

    def update(self) -> None:
        scene = self.scene
        notice = [("\n\n" + scene.online.notice, "$muted")] if scene.online else []
        self.query_one("#waiting", Static).update(Content.assemble(scene.text, *notice))
        self.redraw()

    def allows(self, action: str) -> bool:
        return self.scene.asks or action != "join_again"

    def action_join_again(self) -> None:
        self.session.join_again()

    def action_leave(self) -> None:
        self.go_if_unneeded()
