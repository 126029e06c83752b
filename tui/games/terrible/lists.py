"""The discard pile, and all 16 cards with what the viewer knows of where they are."""

from collections.abc import Mapping

from textual.geometry import Region

from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.tracker import Location
from tui.drawing.canvas import Canvas
from tui.games.terrible import art

_UNSEEN = ("?", "muted")
_MARKS = {
    Location.YOURS: ("Y", "bold"),
    Location.THEIRS: ("T", "bold reverse teal"),
    Location.DECK: ("K", "bold teal"),
    Location.IN_PLAY: ("P", "bold"),
    Location.DISCARDED: ("D", "bold"),
}
_KEY = "Y yours  T theirs  K in the deck  P in play  D discarded  ? theirs or the deck"


def draw_list(
    canvas: Canvas, game: TerribleMonster, places: Mapping[Kind, Location], *, only_discards: bool
) -> None:
    kinds = [face_up.kind for face_up in reversed(game.discard)] if only_discards else list(Kind)
    whole = canvas.region
    area = Region(max(whole.width - 80, 0) // 2, max(whole.height - 22, 0) // 2, 80, 22)
    title = "The discard pile, newest first" if only_discards else "All 16 cards"
    canvas.centre(area, 1, title, "bold")
    if not kinds:
        canvas.centre(area, 3, "It is empty.", "muted")
    for y, kind in enumerate(kinds, area.y + 3):
        if not only_discards:
            canvas.write(area.x + 1, y, *(_MARKS[places[kind]] if kind in places else _UNSEEN))
        name = (f"{kind.printed:<18}", f"bold {art.ink(kind)}")
        canvas.write(area.x + 4, y, [name, (kind.text, "")])
    if not only_discards:
        canvas.centre(area, 20, _KEY, "muted")
