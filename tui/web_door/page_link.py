"""The door's link to one page: what is said over its WebSocket, and how much."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from netcore.phrases import Phrase, phrase
from netcore.rate import Bucket, Rate
from netcore.tasks import finishes_within, loop_time, until_one_ends
from tui import locales
from tui.web.frames import Tap
from tui.web_door.connection import WebConnection
from tui.web_door.messages import Heartbeat, Knock, SeatAnswer, read_message

TAPS = Rate(per_second=15, burst=60)
SENDING_TIME = 10.0  # seconds for a page to take one message
MAX_UNSENT = 64  # messages, of which only one is ever a frame
PING_EVERY = 5.0  # seconds
PING_TIME = 10.0  # seconds to answer, or the page counts as gone

_NOT_UNDERSTOOD = phrase("The host did not understand this page. Load it again.")
_TOO_FAST = phrase("That was too many taps at once, so some did not count.")


class _Unsent(NamedTuple):
    kind: str
    line: str


class PageLink:
    """An open WebSocket to a page. Nothing passes over it unless `run` is running."""

    def __init__(self, connection: WebConnection, address: str, language: str) -> None:
        self.address, self.language = address, language
        self.knock = asyncio.Future[Knock]()
        self.answer = asyncio.Future[SeatAnswer]()
        self.on_tap: Callable[[Tap], None] = lambda tap: None
        self._connection = connection
        self._taps, self._is_too_fast = Bucket(TAPS), False
        self._unsent: list[_Unsent] = []
        self._has_unsent = asyncio.Event()

    async def run(self) -> None:
        """Return when the link is over. Raises OSError if it breaks."""
        await until_one_ends(self._listen(), self._speak(), self._keep_pinging())

    def send(self, kind: str, line: str) -> None:
        """Queue a message. A frame is whole, so it replaces one that has not left yet."""
        if kind == "frame":
            self._unsent = [each for each in self._unsent if each.kind != kind]
        if len(self._unsent) >= MAX_UNSENT:
            self.cut()
        else:
            self._unsent.append(_Unsent(kind, line))
            self._has_unsent.set()

    def tell(self, kind: str, **fields: object) -> None:
        self.send(kind, json.dumps({"type": kind, **fields}))

    def ask(self, question: Phrase, answers: Mapping[str, Phrase]) -> None:
        """Show a question until the next message. With no answers, the page only waits."""
        shown = [{"id": id_, "label": self._say(label)} for id_, label in answers.items()]
        self.tell("question", text=self._say(question), answers=shown)

    def end(self, reason: Phrase | str, *, retry: bool = False) -> None:
        """Say why the link ends, and then end it. With `retry`, the page comes back by itself."""
        self.on_tap = lambda tap: None
        self.tell("ended", text=self._say(reason), retry=retry)

    def cut(self) -> None:
        self._connection.abort()

    async def answers_ping(self, within: float) -> bool:
        return await self._connection.answers_ping(within)

    async def _listen(self) -> None:
        async for data in self._connection.messages():
            match message := read_message(data):
                case Heartbeat():
                    if all(each.kind != "pong" for each in self._unsent):
                        self.tell("pong")
                case Knock() if not self.knock.done():
                    self.language = locales.first_installed([message.language]) or self.language
                    self.knock.set_result(message)
                case SeatAnswer() if self.knock.done():
                    if not self.answer.done():  # or else it is a double tap
                        self.answer.set_result(message)
                case Tap() if self.knock.done():
                    self._take_tap(message)
                case _:
                    self.end(_NOT_UNDERSTOOD)
                    await asyncio.Future()  # until that has been sent

    def _take_tap(self, tap: Tap) -> None:
        was_too_fast, self._is_too_fast = self._is_too_fast, not self._taps.take(loop_time())
        if not self._is_too_fast:
            self.on_tap(tap)
        elif not was_too_fast:
            self.tell("note", text=self._say(_TOO_FAST), tone="bad")

    async def _speak(self) -> None:
        kind = ""
        while kind != "ended":
            while not self._unsent:
                self._has_unsent.clear()
                await self._has_unsent.wait()
            kind, line = self._unsent.pop(0)
            if not await finishes_within(SENDING_TIME, self._connection.send(line)):
                self.cut()
                return

    async def _keep_pinging(self) -> None:
        await asyncio.sleep(PING_EVERY)
        while await self.answers_ping(PING_TIME):
            await asyncio.sleep(PING_EVERY)
        self.cut()

    def _say(self, sentence: Phrase | str) -> str:
        return locales.say_in(self.language, sentence)
