"""Everything that is said at one table: chat, taunts and the bots' remarks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from netcore.client.scenes import ChatLine, TableScene
from netcore.games.needs import Seat
from netcore.rate import Bucket
from tui.present.chat import line_of
from tui.present.talk.moods import Mood, Reactions
from tui.present.talk.remarks import BotRemarks
from tui.present.talk.taunts import HEARD_RATE, MOOD_OF, TAUNT_RATE

BUBBLE_SECONDS = 4.5


class Bubble(NamedTuple):
    """What a seat is saying, which is shown beside its face until a given time."""

    text: str
    mood: Mood | None
    until: float


class ChatCursor:
    """Picks out the lines of chat that have not been seen yet.

    A scene holds only the latest lines, so the new ones are those after the overlap with the last.
    """

    def __init__(self) -> None:
        self._heard: Sequence[ChatLine] = ()

    def new(self, chat: Sequence[ChatLine]) -> Sequence[ChatLine]:
        heard, self._heard = self._heard, chat
        most = min(len(heard), len(chat))
        return chat[next(n for n in range(most, -1, -1) if n == 0 or heard[-n:] == chat[:n]) :]


class TableTalk:
    """Merges chat with the bots' remarks, limits taunts, and keeps the speech bubbles."""

    def __init__(self, scene: TableScene, reactions: Reactions[Any]) -> None:
        self._bot_remarks, self._chat_cursor = BotRemarks.at(scene, reactions), ChatCursor()
        so_far = self._chat_cursor.new(scene.chat)
        self.earlier = [line for line in so_far if line.text not in MOOD_OF]
        self._bubbles: dict[Seat, Bubble] = {}  # the latest last
        self._own = Bucket(TAUNT_RATE)
        self._others: dict[Seat | None, Bucket] = defaultdict(lambda: Bucket(HEARD_RATE))

    def may_taunt(self, now: float) -> bool:
        return self._own.take(now)

    def bubbles(self, now: float) -> dict[Seat, Bubble]:
        return {seat: bubble for seat, bubble in self._bubbles.items() if now < bubble.until}

    def follow(self, scene: TableScene, now: float, *, muted: bool) -> Iterator[ChatLine]:
        """Yield the new lines. When muted, leave out taunts and the bots' remarks."""
        if muted:
            self._bubbles.clear()
        people = {p.room_name or p.name: seat for seat, p in enumerate(scene.players) if not p.bot}
        said = [(people.get(line.name), line) for line in self._chat_cursor.new(scene.chat)]
        for bot, text in self._bot_remarks.follow(scene.view.history):
            said += [(bot, ChatLine(scene.names[bot], text))] * (not muted)
        for seat, line in said:
            mood = MOOD_OF.get(line.text)
            if mood and (muted or not self._others[seat].take(now)):
                continue
            if seat is not None and not muted:
                self._bubbles.pop(seat, None)
                self._bubbles[seat] = Bubble(line_of(line).text, mood, now + BUBBLE_SECONDS)
            yield line
