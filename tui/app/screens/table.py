"""A game in progress: its board, the story beside it, and the keys that every game shares."""

from collections.abc import Iterator
from time import monotonic
from typing import Any, ClassVar

from rich.cells import cell_len
from textual import events, work

from netcore.client.scenes import (
    ChatLine,
    Decision,
    Dilemma,
    Presence,
    Scene,
    TableScene,
    is_playing,
)
from netcore.games.needs import Choose, Manner
from netcore.games.wording import counted
from tui.app.log_reader import FinishedGameLog
from tui.app.screens.board_page import BoardPage
from tui.app.screens.dialogs import NOTICE_TIME, Question
from tui.app.screens.leaving import absence_notes, leave_question
from tui.app.screens.page import key
from tui.app.screens.result import ResultScreen
from tui.app.screens.session_page import CHAT_KEY, SessionPage
from tui.drawing.canvas import Canvas, KeyHint, Run, fit
from tui.drawing.notes import Note, wrapped
from tui.games.board import URGENT_KEY, Snapshot
from tui.games.catalog import board_for
from tui.language import say
from tui.lifecycle import Lifecycle
from tui.present import words
from tui.present.chat import line_of
from tui.present.ending import dilemma_in_words, ending_words
from tui.present.waiting import online_notice, stage_in_words
from tui.talk.table_talk import TableTalk
from tui.talk.taunts import TAUNTS

TICK = 0.2  # seconds between looks at the clocks
REACTION = 0.3  # seconds after a missed prompt in which a key is taken to be meant for that one
QUIET = 4.0  # the bell rings only for someone who has pressed nothing for this many seconds
RESULT_DELAY = 4.5  # seconds for which the final board is shown before the result
WATCHER_CELLS = 10
LOW_TIME = 10.0  # seconds left at which the turn clock turns red

_DECISIONS = {
    Decision.WAIT: "Wait longer",
    Decision.STOP: "Stop the game",
    Decision.GO_ON: "Go on without them",
}


