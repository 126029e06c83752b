"""Carrying out the commands that are typed in a room."""

from collections.abc import Callable
from dataclasses import replace

from netcore.address import Address
from netcore.bots.base import LEVELS
from netcore.catalog import GAMES
from netcore.client.scenes import Format, Player, RoomScene
from netcore.errors import Problem
from netcore.storage import settings
from netcore.table.terms import MAX_SECONDS, MIN_WINDOW, Terms
from netcore.text import name_key
from tui.lifecycle import Lifecycle
from tui.plain import room_news
from tui.plain.vocabulary import FOR_HOSTS
from tui.present.member_words import ON_BLOCKING, on_removal
from tui.present.score_words import own_duels
from tui.present.series_words import on_forfeiting
from tui.ssh.claim import SeatClaim

_IN_A_SERIES = ("end", "aside", "again", "withdraw")

# Returns whether the command has come twice, and otherwise prints the warning that it is given.
Confirm = Callable[[str], bool]


class RoomCommands:
    """Carries out the commands about a room and its SSH door."""

    def __init__(self, say: Callable[..., None], lifecycle: Lifecycle) -> None:
        self._say, self._lifecycle, self._session = say, lifecycle, lifecycle.session
        self._door_told: str | None = None  # the password, as last told
        self._claim: SeatClaim | None = None

    async def execute(self, command: str, argument: str, is_sure: Confirm) -> None:
        """Carry out a command. Raises Problem if it cannot be done just now."""
        if command == "admit":
            return self._admit()
        if (command, argument.casefold()) == ("ssh", "off"):  # its owner may no longer be the host
            self._door_told = None
            return await self._lifecycle.shut_door()
        in_a_series = command == "series" and argument.casefold() in _IN_A_SERIES
        scene = self._scene(hosting=command in FOR_HOSTS and not in_a_series)
        room = self._session.room
        match command:
            case "ready" | "unready":
                room.set_ready(command == "ready")
            case "stop":
                if not (scene.countdown and scene.countdown.can_stop):
                    raise Problem("No start is counting down for you.")
                room.stop_start()
            case "watch":
                self._watch(scene, argument)
            case "finish":
                room.play_on(_own_duel(scene, argument))
            case "calloff":
                room.call_off(_own_duel(scene, argument))
            case "score":
                self._say(*room_news.score(scene))
            case "name":
                room.rename(argument)
            case "host":
                room.hand_on(_someone(scene, argument).handle) if argument else room.take_over()
            case "online":
                if scene.online:
                    raise Problem(f"You are {scene.online.reach}; type invite for the seven words.")
                room.go_online()
            case "start":
                room.start()
            case "game":
                self._set_game(scene, argument.casefold().split())
            case "agree":
                if not (scene.series and (change := scene.series.change) and scene.plays_series):
                    raise Problem("There is nothing to agree to just now.")
                room.let_friend_in(change.friend) if change.friend else room.end_series()
            case "forfeit":
                if not (scene.series and scene.series.can_forfeit):
                    raise Problem("No game can be forfeited just now.")
                if is_sure(f"{on_forfeiting(scene.series)} Type forfeit again if you are sure."):
                    room.agree_to_forfeits(scene.series.forfeiting)
            case "series" if in_a_series:
                self._change_series(argument.casefold(), is_sure)
            case "block" | "unblock":
                player = _someone(scene, argument)
                room.block(player.handle, command == "block")
                effect = f" {ON_BLOCKING}" if command == "block" else ""
                self._say(f"{player.name} is {command}ed.{effect}")
            case "series":
                off = argument.casefold() == "off"
                room.set_game(scene.terms, None if off else Format.parse(argument))
            case "bot":
                if (level := argument.casefold()) and level not in LEVELS:
                    raise Problem(f"A bot is {' or '.join(LEVELS)}, as in: bot easy")
                room.add_bot(level or settings.load(self._lifecycle.home)[0].level)
            case "remove":
                self._remove(scene, argument, is_sure)
            case "invite":
                self._say(*room_news.invitations(scene))
                self.announce_door(again=True)
            case "words":
                room.new_words()
            case "title":
                room.name_room(argument)
            case "ssh":
                port = Address.parse(f"localhost:{argument}").port if argument else None
                await self._lifecycle.open_door(port)
                self.announce_door(again=True)
        return None

    def announce_door(self, *, again: bool = False) -> None:
        """Say how to come in by SSH. Unless `again`, it is said once for each password."""
        door = self._lifecycle.door
        if door and door.password and (again or door.password != self._door_told):
            self._door_told = door.password
            self._say(
                f"Friends with only ssh run this, and give the password {door.password}:",
                door.command,
                f"The host key is {door.fingerprint}",
            )

    def ask_about(self, claim: SeatClaim) -> None:
        if self._claim and self._claim.is_open:  # or "admit" could go to the wrong one
            claim.answer(False)
        else:
            self._claim = claim
            self._say(claim.question, "Type admit to let them back in.")

    def _admit(self) -> None:
        if not (self._claim and self._claim.is_open):
            raise Problem("Nobody is asking to be let back in.")
        self._claim.answer(True)

    def _change_series(self, how: str, is_sure: Confirm) -> None:
        room = self._session.room
        if how == "end":
            room.end_series()
        elif how == "aside":
            room.put_series_aside()
            self._say("Type series again to take it up again.")
        elif how == "again":
            room.take_series_up()
        elif is_sure("You would forfeit all your remaining games. Type it again if you are sure."):
            room.withdraw()

    def _remove(self, scene: RoomScene, argument: str, is_sure: Confirm) -> None:
        room, whom = self._session.room, argument.removesuffix(" keep")
        player = _someone(scene, whom)
        if player.bot:
            return room.remove(player.handle)
        removal, keep = room.removal(player.handle), whom != argument
        text = on_removal(player.name, removal)
        if not removal.possible:
            raise Problem(text)
        way = f" To keep them, type remove {whom} keep." * removal.can_keep
        is_plain = not removal.backers and (keep if removal.can_keep else not removal.falling)
        if is_plain or is_sure(f"{text}{way} Type it again if you are sure."):
            room.remove(player.handle, keep_guests=keep)
        return None

    def _watch(self, scene: RoomScene, which: str) -> None:
        tables = {str(number): table for number, table in enumerate(scene.tables, 1)}
        if not tables:
            raise Problem("No table is in play just now.")
        if not (table := tables.get(which or "1" * (len(tables) == 1))):
            self._say(*room_news.tables(scene))
        else:
            self._session.room.watch(table.game_id)

    def _set_game(self, scene: RoomScene, words: list[str]) -> None:
        if not words:
            for key, rules in GAMES.items():
                options = (f" {name}={'|'.join(o.values)}" for name, o in rules.options.items())
                self._say(f"For {rules.title}, type: game {key}{''.join(options)}")
            self._say("Add clock=SECONDS or window=SECONDS if you like.", FOR_HOSTS["series"])
            return
        terms = scene.terms
        for word in words:
            terms = _changed(terms, word)
        self._session.room.set_game(terms, scene.format)

    def _scene(self, *, hosting: bool) -> RoomScene:
        scene = self._session.scene
        if hosting and not (isinstance(scene, RoomScene) and scene.hosting):
            raise Problem("Only the host can do that, and only between games.")
        if not (isinstance(scene, RoomScene) and scene.is_member):
            raise Problem("That can be done only in a room, between games.")
        return scene


