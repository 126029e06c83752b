"""Follows a session's scenes with the presenters that suit each, and gives what is new as lines."""

from collections.abc import Callable, Iterator

from netcore.client.scenes import ChatLine, OnlineStatus, RoomScene, Scene, TableScene, Waiting
from tui.language import say
from tui.lifecycle import Lifecycle
from tui.plain.room_conversation import RoomConversation
from tui.plain.vocabulary import by_command
from tui.present.anywhere import AnywherePresenter
from tui.present.chat import line_of
from tui.present.online import reach_in_words
from tui.present.reader import apart_from_the_reader
from tui.present.table.news import TableNews, chat_from
from tui.present.table.presenter import TablePresenter
from tui.present.table.talk import Preferences
from tui.present.talk.taunts import is_wanted
from tui.present.waiting import online_notice, waiting_in_words


class SceneNews:
    """Keeps the presenters of the latest scene, and remembers what the player has been told."""

    def __init__(
        self,
        lifecycle: Lifecycle,
        room: RoomConversation,
        preferences: Preferences,
        now: Callable[[], float],
    ) -> None:
        self._lifecycle, self._room = lifecycle, room
        self._preferences, self._now = preferences, now
        self.anywhere = AnywherePresenter(lifecycle, Waiting(), by_command, preferences)
        self.table: TableNews | None = None
        self._last: Scene | None = None
        self._chat: ChatLine | None = None
        self._notice: object = None
        self._online: OnlineStatus | None = None

    def lines_for(self, scene: Scene, *, scripted: bool) -> list[str]:
        """Take a new scene, and return its news. To a script, the bots say nothing."""
        last, self._last = self._last, scene
        self.anywhere.show(scene)
        lines = [*self._table_news(scene, scripted), *self._room.follow(scene)]
        if isinstance(scene, Waiting) and scene != last:
            lines += [waiting_in_words(scene), *self._online_news(scene.online)]
        elif isinstance(scene, RoomScene | TableScene):
            lines += [*self._online_news(scene.online), *self._chat_and_notice(scene)]
        return lines

    def _table_news(self, scene: Scene, scripted: bool) -> Iterator[str]:
        if not isinstance(scene, TableScene):
            self.table = None
            return
        if self.table and self.table.presenter.can_show(scene):
            yield from self.table.on_a_missed_race(scene)
            self.table.presenter.show(scene)
        else:
            self.table = TableNews(
                TablePresenter(self._lifecycle, scene, by_command, self._preferences, self._now),
                for_a_script=scripted,
            )
        yield from self.table.changes(
            remarks=self._preferences.settings.table_talk and not scripted
        )

    def _online_news(self, status: OnlineStatus | None) -> Iterator[str]:
        if status and status != self._online:
            if not self._online:
                yield online_notice(status.relays)
            yield reach_in_words(status)
            self._online = status

    def _chat_and_notice(self, scene: RoomScene | TableScene) -> Iterator[str]:
        heard = next((n for n, line in enumerate(scene.chat, 1) if line is self._chat), 0)
        for said in apart_from_the_reader(scene).chat[heard:]:
            if is_wanted(said.text, self._preferences.settings.table_talk):
                line = line_of(said)
                yield chat_from(line.speaker, line.text) if line.speaker else line.text
        self._chat = scene.chat[-1] if scene.chat else self._chat
        if scene.notice and scene.notice != self._notice:
            yield say(scene.notice)
        self._notice = scene.notice
