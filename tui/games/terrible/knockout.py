"""The animation of the blow that ends a duel. It fills the table, and its last frame stays."""

from textual.geometry import Region

from netcore.games.terrible.events import Hurt
from netcore.games.wording import does, whom
from tui.drawing import confetti
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_sprite, sheet
from tui.drawing.faces import HEAD, PORTRAIT, draw_bubble, draw_face, ink_of
from tui.games.terrible import art
from tui.games.terrible.controls import DuelControls
from tui.games.terrible.players import hearts
from tui.talk.moods import Mood

# In seconds from the blow: the charge, the flash, the shaking.
LANDS, FLASH_ENDS, SHAKE_ENDS = 0.8, 0.95, 1.5
WIDTH, ROWS, ATTACKER = 54, 17, 18  # cells; the rows do not count the banner's

(BANNER,) = sheet("""
    ##...##......#####.......##
    ##..##......##...##......##
    ##.##.......##...##......##
    ####........##...##......##
    ##.##.......##...##......##
    ##..##......##...##........
    ##...##.##..##...##.##...##
    ##...##.##...#####..##...##
""")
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


def killing_blow(board: DuelControls) -> Hurt | None:
    lately = board.table.view.history[-2:] if board.game.outcome else ()
    return next((event for event in lately if isinstance(event, Hurt) and not event.life), None)


def draw_knockout(board: DuelControls, canvas: Canvas, play_area: Region, blow: Hurt) -> None:
    _, age = board.animation(canvas, Hurt, confetti.SECONDS)
    board.in_suspense = age < LANDS
    if LANDS <= age < FLASH_ENDS:
        canvas.fill(play_area, "reverse bad")
        return
    large = play_area.height >= ROWS + 12
    banner = 8 if large else 4
    shake = (2, -2)[int(age * 15) % 2] * (FLASH_ENDS <= age < SHAKE_ENDS)
    top = max((play_area.height - ROWS - banner) // 2, 0)
    area = Region((play_area.width - WIDTH) // 2 + shake, top + banner + 1, WIDTH, 8)
    _blow(board, canvas, area, blow, min(age / LANDS, 1))
    if not board.in_suspense:
        if canvas.plain:  # in ASCII, the sprite would be a jumble of letters
            _label(canvas, area.translate((0, -4)), "K . O . !", "bad")
        else:
            draw_sprite(canvas, area.translate((0, -banner - 1)), BANNER, "bad", large)
        _winner(board, canvas, Region(play_area.x, area.bottom + 1, play_area.width, 6), blow)
        confetti.draw_confetti(canvas, play_area, age)


def _blow(board: DuelControls, canvas: Canvas, area: Region, blow: Hurt, charge: float) -> None:
    landed = charge == 1
    victim = Region(area.right - ATTACKER, area.y + 1, ATTACKER, PORTRAIT.height)
    avatar = board.avatars[blow.seat]
    draw_face(canvas, victim, avatar, Mood.KNOCKED_OUT if landed else Mood.WORRIED)
    canvas.centre(victim, 5, board.title(blow.seat, ATTACKER), f"bold {ink_of(avatar)}")
    canvas.centre(victim, 6, hearts(0 if landed else board.life_before, " "))
    run_up = 0 if landed else round(charge**3 * (WIDTH - 2 * ATTACKER + 4))
    attacker = Region(area.x + run_up, area.y, ATTACKER, area.height)
    draw_sprite(canvas, attacker, art.SPRITES[blow.source], art.ink(blow.source), True)
    if landed and canvas.plain:
        _label(canvas, area.translate((1, 2)), f"-{blow.amount}", "accent")
    elif landed:
        draw_sprite(canvas, area.translate((1, 2)), _DAMAGE[blow.amount], "accent")


def _label(canvas: Canvas, area: Region, words: str, ink: str) -> None:
    for row, text in enumerate(("", words, "")):
        canvas.centre(area, row, text.center(len(words) + 8), f"bold reverse {ink}")


def _winner(board: DuelControls, canvas: Canvas, area: Region, blow: Hurt) -> None:
    voice, winner, source = board.voice, 1 - blow.seat, blow.source.printed
    how = f"Mirror Wall turns {source} on" if blow.reflected else f"{source} finishes"
    canvas.centre(area, 0, f"{how} {whom(voice, blow.seat)}!", "bold")
    avatar = board.avatars[winner]
    draw_face(canvas, Region(area.x, area.y + 2, area.width, HEAD.height), avatar, Mood.TRIUMPHANT)
    canvas.centre(area, 5, f"  {does(voice, winner, 'win')}!  ", f"bold reverse {ink_of(avatar)}")
    for seat, text in list(board.speech.items())[-1:]:
        x = area.width // 2 + HEAD.width
        row = area.translate((0, 3) if seat == winner else (0, -1))
        draw_bubble(canvas, row, x if seat == winner else x + 4, text, board.avatars[seat])
