"""Each player's panel in a duel: their face, life, chips, cards and monsters."""

from collections.abc import Iterable, Sequence

from textual.geometry import Region, Size

from netcore.games.needs import Seat
from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.events import Entered, Hurt
from netcore.games.terrible.state import LIFE
from tui.drawing.canvas import Canvas, Run, width, wrap
from tui.drawing.cards import draw_sprite, spread
from tui.drawing.faces import HEAD, PORTRAIT, draw_bubble, draw_face
from tui.drawing.tones import run_of
from tui.games.board import Board
from tui.games.terrible import art, zones
from tui.games.terrible.cards import SPRITE
from tui.present.board import CardShown, ZoneShown
from tui.present.data import Line, Tone
from tui.present.talk.moods import Mood

AnyDuelBoard = Board[TerribleMonster]

ARRIVAL, WOUND = 0.8, 1.2  # seconds
ROWS = 4  # of a wide panel, above its monsters
WORD_CELLS = 18
DOT = (" · ", "muted")


def hearts(life: int, apart: str = "") -> list[Run]:
    return [(f"♥{apart}" * life, "bold bad"), (f"·{apart}" * (LIFE - life), "muted")]


def kind_on(board: AnyDuelBoard, card: CardShown) -> Kind:
    assert card.face is not None
    return board.game.kind(card.face)


def zone_of(board: AnyDuelBoard, id: str) -> ZoneShown:
    zone = board.shown.zone(id)
    assert zone is not None
    return zone


def flowed(parts: Iterable[Sequence[Run]], cells: int, between: Run = DOT) -> list[list[Run]]:
    """Return the parts in rows, with as many on each as fit."""
    rows: list[list[Run]] = []
    for part in parts:
        if rows and width([*rows[-1], between, *part]) <= cells:
            rows[-1] += [between, *part]
        else:
            rows.append([*part])
    return rows


def head_cells(board: AnyDuelBoard) -> int:
    """Return the width of a head with the hearts and the life in words beside it."""
    return HEAD.width + LIFE + 2 + max(width(seat.figures[0].text) for seat in board.seats)


def draw_player(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region, large: bool) -> None:
    """Draw a panel of the wide board."""
    face = PORTRAIT if large else HEAD
    cells = min(area.width, face.width + 1 + WORD_CELLS if large else WORD_CELLS)
    (head,) = spread(area, 1, Size(cells, ROWS))
    x = _draw_head(board, canvas, seat, head, face)
    x = x if large else head.x + 1
    rows = _figures(board, seat, (area.right if large else head.right) - x, wide=True)
    for y, row in enumerate(rows, area.y + HEAD.height):
        canvas.write(x, y, row)
    below = area.shrink((max(HEAD.height + len(rows), ROWS), 0, 0, 0))
    _draw_monsters(board, canvas, seat, below, large)


def narrow_rows(board: AnyDuelBoard, seat: Seat, cells: int) -> list[list[Run]]:
    """Return what a narrow panel has below its head: the figures, and the monsters' names."""
    return _figures(board, seat, cells) + [[name] for name in _monster_names(board, seat, cells)]


def draw_narrow_player(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region) -> None:
    _draw_head(board, canvas, seat, area, HEAD, _aside(board, seat))
    for y, row in enumerate(narrow_rows(board, seat, area.width), area.y + HEAD.height):
        canvas.write(area.x, y, row)


