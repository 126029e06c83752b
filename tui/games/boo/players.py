"""The players around the Monster Boo board: their faces, their counts and what they say."""

from collections.abc import Mapping

from textual.geometry import Region

from netcore.games.boo import MonsterBoo
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Seat
from tui.drawing.canvas import Canvas, Run, fit, width
from tui.drawing.faces import HEAD, PORTRAIT, bubble_place, draw_bubble, draw_face
from tui.drawing.tones import run_of
from tui.games.board import Board, bold
from tui.games.boo import art
from tui.games.boo.cards import ink
from tui.present.board import CardShown, SeatShown
from tui.present.data import Line, Tone
from tui.present.talk.moods import Mood

NAME_CELLS, LEAST_NAME_CELLS = 16, 7  # in a list of hands


def draw_player(board: Board[MonsterBoo], canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw another player's face, name and number of cards."""
    player = board.seats[seat]
    if area.height < HEAD.height:
        face = (player.face, f"bold reverse {board.ink(seat)}")
        name = _name(board, seat, area.width - 8)
        canvas.write(area.x, area.y, [face, (" ", ""), name, (" ", ""), _standing(player)])
        return
    tall = area.height >= PORTRAIT.height
    face_area, words = area.split_vertical((PORTRAIT if tall else HEAD).width)
    draw_face(canvas, face_area, player.avatar, Mood(player.face))
    x, y, cells = words.x + 1, words.y + tall, words.width - 1
    end = canvas.write(x, y, [_name(board, seat, cells - 1)])
    presence = player.presence
    if presence and presence.tone is Tone.QUIET and end + 1 + width(presence.text) < area.right:
        canvas.write(end + 1, y, *run_of(presence))
    if figure := _figure(player):
        text, own = bold(figure) if figure.tone is Tone.BAD else run_of(figure)
        text = text if width(text) <= cells + 1 else _standing(player)[0]
        canvas.write(x - (width(text) > cells), y + 1, text, own)
        if tall:
            canvas.write(x, y + 2, "▌" * min(player.standing, cells - 1), "magic")


def _name(board: Board[MonsterBoo], seat: Seat, cells: int) -> Run:
    if board.seats[seat].active:
        return f"►{board.title(seat, cells - 1)}", f"bold reverse {board.ink(seat)}"
    return board.title(
        seat, cells
    ), "muted" if seat in board.game.out else f"bold {board.ink(seat)}"


def _figure(player: SeatShown) -> Line | None:
    """Return what matters most: that they are not here, or else how they stand."""
    if player.presence and player.presence.tone is Tone.BAD:
        return player.presence
    return next(iter(player.figures), None)


def _standing(player: SeatShown) -> Run:
    figure = _figure(player)
    if figure and figure.tone is Tone.BAD:
        return f"{player.standing}!" if player.standing else "-", "bold bad"
    return str(player.standing) if figure else "", "text"


def draw_own_player(board: Board[MonsterBoo], canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw the player's own face and counts on three rows. Their speech has one, or two."""
    player = board.seats[seat]
    draw_face(canvas, Region(area.x, area.y + 1, *HEAD), player.avatar, Mood(player.face))
    speech, beside = board.speech(seat), area.shrink((0, 0, 0, HEAD.width))
    tall, inks = width(speech) + 2 > area.width, (f"bold {board.ink(seat)}", "muted")
    for y, figure, own in zip(area.line_range[1 + tall :], player.figures, inks, strict=False):
        canvas.write(beside.x + 1, y, figure.text, own)
    if speech:
        draw_bubble(canvas, beside if tall else area, area.x, speech, player.avatar, tall=tall)


def draw_speech(
    board: Board[MonsterBoo],
    canvas: Canvas,
    panels: Mapping[Seat, Region],
    row: Region,
    gap: Region,
) -> Region | None:
    """Draw a bubble under each speaker, the latest first, and return a place left clear.

    Bubbles are drawn for as long as a place the size of `gap` stays clear. The one that is returned
    is the nearest to `gap`. There is none only if the latest bubble alone leaves none.
    """
    if not board.safe.speakers:
        return gap
    clear = [Region(x, *gap[1:]) for x in range(1, 2 * gap.x)]
    taken: list[Region] = []
    for seat in reversed(board.safe.speakers):
        if seat in panels:
            speech = board.speech(seat)
            place = bubble_place(row, panels[seat].x, speech)
            if not taken and all(map(place.overlaps, clear)):
                place = bubble_place(row, gap.width + 1, speech)
            still_clear = [each for each in clear if not each.overlaps(place)]
            if not taken or (still_clear and not any(map(place.overlaps, taken))):
                clear, taken = still_clear, [*taken, place]
                draw_bubble(canvas, row, place.x, speech, board.seats[seat].avatar)
    return min(clear, key=lambda each: abs(each.x - gap.x), default=None)


def draw_hands(board: Board[MonsterBoo], canvas: Canvas, area: Region) -> None:
    """Draw every hand as far as it is known, for a spectator.

    If whole names do not fit, a card is its two traits on two rows, or else the one that counts.
    """
    hands = {zone.seat: zone.cards for zone in board.safe.zones if zone.seat is not None}
    cells = 1 + max((width(card.name) for cards in hands.values() for card in cards), default=0)
    is_named = HAND_SIZE * cells + LEAST_NAME_CELLS + 4 <= area.width
    rows = 1 if is_named else min(area.height // len(hands), 2)
    if not is_named:
        cells = (area.width - LEAST_NAME_CELLS - 4) // HAND_SIZE
    cells = max(cells, 3)
    name_cells = min(area.width - HAND_SIZE * cells - 4, NAME_CELLS)
    for y, (seat, cards) in zip(area.line_range[::rows], hands.items(), strict=False):
        canvas.write(area.x, y, [_name(board, seat, name_cells)])
        canvas.write(area.x + name_cells + 1, y, [_standing(board.seats[seat])])
        for place, card in enumerate(sorted(cards, key=lambda card: card.face or 0)):
            for row, run in enumerate(_words_for(card, is_named, rows), y):
                canvas.write(
                    area.x + name_cells + 4 + place * cells, row, fit(run[0], cells), run[1]
                )


def _words_for(card: CardShown, is_named: bool, rows: int) -> list[Run]:
    if card.face is None:
        return [("▆▆", "magic")]
    if is_named:
        return [(card.name, ink(card.face))]
    if rows > 1:
        return art.traits(card)
    return [(trait.text, ink(card.face)) for trait in card.traits if trait.tone is Tone.STRONG]
