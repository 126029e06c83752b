"""What every part of a player's evening shares, and the one way to start a match."""

from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, nullcontext
from dataclasses import replace

from netcore.address import Address, Relays, RelayUrl
from netcore.avatars import Avatars
from netcore.client.finished_matches import FinishedMatches
from netcore.client.match import Match, MatchListener, signed_charter_of
from netcore.client.me import DEFAULT_NAME, Me
from netcore.client.own_log import OwnLog
from netcore.client.players import players_in, with_avatars
from netcore.client.room_view import RoomView
from netcore.client.scene_feed import SceneFeed
from netcore.client.scenes import Player, TableScene
from netcore.client.state import TRANSITIONS, ClientState
from netcore.client.table_scene import table_scene
from netcore.crypto.signing import fingerprint
from netcore.errors import Problem
from netcore.link.acceptor import Acceptor
from netcore.link.online import Online, go_online
from netcore.link.online_status import OnlineStatus
from netcore.link.routes import Routes
from netcore.node.chat import ChatLine
from netcore.phrases import Phrase, phrase
from netcore.ports.platform import Platform
from netcore.room.chat import ChatLog
from netcore.room.judging import judge
from netcore.room.result import GameResult, ResultState
from netcore.room.score import Scoreboard, add_up
from netcore.storage import game_notes, settings
from netcore.storage.friends import Friends
from netcore.storage.identity import load_identity
from netcore.storage.seat import SeatFile
from netcore.table.charter import Charter, SignedCharter
from netcore.tasks import on_failure
from netcore.text import NAME

_OTHER_VERSION = phrase(
    "A friend is calling with another version of monsterboo; both should upgrade."
)


