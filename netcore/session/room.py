"""The group that a player is with: its people, chat and score, and the way in to it.

It outlasts each lobby and each match, and shows whichever of them the player is at.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from netcore.address import Address, Relays, RelayUrl
from netcore.cards.signing import fingerprint
from netcore.errors import Problem
from netcore.net.gate import Gate
from netcore.net.lobby import Lobby
from netcore.net.online import loading
from netcore.net.quality import Quality
from netcore.node.chat import ChatLine
from netcore.node.commands import Say, SetWindow
from netcore.record import settings
from netcore.record.friends import Friends
from netcore.record.identity import load_identity
from netcore.record.seat import SeatFile
from netcore.room.chat import ChatLog
from netcore.room.score import Score
from netcore.session.dialogue import Dialogue
from netcore.session.match import Match
from netcore.session.me import DEFAULT_NAME, Me
from netcore.session.presenter import introduce, lobby_scene
from netcore.session.results import Results
from netcore.session.scenes import Player, Waiting
from netcore.table.charter import Place, SignedCharter
from netcore.text import CHAT, NAME

if TYPE_CHECKING:
    from netcore.net.online.presence import Online


@dataclass(frozen=True, slots=True)
class Invitation:
    """How to come to this room. Only its host has one that is not empty."""

    invites: Mapping[str, str] = field(default_factory=dict)  # as in a LobbyScene
    local: str = ""  # for a process on this machine
    ssh_pass: str = ""  # shows that a guest came by the host's SSH door, and has no key to know
    online: str | None = None  # the seven words


class Room:
    def __init__(self, me: Me, dialogue: Dialogue) -> None:
        me.home.prepare()
        self.me = replace(me, name=NAME.clean(me.name) or DEFAULT_NAME)
        self.identity = load_identity(me.home)
        self.dialogue = dialogue
        self.gate = Gate()
        self.online: Online | None = None
        self.online_wanted = asyncio.Event()  # by a host, in the lobby
        self.invitation = Invitation()
        self.chat = ChatLog(first_number=time.time_ns() // 1_000_000)  # so it rises across restarts
        self.lobby: Lobby | None = None
        self.match: Match | None = None
        self._friends = Friends(me.home, fingerprint(self.identity.public))
        self._score = Score()
        self._notice: str | None = None
        self._results = Results()

    async def close(self) -> None:
        await self._results.close()
        await self.gate.close()
        if self.online:
            await self.online.close()

    # Going online

    @property
    def is_confined(self) -> bool:
        """To this machine, once the gate is open."""
        return self.gate.address is None or self.gate.address.is_loopback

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

    def invite(self, invitation: Invitation) -> None:
        self.invitation = invitation
        self.show()

    def rename(self, name: str) -> None:
        self.me = replace(self.me, name=name)

    def set_window(self, seconds: float) -> None:
        self.me = replace(self.me, window=seconds)
        if self.match:
            self.match.tell(SetWindow(seconds))

    def say(self, text: str) -> None:
        if self.lobby:
            self.lobby.say(text)
        elif self.match and self.match.is_seated and (text := CHAT.clean(text)):
            if number := self.chat.next_number(time.monotonic()):
                self.match.tell(Say(text, number))
            self.show()

    def heard(self, line: ChatLine) -> None:
        self.chat.add(line)
        self.show()

    def _introduce(self, places: Sequence[Place]) -> tuple[Player, ...]:
        return introduce(places, self._friends, self._score)

    # What is on show

    def show(self) -> None:
        online = self.online.status if self.online else None
        if lobby := self.lobby:
            players = _linked(self._introduce(lobby.roster.places), lobby.qualities())
            scene = lobby_scene(lobby, players, self.invitation.invites, self._notice)
            could = scene.hosting and not (online or self.is_confined)
            invite = self.invitation.online
            self.dialogue.show(
                replace(scene, online=online, online_invite=invite, can_go_online=could)
            )
        elif self.match and (table := self.match.scene):
            players = _linked(table.players, self.match.qualities())
            self.dialogue.show(replace(table, players=players, chat=self.chat.lines, online=online))

    def show_calling(self, place: str) -> None:
        online = self.online.status if self.online else None
        self.dialogue.show(Waiting(f"Calling the table {place}...", online=online))

    def show_lobby(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.show()

    def leave_lobby(self) -> None:
        self.lobby = None

    def post_notice(self, notice: str) -> None:
        """For every lobby from now on."""
        self._notice = notice
        self.show()

    # Matches

    def playing(
        self, seat: SeatFile, *, rematch: bool = True
    ) -> AbstractAsyncContextManager[Match]:
        """Be at a seat's match for the length of the block."""
        seating = seat.journal.seating
        places = seating.signed.charter.places
        players = self._introduce(places)  # before they are remembered, or no key would be new
        try:
            if len(seating.keys) < len(places):
                people = (place.member for at, place in enumerate(places) if place.keeper == at)
                self._friends.remember({member.fingerprint: member.name for member in people})
            return self._at(Match(self.me, seating.signed, seat, players, self, rematch=rematch))
        except BaseException:
            seat.close()
            raise

    def watching(self, signed: SignedCharter) -> AbstractAsyncContextManager[Match]:
        players = self._introduce(signed.charter.places)
        return self._at(Match(self.me, signed, None, players, self, rematch=True))

    def match_changed(self, match: Match) -> None:
        ending = match.scene and match.scene.ending
        self._score.record(match.charter, ending.report if ending else None)
        if match is self.match:
            self.show()

    @property
    def lacking(self) -> tuple[str, ...]:
        matches = [*self._results.matches, *filter(None, [self.match])]
        return tuple(dict.fromkeys(name for match in matches for name in match.lacking))

    @property
    def serves_a_result(self) -> bool:
        return bool(self._results.matches)

    async def until_settled(self) -> None:
        if self.match:
            await self.match.until_settled()
        await self._results.until_settled()

    @asynccontextmanager
    async def _at(self, match: Match) -> AsyncIterator[Match]:
        self.lobby, self.match = None, match
        needed = False
        try:
            yield match
            needed = match.is_seated and match.wants_rematch and not match.is_settled
        finally:
            self.match = None
            await (self._results.serve(match) if needed else match.close())


def check_confinement(listen: Address | None, online: bool) -> None:
    if online and listen and listen.is_loopback:
        raise Problem(
            f"Listening on {listen.host} keeps everything on this machine, so you cannot go "
            "online; leave out --listen, or clear it in the settings."
        )


def _linked(players: Sequence[Player], links: Mapping[int, Quality]) -> tuple[Player, ...]:
    return tuple(replace(player, link=links.get(seat)) for seat, player in enumerate(players))