class TableScreen(SessionPage[TableScene], BoardPage[None]):
    """Shows one game of a session, to a player or a spectator."""

    BINDINGS: ClassVar = [
        key("w", "keep_waiting", "wait"),
        key("h", "hint", "hint"),
        CHAT_KEY,
        key("x", "taunts", "taunt"),
        *(key(letter, f"taunt('{letter}')") for letter in TAUNTS),
        key("m", "mute"),
        key("l", "story", "log"),
        key("z", "pause", "pause"),
        key("o", "stand_in"),
        key("escape", "go_back", "room", "Esc"),
        key("question_mark,f1", "help", "help", "?"),
        key("q", "leave", "leave"),
    ]

    def __init__(self, lifecycle: Lifecycle, scene: TableScene) -> None:
        super().__init__(lifecycle, scene)
        self.heading = scene.view.game.full_title
        self._answered: int | None = None  # the step last answered, which a scene may still ask
        self._step: int | None = None
        self._accept_from = 0.0  # keys pressed before this time were meant for another prompt
        self._missed = 0.0
        self._last_key = monotonic()
        self._hint = ""
        self._dilemma: Question[Decision] | None = None
        self._game_log: FinishedGameLog | None = None
        self._check_words: str | None = None
        self._audience = ""
        self._listing_taunts = False
        self.board = board_for(type(scene.view.game))(self._table())
        self.talk = TableTalk(scene, self.board.reactions)
        self.story = self.board.story()
        if lifecycle.banner:
            self.story.add(lifecycle.banner, "good")
        for caution in words.cautions(scene):
            self.story.add(caution, "bad")
        for news in words.newcomers_at(scene):
            self.story.add(news, "muted")
        self.story.follow(scene.view, scene.names)
        for line in self.talk.earlier:
            self.story.add_chat(line)

    def can_show(self, scene: Scene) -> bool:
        return isinstance(scene, TableScene) and scene.game_id == self.scene.game_id

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)

    def on_screen_suspend(self) -> None:
        self.session.hold(True)

    def on_screen_resume(self) -> None:
        self.session.hold(False)

    def _tick(self) -> None:
        scene = self.scene
        timed = scene.turn_ends or (scene.ask and scene.ask.deadline) or scene.pause
        if timed or self._away() or self.board.bubbles:
            self.redraw()

    # Following the session

    def _table(self) -> Snapshot[Any]:
        scene = self.scene
        ask = scene.ask if scene.ask and scene.ask.step != self._answered else None
        return Snapshot(
            scene.view,
            scene.names,
            scene.players,
            ask,
            (stage_in_words(scene.progress[0]), scene.progress[1]) if scene.progress else None,
            scene.avatars,
        )

    def update(self) -> None:
        scene, table = self.scene, self._table()
        if scene.check_words and not self._check_words and not scene.solo:
            spaced = scene.check_words.replace("-", " ")
            self._check_words = f"Check words, the same for everyone: {spaced}."
            self.story.add(self._check_words, "good")
        fresh = self.story.follow(scene.view, scene.names)
        for line in self.talk.follow(scene, monotonic(), muted=not self.app.settings.table_talk):
            self.story.add_chat(line)
        if (audience := words.watching(scene)) != self._audience:
            self._audience = audience
            self.story.add(audience, "good")
        self.board.animated = self.app.settings.animation
        self.board.show(table, fresh)
        if (step := table.ask.step if table.ask else None) != self._step:
            self._change_prompt(step)
        self._ask_about_dilemma(scene.dilemma)
        for screen in self.app.screen_stack:
            if isinstance(screen, ResultScreen):
                screen.show(scene)
        if scene.ending and not self._game_log:
            self._game_log = FinishedGameLog()
            if scene.ending.log:
                self._load_log(self._game_log, scene.ending.log)
            self.set_timer(RESULT_DELAY, self._show_result)
        self.redraw()

    @work
    async def _load_log(self, game_log: FinishedGameLog, log: str) -> None:
        await game_log.load(log, self.session.settled)

    def _change_prompt(self, step: int | None) -> None:
        now = monotonic()
        if self._step is not None and self._step != self._answered:
            self._missed = now
        self._step, self._hint = step, ""
        self._accept_from = now + (REACTION if now - self._missed < 1 else 0)
        prompt = self.scene.view.prompt
        if step is not None and prompt and prompt.manner is not Manner.RACE:
            if now - self._last_key > QUIET:
                self.app.ring()
            if not self.is_active:
                self.notify("It is your move.", timeout=3)

    def _ask_about_dilemma(self, dilemma: Dilemma | None) -> None:
        """Ask the player what to do about a stalled game, or close the question if it is over."""
        if dilemma and not self._dilemma:
            answers = {_DECISIONS[choice]: choice for choice in dilemma.choices}
            self._dilemma = Question(
                "The game is waiting", dilemma_in_words(dilemma), answers, NOTICE_TIME
            )
            self.app.push_screen(self._dilemma, self._decide)
            self.app.ring()
        elif self._dilemma and not dilemma:
            question, self._dilemma = self._dilemma, None
            question.dismiss()

    def _decide(self, decision: Decision | None) -> None:
        if self.scene.dilemma:
            self.session.decide(decision or Decision.WAIT)
        self._dilemma = None

    def _show_result(self) -> None:
        if self._game_log and self.is_active and not self.chatting:
            result = ResultScreen(self.lifecycle, self.scene, self._game_log, self.board)
            self.app.push_screen(result)

    def _away(self) -> list[str]:
        """Return a sentence about each absent person."""
        if self.scene.ending:
            return []
        sentences = []
        for player in (player for player in self.scene.players if not player.bot):
            if player.waited_until and player.presence in (Presence.HERE, Presence.AWAY):
                left = words.clock(player.waited_until - monotonic())
                sentences.append(f"{words.on_absence(player)} Waiting {left} more; W waits longer.")
            elif player.presence is Presence.AWAY:
                sentences.append(words.on_absence(player))
        return sentences

    # Drawing

    def status(self) -> list[Run]:
        scene = self.scene
        runs = [("watching   ", "bold")] if scene.view.seat is None else []
        telling = scene.choosing and not self.board.in_suspense  # it could reveal a verdict
        if telling and scene.awaited and not scene.ask and not scene.solo:
            others = scene.awaited
            waiting = scene.names[others[0]] if len(others) == 1 else f"{len(others)} players"
            runs.append((f"waiting for {waiting}   ", "muted"))
        need = scene.view.game.need
        racing = isinstance(need, Choose) and need.manner is Manner.RACE  # the board has a bar
        if telling and scene.turn_ends and not racing:
            left = scene.turn_ends - monotonic()
            runs.append((f"{words.clock(left)}   ", "bold bad" if left < LOW_TIME else "bold"))
        if watchers := len(scene.audience) + scene.strangers:
            is_one_name = len(scene.audience) == watchers == 1
            who = fit(scene.audience[0], WATCHER_CELLS) if is_one_name else watchers
            return [*runs, (f"{who} watching ", "magic"), ("✓", "good")]
        return [*runs, ("✓ ", "good"), (f"{counted(scene.steps, 'step')} verified", "muted")]

    def key_hints(self) -> list[KeyHint]:
        if self.chatting:
            urgent = self.board.urgent
            return [
                *([URGENT_KEY._replace(does=urgent.does)] if urgent else []),
                *super().key_hints(),
            ]
        if self.board.in_suspense:
            return super().key_hints()[-2:]  # only help and leave, which give nothing away
        if self.scene.has_stand_in:
            return [KeyHint("Any key", "play on yourself", "space")]
        own = [KeyHint("Enter", "result", "enter")] if self.scene.ending else self.board.key_hints()
        return [*own, *super().key_hints()]

    def draw_body(self, canvas: Canvas) -> None:
        self.board.bubbles, self.board.typing = self.talk.bubbles(monotonic()), self.chatting
        canvas.clickable(self.draw_board_and_story(canvas), "l")

    def notes(self, cells: int, moving: bool) -> Iterator[Note]:
        scene = self.scene
        if scene.ending:
            if not self.board.in_suspense:
                lines = wrapped(cells, ending_words(scene)[0], "Enter: the result")
                yield "Game over", lines, "accent"
            return
        if trouble := [*self._away(), *filter(None, [scene.notice, words.relay_trouble(scene)])]:
            yield "Note", wrapped(cells, *map(self.lifecycle.hide_paths, map(say, trouble))), "bad"
        for title, texts, ink in absence_notes(scene):
            yield title, wrapped(cells, *texts), ink
        if self.chatting and scene.ask and not (self.board.urgent or self.board.in_suspense):
            yield "Your move", wrapped(cells, "Esc closes the chat."), "accent"
        if self._hint:
            yield "Hint", wrapped(cells, self._hint), "good"
        if self._listing_taunts:
            yield "At any time", self._taunt_lines(), "magic"
        yield from self.board.notes()
        relayed = any(player.link and not player.link.direct for player in scene.players)
        if (scene.online or relayed) and (links := words.links_at(scene)):
            yield "Links", [_spread(name, link, cells) for name, link in links.items()], "muted"

    def _taunt_lines(self) -> list[list[Run]]:
        rows = {letter: line_of(ChatLine("", text)).text for letter, (text, _) in TAUNTS.items()}
        rows["m"] = "mute table talk" if self.app.settings.table_talk else "unmute table talk"
        return [[(k.upper(), "bold accent"), (f" {text}", "text")] for k, text in rows.items()]

    # Keys

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if not self.chatting or event.key == URGENT_KEY.key:
            event.stop()  # every key takes this one path, in order, and acts once
            await self.press(event.key.lower(), event.time)

    async def press(self, name: str, at: float) -> None:
        self._last_key = monotonic()
        if self.scene.has_stand_in and not self.chatting:
            self.session.stand_in(False)
        elif self.chatting and name == URGENT_KEY.key:
            if urgent := self.board.urgent:
                self._play(urgent.key, at)
        elif self.chatting or name in self.active_bindings:
            await super().press(name, at)
        elif self.scene.ending and name == "enter":
            self._show_result()
        else:
            self._play(name, at)

    def _play(self, name: str, at: float) -> None:
        board, ask = self.board, self.board.table.ask
        board.objection = ""
        move = board.press(name)
        if move and ask and at >= self._accept_from:
            self.session.move(ask.step, move)
            self._answered = ask.step
            self.update()
        else:
            self.redraw()

    def allows(self, action: str) -> bool:
        match action:
            case "hint":
                return self.scene.solo and not self.scene.ending
            case "chat":
                return self.scene.can_chat
            case "taunt" | "taunts":
                return self.scene.can_chat or self.scene.solo
            case "pause" | "stand_in":
                return is_playing(self.scene) and not self.scene.solo
            case "go_back":
                return self.scene.in_room and not is_playing(self.scene)
            case "keep_waiting":
                return bool(self._away()) and self.scene.view.seat is not None
        return True

    def action_keep_waiting(self) -> None:
        self.session.decide(Decision.WAIT)

    def action_pause(self) -> None:
        if not self.scene.has_paused and (objection := words.against_pausing(self.scene)):
            self.app.warn(f"{objection[:-1]}, with O.")
        else:
            self.session.call_pause(not self.scene.has_paused)

    def action_stand_in(self) -> None:
        self.session.stand_in(True)

    def _resign(self) -> None:
        self.run_worker(self.session.resign())

    def action_hint(self) -> None:
        if self.board.may_hint():
            self._hint = "Thinking…"
            self._fetch_hint()
        self.redraw()

    @work(group="hint", exclusive=True)
    async def _fetch_hint(self) -> None:
        hint = await self.session.hint()
        self._hint = ""
        if hint and hint[0] == self._step:
            self._hint = str(hint[1])
            self.board.suggest(hint[1].move)
        self.redraw()

    def action_taunts(self) -> None:
        self._listing_taunts = not self._listing_taunts
        self.redraw()

    def action_taunt(self, letter: str) -> None:
        self._listing_taunts = False
        if not self.app.settings.table_talk:
            self.board.objection = "Table talk is muted. M turns it on."
        elif self.talk.may_taunt(monotonic()):
            self.session.chat(TAUNTS[letter][0])
        else:
            self.board.objection = "Let them get a word in."
        self.redraw()

    def action_mute(self) -> None:
        self.app.change_settings(table_talk=(wanted := not self.app.settings.table_talk))
        self.board.objection = ""
        news = "Table talk is on." if wanted else "Table talk is muted; M undoes that."
        self.story.add(news, "good")
        self.update()

    def action_help(self) -> None:
        scene = self.scene
        about = [] if scene.solo else [words.terms_in_words(scene.terms), *words.cautions(scene)]
        about += words.newcomers_at(scene)
        if self._check_words:
            about.append(self._check_words)
        about += [f"Your link to {name}: {link}." for name, link in words.links_at(scene).items()]
        about += filter(None, [self._audience])
        if scene.online:
            about.append(online_notice(scene.online.relays))
        self.show_help(type(scene.view.game), about)

    def action_leave(self) -> None:
        scene, lifecycle = self.scene, self.lifecycle
        if scene.in_room and (scene.ending or scene.view.seat is None):
            self.session.go_back()
        elif scene.ending:
            super().action_leave()
        elif scene.view.seat is None:
            self.choose("Stop watching?", "", {"Stay": None, "Leave": lifecycle.leave})
        else:
            self.choose("Leave the game?", *leave_question(scene, lifecycle, self._resign))


def _spread(name: str, link: str, cells: int) -> Run:
    name = fit(name, cells - len(link) - 1)
    return name + link.rjust(cells - cell_len(name)), "muted"