class Client:
    """One player on one platform: their identity, chat and state, and the match they are at."""

    def __init__(self, platform: Platform, me: Me, refresh: Callable[[], None]) -> None:
        """`refresh` shows the scene as it is now. Raise a Problem if the store is unusable."""
        platform.store.prepare()
        self.platform, self.store, self.clock = platform, platform.store, platform.clock
        self.me = replace(me, name=NAME.clean(me.name) or DEFAULT_NAME)
        self.identity = load_identity(self.store)
        self.friends = Friends(self.store, fingerprint(self.identity.public))
        self.acceptor = Acceptor(platform, self._tell_of_other_version)
        self.chat, self.feed, self.refresh = ChatLog(), SceneFeed(), refresh
        self.held = ExitStack()  # seats and rooms, which are released when the client closes
        self.state = ClientState.ALONE
        self.online: Online | None = None
        self.match: Match | None = None  # while the state is AT_TABLE
        self.notice = self.friends.fault  # for whenever the player is between matches
        self._finished = FinishedMatches()
        self._results: dict[bytes, GameResult] = {}  # by game, of those outside any room
        self._told_of_other_version = False
        if cut := NAME.cut_notice(me.name):
            self.chat.note(cut)

    def enter(self, state: ClientState) -> None:
        assert state in TRANSITIONS[self.state], f"no way leads from {self.state} to {state}"
        self.state = state

    def rename(self, name: str) -> None:
        self.me = replace(self.me, name=name)

    def note(self, text: Phrase | str) -> None:
        """Put the program's own news in the chat, for this player alone."""
        self.chat.note(text)
        self.refresh()

    def post_notice(self, notice: Phrase | str | None) -> None:
        self.notice = notice
        self.refresh()

    async def close(self) -> None:
        with self.held:  # afterwards, since a finished match may still be using its seat
            await self._finished.close()
        await self.acceptor.close()
        if self.online:
            await self.online.close()

    # The network

    @property
    def is_confined(self) -> bool:
        """Whether the client listens on this machine only, or not at all."""
        return self.acceptor.address is None or self.acceptor.address.is_loopback

    @property
    def online_status(self) -> OnlineStatus | None:
        return self.online.status if self.online else None

    def relays(self, named: RelayUrl | None) -> Relays:
        return settings.load(self.store)[0].relays(named)

    async def go_online(
        self, relays: Relays, words: str | None, advertise: Address | None = None
    ) -> None:
        """Load the way online, or raise a Problem. `words` are any to host or call by."""
        public_host = advertise.host if advertise else None
        self.online = await go_online(self.platform, relays, words, public_host, self.refresh)

    def _tell_of_other_version(self) -> None:
        if not self._told_of_other_version:
            self._told_of_other_version = True
            self.note(_OTHER_VERSION)

    # Matches

    @asynccontextmanager
    async def at_table(
        self,
        table: SeatFile | SignedCharter,
        routes: Routes | None = None,
        view: RoomView | None = None,
        listener: MatchListener | None = None,
    ) -> AsyncIterator[Match]:
        """Play a seat, or watch a charter's game, for the length of the block.

        Every game starts here. `routes` lead to the other players, if there are any. A room gives
        its `view` and its own `listener`.
        """
        charter, before = signed_charter_of(table).charter, self.state
        with on_failure(table.close) if isinstance(table, SeatFile) else nullcontext():
            players = self._players_at(charter, view)  # first, or no key would be new
            if routes:
                both = zip(charter.places, players, strict=True)
                people = (place.member for place, p in both if not (p.bot or p.kept_by))
                self.friends.remember({member.fingerprint: member.name for member in people})
            machine = (self.platform, self.acceptor, self.online)
            match = Match(*machine, listener or self, table, routes, players, self.me.style)
        self.match, still_needed = match, False
        self.enter(ClientState.AT_TABLE)
        try:
            yield match
            still_needed = match.is_still_needed
        finally:
            self.match = None
            self.enter(before)
            await (self._finished.serve(match) if still_needed else match.close())

    def table_scene(self, view: RoomView | None) -> TableScene | None:
        """Return the scene of the match that the player is at, once its node has one."""
        if not ((match := self.match) and match.scene):
            return None
        around = (match.links.pool.qualities(), self.chat.lines, self.online_status, view)
        return table_scene(match.scene, match.charter, *around)

    @property
    def matches(self) -> list[Match]:
        """The match that the player is at, after those whose result is still served."""
        return [*self._finished.matches, *filter(None, [self.match])]

    async def until_settled(self) -> None:
        if self.match and self.match.is_seated:
            await self.match.until_settled()
        await self._finished.until_settled()

    def tonight(self) -> Scoreboard:
        """Return the score of the games that were played or watched outside any room."""
        return add_up((r for r in self._results.values() if r.state is ResultState.DECIDED), me="")

    def _players_at(self, charter: Charter, view: RoomView | None) -> tuple[Player, ...]:
        """Return the players, who look as they did in the room, or before the game was resumed."""
        score = view.scores().tonight if view else self.tonight()
        players = players_in(charter.places, self.friends, score, view)
        if had := game_notes.noted_avatars(self.store, charter.game_id.hex(), len(players)):
            return tuple(replace(p, avatar=avatar) for p, avatar in zip(players, had, strict=True))
        players = with_avatars(players, view.avatars() if view else Avatars())
        game_notes.note_avatars(self.store, charter.game_id.hex(), [p.avatar for p in players])
        return players

    # From a match outside any room

    def heard(self, match: Match, line: ChatLine) -> None:
        self.chat.add(line, self.clock.now(), from_table=True)
        self.refresh()

    def match_changed(self, match: Match) -> None:
        if match is self.match:
            self.refresh()

    def logged(self, match: Match, log: OwnLog) -> None:
        self._results[log.summary.game] = judge({"": log.summary}, me="")


def check_confinement(listen: Address | None, online: bool) -> None:
    """Raise a Problem for a player who would go online while listening on loopback."""
    if online and listen and listen.is_loopback:
        raise Problem(
            phrase(
                "Listening on {host} keeps everything on this machine, so you cannot go "
                "online; leave out --listen, or clear it in the settings.",
                host=listen.host,
            )
        )
