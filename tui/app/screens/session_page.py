"""The base of the screens that show a session, and the simplest of them."""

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
from tui.app.widgets.text_input import ChatInput
from tui.drawing.canvas import KeyHint
from tui.lifecycle import Lifecycle
from tui.present.waiting import online_notice, waiting_in_words
from tui.present.words import on_leaving, on_the_absent

S = TypeVar("S", bound=Scene)
OnAnswer = Callable[[], object]  # called when an answer to a question is chosen

# With priority, the chat input has the focus before the next key is routed, however fast it comes.
CHAT_KEY = replace(key("t", "chat", "chat"), priority=True)


class SessionPage(Page[None], Generic[S]):
    """A page that shows a session's latest scene, with chat, help and a way to leave."""

    AUTO_FOCUS = ""

    def __init__(self, lifecycle: Lifecycle, scene: S) -> None:
        super().__init__()
        self.lifecycle = lifecycle
        self.session = lifecycle.session
        self.scene = scene
        self._chat: ChatInput | None = None

    def can_show(self, scene: Scene) -> bool:
        """Return whether this page can show the scene, or a new page is needed."""
        return isinstance(scene, type(self.scene))

    def show(self, scene: S) -> None:
        self.scene = scene
        self.update()

    def update(self) -> None:
        """Bring the widgets up to date with `self.scene`."""
        self.redraw()

    def on_mount(self) -> None:
        self.update()
        if self.app.draft is not None:  # reopen the chat, or typing would be taken for moves
            self.call_next(self.action_chat)

    @property
    def chatting(self) -> bool:
        return self.app.draft is not None

    def key_hints(self) -> list[KeyHint]:
        if self.chatting:
            return [KeyHint("Enter", "send", "enter"), KeyHint("Esc", "close the chat", "escape")]
        return super().key_hints()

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
            self._chat = chat = ChatInput(draft)
            await self.mount(chat)
            self.set_focus(chat)

    async def on_chat_input_closed(self) -> None:
        if chat := self._chat:
            self._chat = self.app.draft = None
            await chat.remove()
            self.redraw()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._chat:
            self.app.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Send a line of chat. The input stays open, so more typing is never taken for moves."""
        if event.value.strip():
            self.session.chat(event.value)

    def on_descendant_blur(self) -> None:
        if self._chat and self.is_active and self.focused is not self._chat:
            self.set_focus(self._chat)

    def action_go_back(self) -> None:
        self.session.go_back()

    def action_leave(self) -> None:
        """Leave between games, asking first if that would cost someone else anything."""
        lifecycle, scene, cost = self.lifecycle, self.scene, on_the_absent(self.session.lacking)
        if isinstance(scene, RoomScene | TableScene):
            cost = f"{on_leaving(scene, lifecycle.door is not None)} {cost}".strip()
        if lifecycle.waits_for_guests:
            cost = "Your SSH guests are still playing, and would lose their seats."
        if not cost:
            lifecycle.start_closing()  # a stopped game keeps its seat
            return
        answers = {"Stay": None, "Leave anyway": lifecycle.start_closing}
        self.choose("Leave for tonight?", cost, answers)

    def choose(self, heading: str, text: str, answers: Mapping[str, OnAnswer | None]) -> None:
        """Ask a question, and call the function of the answer that is chosen, if it has one."""
        self.ask(Question[OnAnswer | None](heading, text, answers), lambda act: act())

    def show_help(self, rules: type[Game], about: Iterable[str]) -> None:
        lines = [*about, *filter(None, [self.lifecycle.banner])]
        self.app.push_screen(HelpScreen(rules, lines))


class WaitingScreen(SessionPage[Waiting]):
    """Says what the session is waiting for, while there is no room or table to show."""

    heading = "monsterboo"
    BINDINGS: ClassVar = [key("q,escape", "leave", "stop waiting")]

    def body(self) -> Iterable[Widget]:
        yield Static(id="waiting")

    def update(self) -> None:
        scene = self.scene
        notice = [("\n\n" + online_notice(scene.online.relays), "$muted")] if scene.online else []
        self.query_one("#waiting", Static).update(
            Content.assemble(waiting_in_words(scene), *notice)
        )
        self.redraw()