def _own_duel(scene: RoomScene, which: str) -> str:
    """Return the game id of the player's unfinished game that has this number."""
    duels = {str(number): duel for number, duel in enumerate(own_duels(scene), 1)}
    if not duels:
        raise Problem("No game of yours is unfinished.")
    if not (duel := duels.get(which or "1" * (len(duels) == 1))):
        raise Problem(f"Give a number from 1 to {len(duels)}; type score to hear the games.")
    return duel.game_id


def _someone(scene: RoomScene, whom: str) -> Player:
    for at, player in enumerate((*scene.players, *scene.absent)):
        if at != scene.you and name_key(whom) in (str(at + 1), name_key(player.name)):
            return player
    raise Problem("Give the name or the number of someone else; type who to hear them.")


def _changed(terms: Terms, word: str) -> Terms:
    """Return the terms as changed by one word of the `game` command."""
    name, equals, value = word.partition("=")
    if not equals:
        if word not in GAMES:
            raise Problem(f"The games are {' and '.join(GAMES)}; type game to hear their options.")
        return terms if word == terms.game else replace(terms, game=word, options={})
    if name not in ("clock", "window"):
        return replace(terms, options={**terms.options, name: value})
    least = MIN_WINDOW if name == "window" else 0
    if not (value.replace(".", "", 1).isdecimal() and least <= float(value) <= MAX_SECONDS):
        raise Problem(f"{name} takes a number of seconds, as in: game {name}=30")
    if name == "window":
        return replace(terms, window=float(value))
    return replace(terms, turn_clock=float(value))
