"""The replay viewer."""

from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.geometry import Region
from textual.timer import Timer

from netcore.errors import Problem
from netcore.formats.replay import Replay
from netcore.formats.report import Status
from netcore.storage.game_notes import avatars_of
from tui.app.log_reader import SHOW_EVERY, LogReader
from tui.app.replay_cursor import ReplayCursor, has_a_stop
from tui.app.screens.dialogs import Question
from tui.app.screens.help import StoryScreen
from tui.app.screens.log_keys import REVIEW_KEY, LogKeys
from tui.app.screens.page import key
from tui.app.shell import Shell
from tui.drawing.canvas import Canvas, KeyHint, fit
from tui.present.verdict import explain

SPEEDS = (0.5, 1, 2, 4, 8)
SECONDS_A_MOMENT = 1.4

KEYS = """\
← →        one step back or forward
Home End   the start or the end
P N        the previous or next big moment
0-9        jump along the timeline, or click and drag on it
Space      play or pause;  + and - change the speed
V          watch as another seat, or with all cards open
L          the whole story so far
A          review the choices of this seat, or your own
W C        save a web page; copy the result

On the timeline, ! is a big moment and ~ a bluff."""


async def watch(app: Shell, path: Path) -> None:
    """Show the replay of a log. Raise Problem if the file holds nothing to show."""
    if problem := await app.push_screen_wait(ReplayScreen(path)):
        raise Problem(problem)


