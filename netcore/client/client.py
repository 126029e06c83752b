"""What one player has for the evening: a gate, a way online, the chat, and the match they are at.

It shows that match, or else the company that they are in.
"""

import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from netcore import avatars
from netcore.address import Address, Relays, RelayUrl
from netcore.avatars import Avatars
from netcore.client.dialogue import Dialogue
from netcore.client.match import Match
from netcore.client.me import DEFAULT_NAME, Me
from netcore.client.own_log import OwnLog
from netcore.client.results import Results
from netcore.client.scenes import Player, RoomScene, Scene, TableScene, Waiting
from netcore.client.table_scene import clothe, introduce
from netcore.crypto.signing import fingerprint
from netcore.errors import Problem
from netcore.link.acceptor import Acceptor
from netcore.link.online_status import OnlineStatus
from netcore.node.chat import ChatLine
from netcore.node.commands import Say, SetWindow
from netcore.platform.online import loading
from netcore.room.chat import ChatLog
from netcore.room.judging import judge
from netcore.room.result import GameResult, State
from netcore.room.score import Scoreboard, add_up
from netcore.storage import settings
from netcore.storage.friends import Friends
from netcore.storage.identity import load_identity
from netcore.storage.seat import SeatFile
from netcore.table.charter import Charter, Place, SignedCharter
from netcore.text import CHAT, NAME

if TYPE_CHECKING:
    from netcore.link.online import Online


@dataclass(frozen=True, slots=True)
class Invitation:
    """How to come to this room. Only its host has one that is not empty."""

    invites: Mapping[str, str] = field(default_factory=dict)  # as in a RoomScene
    local: str = ""  # for a process on this machine
    online: str | None = None  # the seven words


class Company:
    """Whom a player is with from one game to the next. This one is nobody, or only bots."""

    def __init__(self) -> None:
        self._results: dict[bytes, GameResult] = {}  # by game

    def scene(self) -> Scene | None:
        """Between matches. None leaves the last scene up."""
        return None

    def dress(self, table: TableScene) -> TableScene:
        return table

    def say(self, text: str) -> None:
        """Besides saying it at the table."""

    def as_shown(self, match: Match, line: ChatLine) -> ChatLine | None:
        """A line of chat from the table, as the player should see it. None hides it."""
        return line

    def tonight(self) -> Scoreboard:
        return add_up((r for r in self._results.values() if r.state is State.DECIDED), me="")

    def wardrobe(self) -> Avatars:
        """With the avatars that are taken, as `clothe` knows them."""
        return Avatars()

    def ssh_guests(self) -> Mapping[bytes, str]:
        """As `introduce` takes them."""
        return {}

    def newcomers(self) -> Mapping[str, str]:
        """As in a RoomScene."""
        return {}

    def logged(self, match: Match, log: OwnLog) -> None:
        """Told again as the log grows."""
        self._results[log.summary.game] = judge({"": log.summary}, me="")

    def ended(self, match: Match) -> None:
        """The player has been shown its end."""


