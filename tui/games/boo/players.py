"""The players around the Monster Boo board: their faces, their counts and what they say."""

from collections.abc import Mapping

from textual.geometry import Region

from netcore.games.needs import Seat
from netcore.games.wording import counted
from tui.drawing.canvas import Canvas, fit
from tui.drawing.faces import HEAD, PORTRAIT, bubble_place, draw_bubble, draw_face, ink_of
from tui.games.boo.controls import BooControls

FEW_CARDS = 2


def draw_player(board: BooControls, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw another player's face, name and number of cards."""
    game, avatar = board.shown.game, board.avatars[seat]
    tall = area.height >= PORTRAIT.height
    face, words = area.split_vertical((PORTRAIT if tall else HEAD).width)
    draw_face(canvas, face, avatar, board.mood(seat))
    x, y, cells = words.x + 1, words.y + tall, words.width - 1
    if seat == board.active_seat and not game.dealing:
        name = f"►{board.title(seat, cells - 2)} "
        end = canvas.write(x, y, name, f"bold reverse {ink_of(avatar)}")
    else:
        ink = "muted" if seat in game.out else f"bold {ink_of(avatar)}"
        end = canvas.write(x, y, board.title(seat, cells - 1), ink)
    presence, cards = board.presence_of(seat), game.count(seat)
    if presence == "bot" and end + len(" bot") < area.right:
        canvas.write(end + 1, y, presence, "muted")
    if seat in game.out or presence not in ("", "bot"):
        canvas.write(x, y + 1, fit(presence or "out", cells), "bold bad")
    elif not game.dealing:
        few = cards <= FEW_CARDS
        canvas.write(x, y + 1, counted(cards, "card") + "!" * few, "bold bad" if few else "text")
        if tall:
            canvas.write(x, y + 2, "▌" * min(cards, cells - 1), "magic")


def draw_own_player(board: BooControls, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw the player's own face and counts on three rows. The first is for their speech."""
    game, avatar = board.shown.game, board.avatars[seat]
    draw_face(canvas, Region(area.x, area.y + 1, *HEAD), avatar, board.mood(seat))
    x = area.x + HEAD.width + 1
    have = f"You have {counted(game.count(seat), 'card')}"
    canvas.write(x, area.y + 1, have, f"bold {ink_of(avatar)}")
    canvas.write(x, area.y + 2, f"{len(game.reserves[seat])} in reserve", "muted")
    if text := board.speech.get(seat):
        draw_bubble(canvas, area, area.x, text, avatar)


def draw_speech(
    board: BooControls, canvas: Canvas, panels: Mapping[Seat, Region], row: Region, gap: Region
) -> Region:
    """Draw a bubble under each speaker, the latest first, and return a place left clear.

    Bubbles are drawn for as long as a place the size of `gap` stays clear. The one that is returned
    is the nearest to `gap`.
    """
    clear = [Region(x, *gap[1:]) for x in range(1, 2 * gap.x)]
    taken: list[Region] = []
    for seat, text in reversed(board.speech.items()):
        if seat in panels:
            place = bubble_place(row, panels[seat].x, text)
            if not taken and all(map(place.overlaps, clear)):
                place = bubble_place(row, gap.width + 1, text)
            still_clear = [each for each in clear if not each.overlaps(place)]
            if not taken or (still_clear and not any(map(place.overlaps, taken))):
                clear, taken = still_clear, [*taken, place]
                draw_bubble(canvas, row, place.x, text, board.avatars[seat])
    return min(clear, key=lambda each: abs(each.x - gap.x), default=gap)