class ReplayScreen(LogKeys[str | None]):
    """Steps through a log. If there is nothing to show, its result is the reason."""

    heading = "Replay"
    BINDINGS: ClassVar = [
        key("left", "step(-1)"),
        key("right", "step(1)", "step", "← →"),
        key("space", "play", "play", "Space"),
        key("p,pageup", "jump(-1)"),
        key("n,pagedown", "jump(1)", "moments", "P N"),
        key("v,tab", "viewpoint", "view"),
        REVIEW_KEY,
        key("w", "save_page"),
        key("c", "copy_result"),
        key("minus", "speed(-1)"),
        key("plus,equals_sign", "speed(1)", "speed", "+ -"),
        key("question_mark,f1", "help", "help", "?"),
        key("q,escape", "dismiss", "back"),
        key("l", "story"),
        key("end", "seek(1)"),
        key("home,0", "seek(0)"),
        *(key(str(tenth), f"seek({tenth / 10})") for tenth in range(1, 10)),
    ]

    def __init__(self, path: Path, loaded: Replay | None = None) -> None:
        super().__init__()
        self._path, self._loaded = path, loaded
        self._reader = LogReader()
        self._replay_cursor: ReplayCursor | None = None
        self._speed = SPEEDS.index(1)
        self._playback: Timer | None = None

    @work
    async def on_mount(self) -> None:
        if not (loaded := self._loaded):
            ticks = self.set_interval(SHOW_EVERY, self._show_more)
            loaded = await self._reader.read(self._path, keep_partial=True)
            ticks.stop()
        verdict = " ".join(explain(loaded.report))
        if not loaded.moments:
            self.dismiss(verdict)
            return
        self._show(loaded, whole=True)
        if loaded.report.status is not Status.FINISHED and not self.app.guest:
            answers = {"OK, show what is valid": True}
            self.app.push_screen(Question("About this log", verdict, answers))

    def _show_more(self) -> None:
        so_far, is_reading = self._reader.so_far, self._reader.progress is not None
        if is_reading and so_far and (self._replay_cursor or has_a_stop(so_far)):
            self._show(so_far, whole=False)
        else:
            self.redraw()

    def _show(self, replay: Replay, *, whole: bool) -> None:
        if self._replay_cursor:
            self._replay_cursor.extend(replay, whole=whole)
        else:
            used = avatars_of(self.app.home, replay.report.game_id, replay.names)
            self._replay_cursor = ReplayCursor(replay, used, whole=whole)
        self.redraw()

    def allows(self, action: str) -> bool:
        return super().allows(action) if self._replay_cursor else action == "dismiss"

    def chosen_log(self) -> Path:
        return self._path

    def chosen_seat(self) -> int | None:
        return self.replay_cursor.board.seat

    @property
    def replay_cursor(self) -> ReplayCursor:
        assert self._replay_cursor  # `allows` holds the keys back until then
        return self._replay_cursor

    def key_hints(self) -> list[KeyHint]:
        state = {
            "play": "pause" if self._playback else "play",
            "speed": f"{SPEEDS[self._speed]:g}×",
        }
        return [hint._replace(does=state.get(hint.does, hint.does)) for hint in super().key_hints()]

    def draw_title(self, canvas: Canvas) -> None:
        if not self._replay_cursor:
            super().draw_title(canvas)
            return
        replay_cursor, status = self._replay_cursor, self._replay_cursor.replay.report.status
        sound = status is Status.FINISHED
        canvas.fill(canvas.region, "on panel")
        canvas.write(1, 0, fit(replay_cursor.viewpoint, 17), "bold accent on panel")
        canvas.clickable(Region(0, 0, 18, 1), "v")
        verdict, ink = ("✓ verified", "good") if sound else (f"! {status}", "bold bad")
        if not replay_cursor.whole:
            verdict, ink = f"{int(self._verified * 100)}% verified", "muted"
            canvas.fill(self._timeline(1), "faint on panel", "·")
        canvas.write(canvas.region.width - len(verdict) - 1, 0, verdict, f"{ink} on panel")
        replay_cursor.draw_timeline(canvas, self._timeline(self._verified))

    @property
    def _verified(self) -> float:
        return 1 if self._reader.progress is None else self._reader.progress

    def _timeline(self, share: float) -> Region:
        return Region(19, 0, max(round((self.size.width - 33) * share), 2), 1)

    def draw_body(self, canvas: Canvas) -> None:
        if self._replay_cursor:
            self._replay_cursor.draw(canvas)
            return
        y = canvas.region.height // 2
        canvas.centre(canvas.region, y - 1, "Checking every signature and proof", "bold")
        canvas.bar((canvas.region.width - 40) // 2, y, 40, self._reader.progress or 0, "magic")

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        line = self._timeline(self._verified)
        if self._replay_cursor and line.contains_point(event.screen_offset):
            self.action_seek((event.screen_x - line.x) / (line.width - 1))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:  # a drag
            self.on_mouse_down(event)

    def _go(self, position: int) -> None:
        self.replay_cursor.go(position, self.app.settings.animation and SPEEDS[self._speed] <= 1)
        if self.replay_cursor.at_end:
            self._pause()
        self.redraw()

    def _pause(self) -> None:
        if self._playback:
            self._playback.stop()
            self._playback = None

    def _start(self) -> None:
        self._pause()
        pace = SECONDS_A_MOMENT / SPEEDS[self._speed]
        self._playback = self.set_interval(pace, lambda: self._go(self.replay_cursor.position + 1))

    def action_play(self) -> None:
        if self._playback:
            self._pause()
            self.redraw()
        else:
            self._start()
            self._go(0 if self.replay_cursor.at_end else self.replay_cursor.position + 1)

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)
        if self._playback:
            self._start()
        self.redraw()

    def action_step(self, by: int) -> None:
        self._pause()
        self._go(self.replay_cursor.position + by)

    def action_jump(self, by: int) -> None:
        self._go(self.replay_cursor.next_highlight(by))

    def action_seek(self, fraction: float) -> None:
        self._go(round(fraction * (len(self.replay_cursor.stops) - 1)))

    def action_viewpoint(self) -> None:
        if not self.replay_cursor.whole:
            self.notify("The hidden cards open once the whole log is verified.", timeout=3)
        self.replay_cursor.next_viewpoint()
        self.redraw()

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.replay_cursor.story_from(0).lines))

    def action_help(self) -> None:
        self.app.push_screen(Question("Replay", KEYS, {"OK": True}))
