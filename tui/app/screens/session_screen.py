"""The base of the screens that show a session, with the line for chat."""

from typing import Any, Generic

from textual import events
from textual.widgets import Input

from netcore.client.scenes import Scene
from tui.app.presenter_screen import P, PresenterScreen
from tui.app.shell import Shell
from tui.app.widgets.text_input import ChatInput
from tui.drawing.canvas import KeyHint
from tui.language import _
from tui.present.data import Action
from tui.present.keys import by_key, key_name
from tui.present.presenter import How
from tui.present.session import SessionPresenter

SAY = "say"


def how_in(app: Shell) -> How:
    """Return how to say what to press in this app, where the chat may have the keys."""

    def how(action: Action) -> str:
        if app.draft is None or not action.keys:
            return by_key(action)
        escape, key = key_name("escape"), key_name(action.keys[0])
        return _("Press {escape}, then {key}", escape=escape, key=key)

    return how


class SessionScreen(PresenterScreen[P], Generic[P]):
    """Shows a session's scenes. While the chat's line is open, no key is an action's."""

    AUTO_FOCUS = ""
    presenter: SessionPresenter[Any, P]

    def __init__(self, presenter: SessionPresenter[Any, P]) -> None:
        super().__init__(presenter)
        self._chat: ChatInput | None = None

    def show(self, scene: Scene) -> None:
        self.presenter.show(scene)
        self.update()

    def on_mount(self) -> None:
        if self.chatting:  # open it again, or typing would be taken for moves
            self.call_next(self._open_chat)

    @property
    def chatting(self) -> bool:
        return self.app.draft is not None

    def key_hints(self) -> list[KeyHint]:
        if not self.chatting:
            return super().key_hints()
        send = KeyHint(key_name("enter"), _("send"), "enter")
        return [send, KeyHint(key_name("escape"), _("close the chat"), "escape")]

    def choose(self, id: str, at: float) -> None:
        if self._chat:
            self._chat.press(id)
        elif id == SAY and self.shown.offers(SAY):
            self._open_chat()
        else:
            super().choose(id, at)

    def _open_chat(self) -> None:
        if not self._chat:
            self.app.draft = draft = self.app.draft or ""
            self._chat = ChatInput(draft)
            self.mount(self._chat)
            self.set_focus(self._chat)
            self.update()

    def on_key(self, event: events.Key) -> None:
        """Hand the chat those keys that were on their way here before it had the focus."""
        if self._chat and event.is_printable and event.character:
            event.stop()
            event.prevent_default()
            self._chat.insert_text_at_cursor(event.character)

    async def on_chat_input_closed(self) -> None:
        if chat := self._chat:
            self._chat = self.app.draft = None
            await chat.remove()
            self.update()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._chat:
            self.app.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Send a line of chat. The input stays open, so more typing is never taken for moves."""
        if event.value.strip():
            self.act(SAY, {"text": event.value})

    def on_descendant_blur(self) -> None:
        if self._chat and self.is_active and self.focused is not self._chat:
            self.set_focus(self._chat)
