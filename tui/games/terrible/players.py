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
from tui.language import pgettext
from tui.present.board import CardShown, ZoneShown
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


def draw_player(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region, large: bool) -> None:
    """Draw a panel of the wide board."""
    face = PORTRAIT if large else HEAD
    cells = min(area.width, face.width + 1 + WORD_CELLS if large else WORD_CELLS)
    (head,) = spread(area, 1, Size(cells, ROWS))
    x = _draw_head(board, canvas, seat, head, face)
    x = x if large else head.x + 1
    rows = _figures(board, seat, (area.right if large else head.right) - x, alone=True)
    for y, row in enumerate(rows, area.y + HEAD.height):
        canvas.write(x, y, row)
    below = area.shrink((max(HEAD.height + len(rows), ROWS), 0, 0, 0))
    _draw_monsters(board, canvas, seat, below, large)


def narrow_rows(board: AnyDuelBoard, seat: Seat, cells: int) -> list[list[Run]]:
    """Return what a narrow panel has below its head: the figures, and the monsters' names."""
    return _figures(board, seat, cells) + [[name] for name in _monster_names(board, seat, cells)]


def draw_narrow_player(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region) -> None:
    _draw_head(board, canvas, seat, area, HEAD)
    for y, row in enumerate(narrow_rows(board, seat, area.width), area.y + HEAD.height):
        canvas.write(area.x, y, row)


def draw_speech(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw what a seat says over the top of its monsters, where it hides no number."""
    if (player := board.seats[seat]).speech:
        row = Region(0, area.y + ROWS, canvas.region.width, 1)
        x = area.x + max((area.width - WORD_CELLS - PORTRAIT.width) // 2, 0)
        limit = row.crop_size((area.right, 1)) if area.x > area.width else row
        draw_bubble(canvas, limit, x, player.speech, player.avatar)


def _draw_head(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region, face: Size) -> int:
    """Draw the face with the name and the life beside it, and return the column of those."""
    player, ink, x = board.seats[seat], board.ink(seat), area.x + face.width + 1
    draw_face(canvas, Region(area.x, area.y, *face), player.avatar, Mood(player.face))
    is_you = seat == board.seat and board.position.players
    name = pgettext("a player", "You") if is_you else board.title(seat, area.right - x - 2)
    canvas.write(
        x,
        area.y,
        *((f"►{name} ", f"bold reverse {ink}") if player.active else (name, f"bold {ink}")),
    )
    wound, _age = board.animation(canvas, Hurt, WOUND)
    figure = run_of(player.figures[0])
    if wound and wound.seat == seat:
        figure = (f" -{wound.amount}! ", "bold reverse bad")
    life = flowed([hearts(board.game.life[seat]), [figure]], area.right - x, (" ", ""))
    canvas.write(x, area.y + 1, life[0])  # the hearts alone, if the words have no room
    return x


def _figures(
    board: AnyDuelBoard, seat: Seat, cells: int, *, alone: bool = False
) -> list[list[Run]]:
    """Return the rows of all figures but the life. The chips can have a row `alone`."""
    player, count = board.seats[seat], board.game.chips[seat]
    _life, chips, *others = (run_of(line) for line in (*player.figures, player.presence) if line)
    coins = [("●" * count + " " * bool(count), "gold"), chips]
    first = coins if width(coins) <= cells else [chips]
    rest = [[figure] for figure in others]
    return [first, *flowed(rest, cells)] if alone else flowed([first, *rest], cells)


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
    kinds, names = (
        [k for k, _name in _monsters(board, seat)],
        _monster_names(board, seat, area.width),
    )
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
