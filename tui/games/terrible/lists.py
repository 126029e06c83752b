"""The discard pile, and all 16 cards with what the viewer knows of where they are."""

from textual.geometry import Region

from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.state import SEATS
from tui.drawing.canvas import Canvas
from tui.games.board import Snapshot
from tui.games.terrible import art

_UNSEEN = "?"
_KEY = "H your hand   T their hand   P in play   D discarded   ? unseen"


def draw_list(canvas: Canvas, table: Snapshot[TerribleMonster], *, only_discards: bool) -> None:
    game = table.view.game
    kinds = [laid.kind for laid in reversed(game.discard)] if only_discards else list(Kind)
    whole = canvas.region
    area = Region(max(whole.width - 80, 0) // 2, max(whole.height - 22, 0) // 2, 80, 22)
    title = "The discard pile, newest first" if only_discards else "All 16 cards"
    canvas.centre(area, 1, title, "bold")
    if not kinds:
        canvas.centre(area, 3, "It is empty.", "muted")
    places = {} if only_discards else _places(table)
    for y, kind in enumerate(kinds, area.y + 3):
        if not only_discards:
            canvas.write(
                area.x + 1, y, places.get(kind, _UNSEEN), "bold" if kind in places else "muted"
            )
        canvas.write(
            area.x + 4, y, [(f"{kind.printed:<18}", f"bold {art.ink(kind)}"), (kind.text, "")]
        )
    if not only_discards:
        canvas.centre(area, 20, _KEY, "muted")


def _places(table: Snapshot[TerribleMonster]) -> dict[Kind, str]:
    view, game = table.view, table.view.game
    places = {laid.kind: "D" for laid in game.discard}
    for seat in SEATS:
        places |= dict.fromkeys(game.hand(seat, view.faces), "H" if seat == view.seat else "T")
        places |= {laid.kind: "P" for laid in game.monsters[seat]}
    if game.casting:
        places[game.casting.kind] = "P"
    return places
