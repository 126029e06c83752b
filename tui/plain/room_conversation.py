"""A room in line mode: it tells the presenter's news, and turns commands into its actions."""

from collections.abc import Callable
from contextlib import suppress
from inspect import isawaitable
from typing import TypeAlias

from netcore.client.scenes import DoorKind, RoomScene, Scene
from netcore.errors import Problem
from netcore.storage import settings
from tui.guests.claim import SeatClaim
from tui.language import _, sentences
from tui.lifecycle import Lifecycle
from tui.plain.door_news import DoorNews
from tui.plain.room_vocabulary import FOR_THE_HOST, ROOM_COMMANDS, english_word, typed_word
from tui.plain.vocabulary import command_help, word_for
from tui.present.data import Action
from tui.present.leaving import LeaveSession
from tui.present.presenter import NO_VALUES, Inform, Sequel
from tui.present.question import Question
from tui.present.room.doors import SshPage, ask_to_shut_door
from tui.present.room.narration import RoomQuestion, question_in
from tui.present.room.pages import ScorePresenter
from tui.present.room.phones import PhonesPresenter
from tui.present.room.presenter import RoomPresenter
from tui.present.room.site_link import SiteLinkPresenter
from tui.present.text import TextPresenter

# Returns whether the command has come twice with this same warning, and otherwise prints that.
IsSure: TypeAlias = Callable[[str], bool]
_DOORS = tuple(DoorKind)  # each is a command


def _by_command(action: Action) -> str:
    """Say what to type. An id such as "series:end" is two words, and an argument may follow it."""
    id, *argument = action.id.split()
    command, *second = id.split(":")
    words = (word_for(command), *map(typed_word, second), *argument)
    return _("Type {command}", command=" ".join(words))


class RoomConversation:
    """Stands between one session's conversation and the presenter of its room."""

    def __init__(self, say: Callable[..., None], lifecycle: Lifecycle) -> None:
        self._say, self._lifecycle = say, lifecycle
        self._presenter: RoomPresenter | None = None
        self._told: RoomScene | None = None  # the last scene, if it was of the room
        self._doors = DoorNews(lifecycle)
        self._claim: SeatClaim | None = None
        self._asked: Question | None = None  # which waits for its command to come again
        self.was_ready = False

    def follow(self, scene: Scene) -> list[str]:
        """Return the news of the room and of its doors in a session's next scene."""
        last, self._told = self._told, scene if isinstance(scene, RoomScene) else None
        self.was_ready |= bool(self._told and self._told.is_ready)
        news = self._presenting(scene).narrate(last) if self._told else []
        return [*news, *self._doors.changes()]

    def question(self) -> RoomQuestion | None:
        return question_in(self._told) if self._told else None

    def help(self) -> list[str]:
        if not (self._told and self._told.is_member):
            return []
        hosting = self._told.hosting
        return command_help((), *(c for c in ROOM_COMMANDS if hosting or c not in FOR_THE_HOST))

    def is_due(self, command: str | None) -> bool:
        """Return whether a script's command has something to act on yet."""
        if not (scene := self._told):
            return True
        waits = command in ("watch", "finish", "calloff") or (command == "start" and scene.hosting)
        return not waits or self._presenting(scene).present().offers(command or "")

    def join_as_script(self) -> None:
        """Make the player ready, unless they have been, since for a script joining means ready."""
        if self._told and self._told.can_be_ready and not self.was_ready:
            with suppress(Problem):  # the room may have moved on from this scene
                presenter = self._presenting(self._told)
                presenter.act(presenter.present().step, "ready")

    def ask_about(self, claim: SeatClaim) -> None:
        if self._claim and self._claim.is_open:  # or "admit" could go to the wrong one
            claim.answer(False)
        else:
            self._claim = claim
            self._say(claim.question, _("Type {admit} to let them in.", admit=word_for("admit")))

    async def execute(self, command: str, argument: str, is_sure: IsSure) -> bool:
        """Carry out a command, or raise Problem. Return True if the player leaves for good."""
        scene, second = self._lifecycle.session.scene, english_word(argument)
        if command == "admit":
            if not (self._claim and self._claim.is_open):
                raise Problem(_("Nobody is asking to be let back in."))
            self._claim.answer(True)
            return False
        if command in _DOORS and second == "off" and not isinstance(scene, RoomScene):
            return await self._follow(ask_to_shut_door(self._lifecycle, DoorKind(command)), is_sure)
        if (command, second) == ("web", "qr"):
            await self.execute(command, "", is_sure)
            self._say(*self._doors.code())
            return False
        presenter = self._presenting(scene)
        if command == "look":
            self._say(*presenter.narrate())
            return False
        shown, values, answer = presenter.present(), {"text": argument}, "yes"
        whom, _gap, last_word = argument.rpartition(" ")
        if command == "host" and argument:
            command = "host:other"
        elif command in ("series", *_DOORS) and shown.action(f"{command}:{second}"):
            command = f"{command}:{second}"
        elif command == "remove" and whom and english_word(last_word) == "keep":
            values, answer = {"text": whom}, "keep"
        is_single_game = (command, second) == ("series", "off")
        sequel = presenter.act(shown.step, command, NO_VALUES if is_single_game else values)
        return await self._follow(sequel, is_sure, answer)

    def _presenting(self, scene: Scene) -> RoomPresenter:
        if not isinstance(scene, RoomScene):
            raise Problem(_("That can be done only in a room, between games."))
        home = self._lifecycle.home
        self._presenter = self._presenter or RoomPresenter(
            self._lifecycle, scene, _by_command, lambda: settings.load(home)[0]
        )
        self._presenter.show(scene)
        return self._presenter

    async def _follow(self, sequel: Sequel, is_sure: IsSure, answer: str = "yes") -> bool:
        match sequel:
            case Question():
                return await self._follow(self._confirmed(sequel, is_sure, answer), is_sure)
            case LeaveSession():
                return True
            case Inform(text):
                self._say(text)
            case ScorePresenter():
                for section in sequel.present().sections:
                    self._say(*[f"{section.title}."] * bool(section.title), *section.sentences)
            case TextPresenter():
                self._say(*(line.text for line in sequel.present().lines))
                if isinstance(sequel, SshPage):
                    self._doors.ssh()
            case PhonesPresenter():
                self._say(*self._doors.web())
            case SiteLinkPresenter():
                shown = sequel.present()
                self._say(shown.to_scan, shown.link, *(note.text for note in shown.notes))
                self._say(*self._doors.drawn(shown.link, word_for("link")))
            case _ if isawaitable(sequel):
                return await self._follow(await sequel, is_sure)
        return False

    def _confirmed(self, question: Question, is_sure: IsSure, answer: str) -> Sequel:
        """Give a question this answer, or else "yes", if the command has come twice."""
        shown, first, self._asked = question.present(), self._asked, None
        text = sentences(shown.title, shown.text)
        if not shown.offers("yes"):
            raise Problem(text)
        keeping = None
        if shown.offers("keep") and answer != "keep":
            keeping = _("To keep them, add the word {keep}.", keep=typed_word("keep"))
        if not is_sure(sentences(text, keeping, _("Type it again if you are sure."))):
            self._asked = question
            return None
        # The first one knows who was meant, even if someone else has their name by now.
        question = first if first and first.present() == shown else question
        return question.act(shown.step, answer if shown.offers(answer) else "yes")
