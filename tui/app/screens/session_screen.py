"""The base of the screens that show a session, with the line for chat."""

from typing import Any, ClassVar, Generic

from textual.binding import Binding
from textual.widgets import Input

from netcore.client.scenes import Scene
from tui.app.presenter_screen import P, PresenterScreen
from tui.app.shell import Shell
from tui.app.widgets.text_input import ChatInput
from tui.drawing.canvas import KeyHint
from tui.language import _
from tui.present.data import Action
from tui.present.keys import by_key, chat_key, key_name, more_key
from tui.present.leaving import LeaveSession
from tui.present.presenter import How, Presenter, Request, Sequel
from tui.present.session import SessionPresenter
from tui.present.table.leaving import Quit

SAY = "say"


def how_in(app: Shell) -> How:
    """Return how to say what to press in this app, where the chat may have the keys."""

    def how(action: Action) -> str:
        if app.draft is None:
            return by_key(action)
        escape, key = key_name("escape"), key_name(next(iter(action.keys), more_key()))
        if action.keys:
            return _("Press {escape}, then {key}", escape=escape, key=key)
        places = {"escape": escape, "key": key, "label": action.label}
        return _("Press {escape}, then {key}, and choose “{label}”", **places)

    return how


class SessionScreen(PresenterScreen[P], Generic[P]):
    """Shows a session's scenes. While the chat's line is open, no key is an action's."""

    AUTO_FOCUS = ""
    # With priority, the chat has the focus before the next key is routed, however fast that comes.
    BINDINGS: ClassVar = [Binding("t", "chat", show=False, priority=True, id=SAY)]
    presenter: SessionPresenter[Any, P]

    def __init__(self, presenter: SessionPresenter[Any, P]) -> None:
        super().__init__(presenter)
        self._chat: ChatInput | None = None

    def show(self, scene: Scene) -> None:
        self.presenter.show(scene)
        self.update()

    def on_mount(self) -> None:
        self.app.update_keymap({SAY: f"{chat_key()},{chat_key().upper()}"})
        if self.chatting:  # open it again, or typing would be taken for moves
            self.call_next(self.action_chat)

    def serve(self, request: Request | Presenter[Any]) -> Sequel:
        match request:
            case LeaveSession(for_good, keep_seat):
                self.presenter.owner.leave(for_good=for_good, keep_seat=keep_seat)
            case Quit():
                self.presenter.owner.start_closing()
            case _:
                return super().serve(request)
        return None

    # The chat

    @property
    def chatting(self) -> bool:
        return self.app.draft is not None

    def key_hints(self) -> list[KeyHint]:
        if not self.chatting:
            return super().key_hints()
        send = KeyHint(key_name("enter"), _("send"), "enter")
        return [send, KeyHint(key_name("escape"), _("close"), "escape")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "chat" or (
            self.is_mounted and not self.chatting and self.shown.offers(SAY)
        )

    def choose(self, id: str, at: float) -> None:
        if self._chat:
            self._chat.press(id)
        elif self.chatting:  # its line is about to open
            return
        elif id == SAY and self.shown.offers(SAY) and self.is_active:
            self.app.draft = ""
            self.call_next(self.action_chat)
        else:
            super().choose(id, at)

    async def action_chat(self) -> None:
        if not self._chat:
            self.app.draft = draft = self.app.draft or ""
            self._chat = chat = ChatInput(draft)
            await self.mount(chat)
            self.set_focus(chat)
            self.update()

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
