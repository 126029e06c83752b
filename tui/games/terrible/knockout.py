"""The animation of the blow that ends a duel. It fills the table, and its last frame stays."""

from textual.geometry import Region

from netcore.games.terrible.events import Hurt
from netcore.games.terrible.state import LIFE
from tui.drawing import confetti
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_sprite
from tui.drawing.faces import HEAD, PORTRAIT, draw_bubble, draw_face
from tui.games.terrible import art
from tui.games.terrible.players import AnyDuelBoard, hearts
from tui.present.art import sheet
from tui.present.talk.moods import Mood

# In seconds from the blow: the charge, the flash, the shaking.
LANDS, FLASH_ENDS, SHAKE_ENDS = 0.8, 0.95, 1.5
WIDTH, ATTACKER, SHAKE = 54, 18, 2  # cells
BANNER_ROWS, BLOW_ROWS, NEWS_ROWS = 4, 8, 2
ROWS = BLOW_ROWS + 1 + NEWS_ROWS + HEAD.height + 2  # without the banner, but with the winner's face

_ONE, _TWO, _FOUR = sheet("""
    .......##..  .....#####.  .....##..##
    ......###..  ....##...##  .....##..##
    .......##..  .........##  .....##..##
    ###....##..  ###....###.  ###..######
    .......##..  ......##...  .........##
    .......##..  .....##....  .........##
    .....######  ....#######  .........##
    ...........  ...........  ...........
""")
_DAMAGE = {1: _ONE, 2: _TWO, 4: _FOUR}


def killing_blow(board: AnyDuelBoard) -> Hurt | None:
    blow = None if board.game.ended_by is None else board.latest(Hurt)
    return blow if isinstance(blow, Hurt) else None


def draw_knockout(board: AnyDuelBoard, canvas: Canvas, area: Region, blow: Hurt) -> None:
    """Fill an area of twelve rows or more. A low one loses the banner, then the winner's face."""
    _event, age = board.animation(canvas, Hurt, confetti.SECONDS)
    if LANDS <= age < FLASH_ENDS:
        canvas.fill(area, "reverse bad")
        return
    scale = (
        2 if area.height >= ROWS + 14 and area.width >= WIDTH else area.height > ROWS + BANNER_ROWS
    )
    banner = scale * BANNER_ROWS + bool(scale)
    shake = (SHAKE, -SHAKE)[int(age * 15) % 2] * (FLASH_ENDS <= age < SHAKE_ENDS)
    top, cells = area.y + max((area.height - ROWS - banner) // 2, 0), min(WIDTH, area.width)
    stage = Region(area.x + (area.width - cells) // 2 + shake, top + banner, cells, BLOW_ROWS)
    _blow(board, canvas, stage, blow, min(age / LANDS, 1))
    if age < LANDS:
        return
    if scale and canvas.plain:  # in ASCII, the sprite would be a jumble of letters
        _label(canvas, stage.translate((0, -BANNER_ROWS)), "K . O . !", "bad")
    elif scale:
        draw_sprite(canvas, stage.translate((0, -banner)), art.KNOCKOUT, "bad", scale == 2)
    _winner(board, canvas, area.split_horizontal(stage.bottom + 1 - area.y)[1], 1 - blow.seat)
    confetti.draw_confetti(canvas, area, age)


def _blow(board: AnyDuelBoard, canvas: Canvas, area: Region, blow: Hurt, charge: float) -> None:
    landed, seat = charge == 1, blow.seat
    victim = Region(area.right - ATTACKER, area.y + 1, ATTACKER, PORTRAIT.height)
    draw_face(
        canvas, victim, board.seats[seat].avatar, Mood.KNOCKED_OUT if landed else Mood.WORRIED
    )
    canvas.centre(victim, 5, board.title(seat, ATTACKER), f"bold {board.ink(seat)}")
    blows = (e for e in board.position.view.history if isinstance(e, Hurt) and e.seat == seat)
    *_earlier, before, now = LIFE, *(each.life for each in blows)
    canvas.centre(victim, 6, hearts(now if landed else before, " "))
    run_up = 0 if landed else round(charge**3 * (area.width - 2 * ATTACKER + 4))
    attacker = Region(area.x + run_up, area.y, ATTACKER, area.height)
    draw_sprite(canvas, attacker, art.SPRITES[blow.source], art.ink(blow.source), True)
    if landed and canvas.plain:
        _label(canvas, area.translate((1, 2)), f"-{blow.amount}", "accent")
    elif landed:
        draw_sprite(canvas, area.translate((1, 2)), _DAMAGE[blow.amount], "accent")


def _label(canvas: Canvas, area: Region, words: str, ink: str) -> None:
    for row, text in enumerate(("", words, "")):
        canvas.centre(area, row, text.center(len(words) + 8), f"bold reverse {ink}")


def _winner(board: AnyDuelBoard, canvas: Canvas, area: Region, winner: int) -> None:
    shown, last = board.shown, NEWS_ROWS
    if shown.news:
        canvas.paragraph(
            area.crop_size((area.width, NEWS_ROWS)), shown.news.text, "bold", centred=True
        )
    if area.height > NEWS_ROWS + HEAD.height + 1:
        face = Region(area.x, area.y + NEWS_ROWS, area.width, HEAD.height)
        draw_face(canvas, face, shown.seats[winner].avatar, Mood.TRIUMPHANT)
        last += HEAD.height + 1
    canvas.centre(area, last, f"  {shown.headline.text}  ", f"bold reverse {board.ink(winner)}")
    for seat in shown.speakers[-1:]:
        x = area.x + area.width // 2 + HEAD.width + 4 * (seat != winner)
        row = area.translate((0, last - 2 if seat == winner and last > NEWS_ROWS else -1))
        draw_bubble(canvas, row, x, board.speech(seat), shown.seats[seat].avatar)
