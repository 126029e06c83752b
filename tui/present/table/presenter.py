"""The presenter of a game in progress: all that any game's table has, around the game's own."""

import math
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from netcore.client.scenes import Scene, TableScene, Taunt, is_playing
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.games.needs import Move
from tui.games.catalog import presenter_for
from tui.language import _, pgettext, say, sentences
from tui.present.board import BoardShown
from tui.present.chat import line_of
from tui.present.data import Line, Notice, Placement, Presentation, Tone
from tui.present.ending import ending_words
from tui.present.game import GamePresenter, Position
from tui.present.game_pages import help_page, offer_story
from tui.present.hint import hint_in_words
from tui.present.keys import HELP_KEYS, has_keyboard, key_name
from tui.present.online import relay_trouble
from tui.present.people import cautions
from tui.present.presenter import TOO_LATE, ActionList, How
from tui.present.reader import apart_from_the_reader
from tui.present.session import SessionOwner, SessionPresenter
from tui.present.table import words
from tui.present.table.details import details_of
from tui.present.table.leaving import offer_ways_out
from tui.present.table.notices import absences, interruptions, notice, remedy, status_of
from tui.present.table.result import ResultPresenter
from tui.present.table.seat import PLAY_ON, DilemmaShown, offer_dilemma, offer_seat
from tui.present.table.talk import Preferences, chat_refusal, offer_mute, offer_taunts
from tui.present.talk.table_talk import TableTalk
from tui.present.terms import terms_in_words
from tui.present.text import TextPresenter, TextShown
from tui.present.titles import title_with

RESULT_DELAY = 4.5  # seconds for which the final board is shown before the result
REACTION = 0.3  # seconds in which a key is taken to be meant for a question that was just missed
JUST_MISSED = 1.0  # seconds for which a question counts as that
_NAMED_IN_NOTICES: tuple[str, ...] = ("result", "wait", "pause")


@dataclass(frozen=True, slots=True, kw_only=True)
class TableShown(Presentation):
    """A game in progress, or its last position. Only the game's own actions need the `step`."""

    board: BoardShown
    notices: tuple[Notice, ...] = ()  # the most urgent first
    remedy: str = ""  # the id of the action that those notices call for, if any
    dilemma: DilemmaShown | None = None  # to be put to the player at once
    chat_heard: int = 0  # lines that people have typed, so far
    your_turn: bool = False  # the game waits for the player, and not in a race
    ticking: bool = False  # something in it changes with the time alone