class Client:
    def __init__(self, me: Me, dialogue: Dialogue) -> None:
        me.home.prepare()
        self.me = replace(me, name=NAME.clean(me.name) or DEFAULT_NAME)
        self.identity = load_identity(me.home)
        self.dialogue = dialogue
        self.acceptor = Acceptor()
        self.online: Online | None = None
        self.invitation = Invitation()
        self.chat = ChatLog()
        if cut := NAME.cut_notice(me.name):
            self.chat.note(cut)
        self.company = Company()
        self.match: Match | None = None
        self.friends = Friends(me.home, fingerprint(self.identity.public))
        self.notice = self.friends.fault  # for whenever the player is between matches
        self._results = Results()
        self.acceptor.on_other_version = self._tell_of_other_version

    async def close(self) -> None:
        await self._results.close()
        await self.acceptor.close()
        if self.online:
            await self.online.close()

    # Going online

    @property
    def is_confined(self) -> bool:
        """To this machine, once the gate is open."""
        return self.acceptor.address is None or self.acceptor.address.is_loopback

    @property
    def status(self) -> OnlineStatus | None:
        return self.online.status if self.online else None

    def relays(self, named: RelayUrl | None) -> Relays:
        return settings.load(self.me.home)[0].relays(named)

    async def go_online(
        self, relays: Relays, words: str | None, advertise: Address | None = None
    ) -> "Online":
        """`words` are the seven of the door to be opened or called, if any. Raises Problem."""
        public_host = advertise.host if advertise else None
        self.online = await loading.load(relays, words, public_host, self.show)
        return self.online

    # The people

    def rename(self, name: str) -> None:
        self.me = replace(self.me, name=name)

    def set_window(self, seconds: float) -> None:
        self.me = replace(self.me, window=seconds)
        if self.match:
            self.match.tell(SetWindow(seconds))

    def say(self, text: str) -> None:
        if (text := CHAT.clean(text)) and self.chat.may_speak(time.monotonic()):
            self.company.say(text)
            if self.match and self.match.is_seated:
                self.match.tell(Say(text))
        self.show()

    def heard(self, match: Match, line: ChatLine) -> None:
        if shown := self.company.as_shown(match, line):
            self.chat.add(shown, time.monotonic(), from_table=True)
            self.show()

    def introduce(self, places: Sequence[Place]) -> tuple[Player, ...]:
        company, newcomers = self.company, self.company.newcomers()
        players = introduce(places, self.friends, company.tonight(), company.ssh_guests())
        return tuple(
            p if p.bot else replace(p, let_in_by=newcomers.get(p.fingerprint)) for p in players
        )

    def _at_table(self, charter: Charter) -> tuple[Player, ...]:
        """They look as they did in the room, or before the game was resumed."""
        home, game_id = self.me.home, charter.game_id.hex()
        players = clothe(self.introduce(charter.places), self.company.wardrobe())
        if had := avatars.noted(home, game_id, len(players)):
            return tuple(replace(p, avatar=avatar) for p, avatar in zip(players, had, strict=True))
        avatars.note(home, game_id, [player.avatar for player in players])
        return players

    # What is on show

    def show(self) -> None:
        if not self.match:
            if isinstance(scene := self.company.scene(), RoomScene):
                scene = replace(scene, players=clothe(scene.players, self.company.wardrobe()))
            if scene:
                self.dialogue.show(scene)
        elif table := self.match.scene:
            links = self.match.qualities()
            players = tuple(replace(p, link=links.get(at)) for at, p in enumerate(table.players))
            table = replace(table, players=players, chat=self.chat.lines, online=self.status)
            self.dialogue.show(self.company.dress(table))

    def show_calling(self, place: str) -> None:
        self.dialogue.show(Waiting(f"Calling the table {place}...", online=self.status))

    def _tell_of_other_version(self) -> None:
        """Once, however often they call."""
        self.acceptor.on_other_version = lambda: None
        self.chat.note(
            "A friend is calling with another version of monsterboo; both should upgrade."
        )
        self.show()

    def post_notice(self, notice: str | None) -> None:
        self.notice = notice
        self.show()

    # Matches

    def playing(
        self, seat: SeatFile, *, rematch: bool = True
    ) -> AbstractAsyncContextManager[Match]:
        """Be at a seat's match for the length of the block."""
        seating = seat.journal.seating
        places = seating.signed.charter.places
        players = self._at_table(seating.signed.charter)  # first, or no key would be new
        try:
            if len(seating.keys) < len(places):
                both = zip(places, players, strict=True)
                people = (place.member for place, p in both if not (p.bot or p.kept_by))
                self.friends.remember({member.fingerprint: member.name for member in people})
            return self._at(Match(self.me, seating.signed, seat, players, self, rematch=rematch))
        except BaseException:
            seat.close()
            raise

    def watching(
        self, signed: SignedCharter, *, rematch: bool
    ) -> AbstractAsyncContextManager[Match]:
        players = self._at_table(signed.charter)
        return self._at(Match(self.me, signed, None, players, self, rematch=rematch))

    def logged(self, match: Match, log: OwnLog) -> None:
        self.company.logged(match, log)

    def match_changed(self, match: Match) -> None:
        if match.is_over:
            self.company.ended(match)
        if match is self.match:
            self.show()

    @property
    def matches(self) -> list[Match]:
        """The one that the player is at, and those whose result is still served."""
        return [*self._results.matches, *filter(None, [self.match])]

    @property
    def lacking(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for match in self.matches for name in match.lacking))

    async def until_settled(self) -> None:
        if self.match and self.match.is_seated:
            await self.match.until_settled()
        await self._results.until_settled()

    @asynccontextmanager
    async def _at(self, match: Match) -> AsyncIterator[Match]:
        self.match = match
        needed = False
        try:
            yield match
            needed = match.is_seated and match.has_moved_on and not match.is_settled
        finally:
            self.match = None
            await (self._results.serve(match) if needed else match.close())


def check_confinement(listen: Address | None, online: bool) -> None:
    if online and listen and listen.is_loopback:
        raise Problem(
            f"Listening on {listen.host} keeps everything on this machine, so you cannot go "
            "online; leave out --listen, or clear it in the settings."
        )
