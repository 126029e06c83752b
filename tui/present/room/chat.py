"""The room's chat, with each notice among its lines for as long as the notice is true."""

from collections.abc import Callable, Iterator, Sequence

from netcore.client.scenes import ChatLine, Reach, RoomScene, Taunt
from netcore.storage.settings import Settings
from tui.language import _, say
from tui.present.chat import line_of
from tui.present.data import Line, Tone
from tui.present.online import relay_trouble
from tui.present.people import cautions
from tui.present.reader import apart_from_the_reader
from tui.present.room.site_link import link_in, link_warnings
from tui.present.score import duel_in_words
from tui.present.session import SessionOwner
from tui.present.talk.table_talk import ChatCursor

MAX_CHAT_LINES = 60
MAX_DUELS_NOTED = 3  # the score lists them all


class RoomChat:
    """Keeps the lines in the order in which they came up, so that no notice is pinned."""

    def __init__(self, owner: SessionOwner, settings: Callable[[], Settings]) -> None:
        self._owner, self._settings, self._cursor = owner, settings, ChatCursor()
        self._notices: list[Line] = []
        self.lines: tuple[Line, ...] = ()

    def follow(self, scene: RoomScene) -> None:
        heard = len(scene.chat) - len(self._cursor.new(scene.chat))
        scene = apart_from_the_reader(scene)
        notices = list(dict.fromkeys(self._notices_in(scene)))
        over = [notice for notice in self._notices if notice not in notices]
        lines = [line for line in self.lines if line not in over]
        lines = [*lines, *self._heard(scene.chat[heard:])][-MAX_CHAT_LINES:]
        # A notice that chat has pushed off the top is given again.
        self.lines = (*lines, *(notice for notice in notices if notice not in lines))
        self._notices = notices

    def _heard(self, lines: Sequence[ChatLine]) -> Iterator[Line]:
        for line in lines:
            if not isinstance(line.text, Taunt) or self._settings().table_talk:
                yield line_of(line)

    def _notices_in(self, scene: RoomScene) -> Iterator[Line]:
        """Yield the notices, with those that matter most last, where they are sure to be seen."""
        for duel in scene.unfinished[:MAX_DUELS_NOTED]:
            yield Line(duel_in_words(duel), Tone.NOTABLE)
        if scene.online and scene.online.reach is not Reach.OFFLINE:
            yield Line(_("Online, the other players can see your address."), Tone.QUIET)
        if scene.hosting and self._owner.web.door:
            yield Line(_("Your web door for phones is open."), Tone.GOOD)
        if scene.hosting and self._owner.ssh.door:
            yield Line(_("Your SSH door is open. “More” shows how to join by SSH."), Tone.GOOD)
        yield from link_warnings(link_in(scene, self._settings))
        yield from (Line(text, Tone.BAD) for text in warnings(self._owner, scene))


def warnings(owner: SessionOwner, scene: RoomScene) -> list[str]:
    troubles = filter(None, (say(scene.notice or ""), relay_trouble(scene)))
    return [*map(owner.hide_paths, troubles), *cautions(scene.players)]
