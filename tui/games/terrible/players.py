"""Each player's panel in a duel: their face, life, chips, cards and monsters."""

from textual.geometry import Region, Size

from netcore.games.needs import Seat
from netcore.games.terrible.events import Entered, Hurt
from netcore.games.terrible.state import LIFE
from netcore.games.terrible.tracker import Location, places
from netcore.games.wording import counted
from tui.drawing.canvas import Canvas, Run, fit
from tui.drawing.cards import draw_sprite, spread
from tui.drawing.faces import HEAD, PORTRAIT, draw_bubble, draw_face, ink_of
from tui.games.terrible import art
from tui.games.terrible.controls import DuelControls

ARRIVAL, WOUND = 0.8, 1.2  # seconds
ROWS = 4  # rows of a panel above its monsters
WORD_CELLS = 18


def hearts(life: int, apart: str = "") -> list[Run]:
    return [(f"♥{apart}" * life, "bold bad"), (f"·{apart}" * (LIFE - life), "muted")]


def draw_player(board: DuelControls, canvas: Canvas, seat: Seat, area: Region, large: bool) -> None:
    game, avatar = board.game, board.avatars[seat]
    face = PORTRAIT if large else HEAD
    cells = min(area.width, face.width + 1 + WORD_CELLS if large else WORD_CELLS)
    (head,) = spread(area, 1, Size(cells, ROWS))
    draw_face(canvas, Region(head.x, head.y, *face), avatar, board.mood(seat))
    x = head.x + face.width + 1
    name = "You" if board.is_yours(seat) else board.title(seat, head.right - x - 2)
    if game.turn_number and seat == (game.outcome.winner if game.outcome else game.turn):
        canvas.write(x, area.y, f"►{name} ", f"bold reverse {ink_of(avatar)}")
    else:
        canvas.write(x, area.y, name, f"bold {ink_of(avatar)}")
    life, chips = game.life[seat], game.chips[seat]
    wound, _ = board.animation(canvas, Hurt, WOUND)
    figure = (f"{life} life", "bold")
    if wound and wound.seat == seat:
        figure = (f" -{wound.amount}! ", "bold reverse bad")
    canvas.write(x, area.y + 1, [*hearts(life), (" ", ""), figure])
    x = x if large else head.x + 1
    chip_runs = [("●" * chips, "gold"), (" " * bool(chips) + counted(chips, "chip"), "")]
    canvas.write(x, area.y + 2, chip_runs)
    text, ink = _hand(board, seat)
    canvas.write(x, area.y + 3, fit(text, head.right - x), ink)
    _monsters(board, canvas, seat, area.shrink((ROWS, 0, 0, 0)), large)


def draw_speech(board: DuelControls, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw what a seat says over the top of its monsters, where it hides no number."""
    if text := board.speech.get(seat):
        row = Region(0, area.y + ROWS, canvas.region.width, 1)
        x = area.x + max((area.width - WORD_CELLS - PORTRAIT.width) // 2, 0)
        limit = row.crop_size((area.right, 1)) if area.x > area.width else row
        draw_bubble(canvas, limit, x, text, board.avatars[seat])


def _hand(board: DuelControls, seat: Seat) -> Run:
    if (presence := board.presence_of(seat)) not in ("", "bot"):
        return presence, "bold bad"
    cards = counted(len(board.game.hands[seat]), "card")
    locations = places(board.table.view).values() if board.seat == 1 - seat else ()
    if known := sum(location is Location.THEIRS for location in locations):
        return f"{cards}, {known} known", "teal"
    return cards + " · bot" * bool(presence), "muted"


def _monsters(board: DuelControls, canvas: Canvas, seat: Seat, area: Region, large: bool) -> None:
    kinds = sorted(face_up.kind for face_up in board.game.monsters[seat])
    if not kinds and board.game.turn_number:
        canvas.centre(area, area.height // 2 - 1, "no monsters", "faint")
    size = Size(18, 8) if large else Size(9, 4)
    # Every monster is named. Pictures go to the most dangerous, as far as there is room.
    named_from = min(size.height, area.height - len(kinds))
    pictured = kinds[: (area.width + 1) // (size.width + 1)]
    arrival, _ = board.animation(canvas, Entered, ARRIVAL)
    for kind, place in zip(pictured, spread(area, len(pictured), size, 2), strict=True):
        new = arrival is not None and arrival.kind is kind
        draw_sprite(canvas, place, art.SPRITES[kind], "text" if new else art.ink(kind), large)
    for row, kind in enumerate(kinds, named_from):
        canvas.centre(area, row, f"{kind.printed:^{area.width}}", f"bold {art.ink(kind)}")
