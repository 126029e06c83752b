"""What the screens of a session share: its latest scene, chat, help and the way out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, Generic, TypeVar

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from netcore.client.scenes import RoomScene, Scene, TableScene, Waiting
from netcore.games.base import Game
from tui.app.screens.dialogs import Question
from tui.app.screens.help import HelpScreen
from tui.app.screens.page import Page, key
from tui.app.widgets.chat_line import ChatLine
from tui.drawing.canvas import Hint
from tui.lifecycle import Lifecycle
from tui.words import on_leaving, on_the_absent

S = TypeVar("S", bound=Scene)
Way = Callable[[], object]  # what an answer does

# With priority the line has the focus before the next key is routed, however fast that comes.
CHAT_KEY = replace(key("t", "chat", "chat"), priority=True)


class SeatedPage(Page[None], Generic[S]):
    AUTO_FOCUS = ""

    def __init__(self, lifecycle: Lifecycle, scene: S) -> None:
        super().__init__()
        self.lifecycle = lifecycle
        self.session = lifecycle.session
        self.scene = scene
        self._chat: ChatLine | None = None

    def suits(self, scene: Scene) -> bool:
        return isinstance(scene, type(self.scene))

    def show(self, scene: S) -> None:
        self.scene = scene
        self.update()

    def update(self) -> None:
        self.redraw()

    def on_mount(self) -> None:
        self.update()
        if self.app.draft is not None:  # or the rest of the sentence would be taken for moves
            self.call_next(self.action_chat)

    @property
    def chatting(self) -> bool:
        return self.app.draft is not None

    def hints(self) -> list[Hint]:
        if self.chatting:
            return [Hint("Enter", "send", "enter"), Hint("Esc", "close the chat", "escape")]
        return super().hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.chatting and super().check_action(action, parameters)

    async def press(self, name: str, at: float) -> None:
        if self._chat:
            self._chat.press(name)
        else:
            await super().press(name, at)

    async def action_chat(self) -> None:
        if not self._chat:
            self.app.draft = draft = self.app.draft or ""
            self._chat = chat = ChatLine(draft)
            await self.mount(chat)
            self.set_focus(chat)

    async def on_chat_line_closed(self) -> None:
        if chat := self._chat:
            self._chat = self.app.draft = None
            await chat.remove()
            self.redraw()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._chat:
            self.app.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """The line stays open, so that what is typed next is never taken for keys."""
        if event.value.strip():
            self.session.chat(event.value)

    def on_descendant_blur(self) -> None:
        if self._chat and self.is_active and self.focused is not self._chat:
            self.set_focus(self._chat)

    def attempt(self, act: Callable[[], object]) -> None:
        with self.app.showing_problems():
            act()

    def action_go_back(self) -> None:
        self.session.go_back()

    def action_leave(self) -> None:
        """Between games. It asks first if going would cost someone else anything."""
        lifecycle, scene, cost = self.lifecycle, self.scene, on_the_absent(self.session.lacking)
        if isinstance(scene, RoomScene | TableScene):
            cost = f"{on_leaving(scene, lifecycle.door is not None)} {cost}".strip()
        if lifecycle.waits_for_guests:
            cost = "Your SSH guests are still playing, and would lose their seats."
        if not cost:
            lifecycle.put_aside()  # a stopped game keeps its seat
            return
        answers = {"Stay": None, "Leave anyway": lifecycle.put_aside}
        self.choose("Leave for tonight?", cost, answers)

    def choose(self, heading: str, text: str, answers: Mapping[str, Way | None]) -> None:
        def go(way: Way | None) -> None:
            if way:
                self.attempt(way)

        question: Question[Way | None] = Question(heading, text, answers)
        self.app.push_screen(question, go)

    def show_help(self, rules: type[Game], about: Iterable[str]) -> None:
        lines = [*about, *filter(None, [self.lifecycle.banner])]
        self.app.push_screen(HelpScreen(rules, lines))


class WaitingScreen(SeatedPage[Waiting]):
    heading = "monsterboo"
    BINDINGS: ClassVar = [key("q,escape", "leave", "stop waiting")]

    def body(self) -> Iterable[Widget]:
        yield Static(id="waiting")

    def update(self) -> None:
        scene = self.scene
        notice = [("\n\n" + scene.online.notice, "$muted")] if scene.online else []
        self.query_one("#waiting", Static).update(Content.assemble(scene.text, *notice))
        self.redraw()