def draw_speech(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw what a seat says over the top of its monsters, where it hides no number."""
    if speech := board.speech(seat):
        row = Region(0, area.y + ROWS, canvas.region.width, 1)
        x = area.x + max((area.width - WORD_CELLS - PORTRAIT.width) // 2, 0)
        limit = row.crop_size((area.right, 1)) if area.x > area.width else row
        draw_bubble(canvas, limit, x, speech, board.seats[seat].avatar)


def _draw_head(
    board: AnyDuelBoard,
    canvas: Canvas,
    seat: Seat,
    area: Region,
    face: Size,
    aside: Line | None = None,
) -> int:
    """Draw the face with the name and the life beside it, and return the column of those.

    An `aside` follows the name, if there is room.
    """
    player, ink, x = board.seats[seat], board.ink(seat), area.x + face.width + 1
    draw_face(canvas, Region(area.x, area.y, *face), player.avatar, Mood(player.face))
    name = player.you or board.title(seat, area.right - x - 2)
    title = (f"►{name} ", f"bold reverse {ink}") if player.active else (name, f"bold {ink}")
    end = canvas.write(x, area.y, *title) + 1
    if aside and end + width(aside.text) <= area.right:
        canvas.write(end, area.y, *run_of(aside))
    wound, _age = board.animation(canvas, Hurt, WOUND)
    figure = run_of(player.figures[0])
    if x + LIFE + 1 + width([figure]) > area.right:
        figure = (str(player.standing), figure[1])
    if wound and wound.seat == seat:
        figure = (f" -{wound.amount}! ", "bold reverse bad")
    canvas.write(x, area.y + 1, [*hearts(board.game.life[seat]), (" ", ""), figure])
    return x


def _aside(board: AnyDuelBoard, seat: Seat) -> Line | None:
    """Return a seat's presence, if it is not worth a row of a narrow board."""
    presence = board.seats[seat].presence
    return presence if presence and presence.tone is Tone.QUIET else None


def _figures(board: AnyDuelBoard, seat: Seat, cells: int, *, wide: bool = False) -> list[list[Run]]:
    """Return the rows of all figures but the life. On a `wide` board, the chips have their own."""
    player, count = board.seats[seat], board.game.chips[seat]
    presence = player.presence if wide or not _aside(board, seat) else None
    _life, chips, *others = (run_of(line) for line in (*player.figures, presence) if line)
    coins = [("●" * count + " " * bool(count), "gold"), chips]
    first = coins if width(coins) <= cells else [chips]
    rest = [[figure] for figure in others]
    return [first, *flowed(rest, cells)] if wide else flowed([first, *rest], cells)


def _monsters(board: AnyDuelBoard, seat: Seat) -> list[tuple[Kind, str]]:
    """Return a seat's monsters with their names, the most dangerous first."""
    cards = zone_of(board, f"{zones.MONSTERS}{seat}").cards
    return sorted((kind_on(board, card), card.name) for card in cards)


def _monster_names(board: AnyDuelBoard, seat: Seat, cells: int) -> list[Run]:
    monsters = _monsters(board, seat)
    return [
        (part, f"bold {art.ink(kind)}") for kind, name in monsters for part in wrap(name, cells)
    ]


def _draw_monsters(
    board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region, large: bool
) -> None:
    kinds = [kind for kind, _name in _monsters(board, seat)]
    names = _monster_names(board, seat, area.width)
    if not kinds and board.game.turn_number:
        note = zone_of(board, f"{zones.MONSTERS}{seat}").note
        canvas.paragraph(area.shrink((area.height // 2 - 1, 0, 0, 0)), note, "faint", centred=True)
    size = Size(2 * SPRITE.width, 2 * SPRITE.height) if large else SPRITE
    # Every monster is named. Pictures go to the most dangerous, as far as there is room.
    pictured = kinds[: (area.width + 1) // (size.width + 1)]
    arrival, _age = board.animation(canvas, Entered, ARRIVAL)
    for kind, place in zip(pictured, spread(area, len(pictured), size, 2), strict=True):
        new = arrival is not None and arrival.kind is kind
        draw_sprite(canvas, place, art.SPRITES[kind], "text" if new else art.ink(kind), large)
    for row, name in enumerate(names, min(size.height, area.height - len(names))):
        canvas.fill(Region(area.x, area.y + row, area.width, 1))
        canvas.centre(area, row, [name])