class TablePresenter(SessionPresenter[TableScene, TableShown]):
    """Presents one game of a session, to a player or a spectator."""

    keeps_offer = True

    def __init__(
        self,
        owner: SessionOwner,
        scene: TableScene,
        how: How,
        preferences: Preferences,
        now: Callable[[], float],
    ) -> None:
        """`now` reads the clock that the scenes' times are of."""
        scene = apart_from_the_reader(scene)
        super().__init__(owner, scene, how)
        self.preferences, self.now = preferences, now
        self.is_typing = False  # the front end's keys go to the chat
        self.pressed_at = math.inf  # when the next action was asked for, if the front end knows
        self.hint = ""
        self.result: ResultPresenter | None = None
        self._asked: int | None = None  # the step of the open question
        self._answered: int | None = None  # the step last answered, which a scene may still ask
        self._has_had_a_turn = False
        self._missed_at = self._accept_from = -math.inf
        self._check_words, self._audience, self._chat_heard = "", "", 0
        rules = type(scene.view.game)
        self.game: GamePresenter[Any] = presenter_for(rules)(self._position(), self._play, how)
        self._talk = TableTalk(scene, self.game.reactions)
        for line in (*self._introduction(), *map(line_of, self._talk.earlier)):
            self.game.add_to_story(line)
        self.show(scene)

    # Following the session

    def can_show(self, scene: Scene) -> bool:
        return isinstance(scene, TableScene) and scene.game_id == self.scene.game_id

    def show(self, scene: TableScene) -> None:
        self.forget_offer()
        self.scene = scene = apart_from_the_reader(scene)
        if scene.check_words and not (self._check_words or scene.solo):
            spaced = words.on_check_words(scene.check_words.replace("-", " "))
            self._check_words = sentences(spaced, words.on_using_check_words())
            if scene.view.seat is None or self._answered is not None:
                self.game.add_to_story(Line(self._check_words, Tone.GOOD))
        self._show_position()
        muted = not self.preferences.settings.table_talk
        fresh = list(self._talk.follow(scene, self.now(), muted=muted))
        self._chat_heard += sum(bool(line.name) and type(line.text) is str for line in fresh)
        heard = [line_of(line) for line in fresh]
        for line in heard:
            self.game.add_to_story(line)
        if (audience := words.on_the_audience(scene)) != self._audience and audience:
            self.game.add_to_story(Line(audience, Tone.GOOD))
        self._audience = audience
        if self.result:
            self.result.show(scene)
            self.result.hear(heard)
        elif scene.ending:
            self.result = ResultPresenter(self.owner, scene, self.how, self.game)
            self.result.hear(line for line in heard if line.speaker)

    def hold(self, held: bool) -> None:
        """Make any bots wait while the player cannot see the table, or let them play on."""
        self.session.hold(held)

    def _position(self) -> Position[Game]:
        scene = self.scene
        ask = scene.ask if scene.ask and scene.ask.step != self._answered else None
        return Position(scene.view, scene.names, scene.players, ask, scene.progress, scene.avatars)

    def _show_position(self) -> None:
        self.game.show(position := self._position())
        if (asked := position.ask.step if position.ask else None) != self._asked:
            now = self.now()
            if self._asked not in (None, self._answered):
                self._missed_at = now
            self._accept_from = now + (REACTION if now - self._missed_at < JUST_MISSED else 0)
            self._asked, self.hint = asked, ""

    def _introduction(self) -> Iterator[Line]:
        if self.owner.banner:
            yield Line(self.owner.banner, Tone.GOOD)
        yield from (Line(text, Tone.BAD) for text in cautions(self.scene.players))
        yield from (Line(text, Tone.QUIET) for text in words.newcomers_at(self.scene))

    # The presentation

    def build(self, actions: ActionList) -> TableShown:
        scene, now = self.scene, self.now()
        bubbles = self._talk.bubbles(now) if self.preferences.settings.table_talk else {}
        if result := self.result:
            label = pgettext("in the bar of keys", "result")
            actions.add("result", label, lambda: result, "enter", lasting=True)
        board = self.game.build(actions, now, bubbles)
        if not (board.headline.text or has_keyboard(self.how)):  # a phone's status is brief
            board = replace(board, headline=Line(words.on_not_being_asked(scene)))
        dilemma = offer_dilemma(actions, self.owner, scene)
        self._offer(actions)
        is_awaited = any(player.waited_until for player in scene.players)
        return TableShown(
            title=title_with(scene.terms.game, scene.terms.options),
            status=tuple(status_of(scene, now)),
            step=f"{scene.game_id}:{self._asked}",
            board=board,
            notices=tuple(self._notices(actions, board, now)),
            remedy=remedy(scene),
            dilemma=dilemma,
            chat_heard=self._chat_heard,
            your_turn=self._asked is not None and not self.game.is_racing,
            ticking=bool(
                scene.turn_ends or scene.pause or board.time_left or is_awaited or bubbles
            ),
        )

    def _offer(self, actions: ActionList) -> None:
        scene, add = self.scene, partial(actions.add, lasting=True)
        if is_playing(scene):
            actions.add(
                "hint",
                pgettext("in the bar of keys", "hint"),
                self._ask_for_hint,
                pgettext("key on table: hint", "h"),
                refusal=None if scene.solo else _("Hints are for games against bots."),
                about=_("Get a hint and its reason.") if scene.solo else "",
            )
        self.offer_chat(actions, chat_refusal(scene))
        offer_seat(actions, self.owner, scene, self.how)
        offer_taunts(actions, self._taunt, None if scene.solo else chat_refusal(scene))
        offer_mute(actions, self.preferences)
        offer_story(actions, lambda: self.game.story)
        add("details", _("details"), self._details, placement=Placement.MORE)
        add("help", _("help"), partial(self._help, actions), *HELP_KEYS)
        offer_ways_out(actions, self.owner, scene, "escape")

    def _notices(self, actions: ActionList, board: BoardShown, now: float) -> Iterator[Notice]:
        scene, offered = self.scene, actions.by_id
        ways = {id: self.how(offered[id]) for id in _NAMED_IN_NOTICES if id in offered}
        if PLAY_ON in offered and not has_keyboard(self.how):  # or else any key does it
            ways[PLAY_ON] = self.how(offered[PLAY_ON])
        if scene.ending:
            how_it_ended = ending_words(scene)[0]
            if has_keyboard(self.how):
                to_result = _("{press} for the result.", press=ways["result"])
                yield notice(_("Game over"), how_it_ended, to_result)
            else:  # it would cover a final board that says as much
                tone = Tone.QUIET if scene.view.game.outcome else Tone.NOTABLE
                yield notice(_("Game over"), how_it_ended, tone=tone)
            return
        faults = (say(fault) for fault in (scene.notice, relay_trouble(scene)) if fault)
        if trouble := [*absences(scene, now, ways), *map(self.owner.hide_paths, faults)]:
            yield notice(pgettext("title of a notice", "Note"), *trouble, tone=Tone.BAD)
        yield from interruptions(scene, now, ways)
        if self.is_typing and self._asked is not None and not board.urgent:
            yield notice(_("Your move"), _("Press Esc to close the chat."))
        if self.hint:
            yield notice(pgettext("title of a notice", "Hint"), self.hint, tone=Tone.GOOD)
        yield from self._opening_notices()

    def _opening_notices(self) -> Iterator[Notice]:
        """Yield what a narrow story would lose. A phone has so little that they stay for longer."""
        scene = self.scene
        if has_keyboard(self.how):
            is_early = self._answered is None and scene.view.seat is not None
        else:
            is_early = not self._has_had_a_turn and (is_playing(scene) or bool(scene.progress))
            if is_early and (texts := cautions(scene.players)):
                yield notice("", *texts, tone=Tone.BAD)
        if is_early and self._check_words:
            yield notice("", self._check_words, tone=Tone.GOOD)

    # The actions

    def _play(self, move: Move) -> None:
        assert self._asked is not None
        if self.pressed_at < self._accept_from:
            raise Problem(TOO_LATE)
        self.session.move(self._asked, move)
        if self._check_words and self._answered is None:
            self.game.add_to_story(Line(self._check_words, Tone.GOOD))
        self._answered = self._asked
        self._has_had_a_turn |= not self.game.is_racing
        self._show_position()

    def _ask_for_hint(self) -> Awaitable[None]:
        async def fetch() -> None:
            hint, position = await self.session.hint(), self.game.position
            self.hint = ""
            if hint and hint[0] == self._asked:
                self.hint = hint_in_words(hint[1], position.view, position.names)
                self.game.suggest(hint[1].move)
                self.forget_offer()

        if self._asked is None:
            raise Problem(_("A hint is for when it is your move."))
        self.hint = _("Thinking…")
        return fetch()

    def _taunt(self, taunt: Taunt) -> None:
        if not self.preferences.settings.table_talk:
            raise Problem(_("Table talk is muted. Turn it on first."))
        if not self._talk.may_taunt(self.now()):
            raise Problem(_("Let them get a word in."))
        self.session.chat(taunt)

    def _details(self) -> TextPresenter:
        lines = tuple(map(Line, details_of(self.scene)))
        return TextPresenter(TextShown(title=_("About this table"), lines=lines))

    def _help(self, actions: ActionList) -> TextPresenter:
        scene = self.scene
        terms = "" if scene.solo else terms_in_words(scene.terms)
        about = [
            Line(text, Tone.GOOD) for text in (terms, self._check_words, self._audience) if text
        ]
        shout = _("While you type in the chat: shout, if the game has a shout.")
        can_shout = scene.can_chat and has_keyboard(self.how)
        return help_page(
            scene.terms.game,
            actions.by_id.values(),
            (*about, *self._introduction()),
            (*self.game.key_help(), *[(key_name("tab"), shout)] * can_shout),
        )
