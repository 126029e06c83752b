"""The board of a game that has none of its own."""

from typing import ClassVar

from textual.geometry import Region

from netcore.games.base import Game
from netcore.games.needs import Choose, Manner, Move
from netcore.games.wording import counted, listed
from tui.drawing.canvas import Canvas, KeyHint, fit, wrap
from tui.games.board import ARROWS, Board, stepped
from tui.games.prompts import MoveOrPrompt, Prompt, Prompts

NUMBERED = 9  # choices with a key of their own
FEWEST_ROWS = 4  # rows kept for the choices, however much there is to describe


class PlainBoard(Board[Game]):
    """Describes the table in sentences, above a list of the moves."""

    key_help: ClassVar = {
        "1-9, ↑ ↓": "Choose a move.",
        "Enter": "Make it. So does its number, pressed again.",
        "0": "Begin again, when you are picking several cards.",
        "Space": "Pass, when everyone is asked at once.",
    }

    prompt: Prompt[MoveOrPrompt] | None
    chosen: int | None

    def begin_question(self) -> None:
        super().begin_question()
        self.prompt = Prompts[Game]().for_move(self.table.view, self.voice) if self.topic else None
        self.chosen = None

    @property
    def _racing(self) -> bool:
        asked = self.table.view.prompt
        return bool(self.prompt and asked and asked.manner is Manner.RACE)

    def key_hints(self) -> list[KeyHint]:
        if not self.prompt:
            return []
        passing = [KeyHint("Space", "pass", "space")] * self._racing
        return [KeyHint("↑ ↓", "choose"), KeyHint("Enter", "confirm", "enter"), *passing]

    def press(self, key: str) -> Move | None:
        if not self.prompt:
            return None
        keys = [str(number) for number in range(1, len(self.prompt.choices) + 1)]
        if key == "space" and self._racing:
            return self._take(self.prompt, 0)
        if self.chosen is not None and key in ("enter", keys[self.chosen]):
            return self._take(self.prompt, self.chosen)
        if key in keys:
            self.chosen = keys.index(key)
        elif key in ARROWS:
            self.chosen = stepped(range(len(keys)), self.chosen, key)
        elif key == "0":
            self.begin_question()
        elif key == "enter":
            self.objection = "Choose a move first."
        return None

    def _take(self, prompt: Prompt[MoveOrPrompt], place: int) -> Move | None:
        then = prompt.choices[place].then
        if isinstance(then, Move):
            return then
        self.prompt, self.chosen = then(), None
        return None

    def suggest(self, move: Move) -> None:
        labels = [choice.label for choice in self.prompt.choices] if self.prompt else []
        if (label := self.game.label(move, self.voice)) in labels:
            self.chosen = labels.index(label)

    def draw(self, canvas: Canvas) -> Region:
        columns, rows = max(canvas.region.width, 80), max(canvas.region.height, 22)
        story_width = min(columns // 3, 44)
        play_area, side = Region(0, 0, columns, rows).split_vertical(columns - story_width)
        area = play_area.shrink((1, 2, 1, 2))
        described = self.game.describe(self.voice)
        lines = [line for sentence in described for line in wrap(sentence, area.width)]
        headline = wrap(self.objection or self._headline(), area.width)[:2]
        wanted = min(len(self.prompt.choices), FEWEST_ROWS) if self.prompt else 0
        if len(lines) > (room := area.height - 5 - wanted):
            lines[room - 1 :] = [f"… and {counted(len(lines) - room + 1, 'more line')}"]
        for row, line in enumerate(lines, area.y):
            canvas.write(area.x, row, line)

        y = area.y + len(lines) + 1
        canvas.fill(Region(area.x, y, area.width, 1), "faint", "─")
        if self._racing and (left := self.time_left) is not None:
            canvas.bar(area.right - 16, y, 16, left, "accent")
        ink = "bold bad" if self.objection else "bold accent" if self.prompt else "muted"
        for row, line in enumerate(headline, y + 1):
            canvas.write(area.x, row, line, ink)
        top = y + len(headline) + 2
        self._draw_choices(canvas, Region(area.x, top, area.width, area.bottom - top))
        return side

    def _headline(self) -> str:
        need = self.game.need
        if self.prompt:
            return self.prompt.question
        if self.game.outcome:
            return "The game is over."
        if isinstance(need, Choose):
            others = [self.table.names[seat] for seat in need.seats if seat != self.seat]
            whom = listed(others) if len(others) < 3 else counted(len(others), "player")
            return f"Waiting for {whom}." if others else ""
        return f"{self.table.progress[0]}…" if self.table.progress else ""

    def _draw_choices(self, canvas: Canvas, area: Region) -> None:
        choices = self.prompt.choices if self.prompt else ()
        first = max(min((self.chosen or 0) - area.height // 2, len(choices) - area.height), 0)
        for y, place in zip(area.line_range, range(first, len(choices)), strict=False):
            chosen, key = place == self.chosen, str(place + 1)
            runs = [
                (f"{'►' if chosen else ' '} {key if place < NUMBERED else ' '} ", "bold accent"),
                (f" {fit(choices[place].label, area.width - 6)} ", "bold reverse" * chosen),
            ]
            canvas.write(area.x, y, runs)
            canvas.clickable(Region(area.x, y, area.width, 1), key)
        if more := max(len(choices) - first - area.height, 0):
            canvas.write(area.x + 5, area.bottom, f"↓ {more} more", "muted")
