"""One frame of the duel: a panel for each player, the card in the middle, the hand below."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from netcore.games.needs import Choose
from netcore.games.terrible import Kind, Phase, moves
from netcore.games.terrible.events import Broke, Countered, Hurt, Played, Threw
from netcore.games.terrible.words import danger
from netcore.games.wording import counted, does
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas, KeyHint, fit, width
from tui.drawing.cards import draw_back, draw_flight, draw_sprite, spread
from tui.games.terrible import art
from tui.games.terrible.controls import ELSEWHERE, DuelControls, option_key
from tui.games.terrible.knockout import draw_knockout, killing_blow
from tui.games.terrible.players import draw_player, draw_speech

FLIGHT, CLASH = 0.3, 0.8  # seconds
NARROWEST_CARD = 18
_DEALING = (Phase.OPEN, Phase.SHUFFLE, Phase.DEAL)
_Centrepiece = Played | Countered | Broke | Hurt | Threw
_DOING = {
    Phase.PLAY: "choosing a card",
    Phase.COUNTER: "thinking about a counter",
    Phase.BREAK: "thinking about a break",
    Phase.DISCARD: "discarding",
}


class Drawing:
    """Divides a canvas into the board's areas, and draws one frame in them."""

    def __init__(self, board: DuelControls, canvas: Canvas) -> None:
        self.board, self.canvas, self.game = board, canvas, board.game
        columns, rows = max(canvas.region.width, 80), max(canvas.region.height, 22)
        play_width = columns - min(max(columns // 4, 24), 44)
        self.large = rows >= 31 and play_width >= 100
        card = art.LARGE if self.large else art.SMALL
        hand_rows = art.LARGE.height if rows >= 38 else art.SMALL.height if rows >= 25 else 7
        spare = rows - card.height - 5 - hand_rows
        gap = min(spare // 4, 2)
        top = (spare - 3 * gap) // 2 + gap

        panel = min((play_width - card.width) // 2, 42)
        self.centre = Region((play_width - card.width) // 2, top, *card)
        near = board.seat or 0
        self.panels = {
            near: Region(self.centre.x - panel, top, panel, card.height),
            1 - near: Region(self.centre.right + 1, top, panel - 1, card.height),
        }
        self.supply = Region(0, self.centre.bottom, play_width, 1)
        self.message = Region(0, self.supply.bottom + gap, play_width, 3)
        self.hand_area = Region(0, self.message.bottom + gap, columns, hand_rows + 1)
        self.side = Region(play_width, 0, columns - play_width, self.message.bottom)

    def draw(self) -> Region:
        if blow := killing_blow(self.board):
            area = Region(0, 0, self.side.x, max(self.canvas.region.height, 22))
            draw_knockout(self.board, self.canvas, area, blow)
            return Region(*self.side.offset, self.side.width, area.height)
        self.board.in_suspense = False
        for seat, area in self.panels.items():
            draw_player(self.board, self.canvas, seat, area, self.large)
        if self.game.phase in _DEALING:
            draw_back(self.canvas, self.centre)
            self.board.draw_progress(self.canvas, self.message.translate((0, 1)))
            return self.side
        self._centre()
        for seat, area in self.panels.items():
            draw_speech(self.board, self.canvas, seat, area)
        self._supply()
        self._message()
        if self.board.seat is None:
            self._open_hands()
        else:
            self._hand()
        if animation := self.board.animation(self.canvas, Played, FLIGHT):
            play, age = animation
            draw_flight(self.canvas, self.panels[play.seat], self.centre, age / FLIGHT)
        return self.side

    def _centre(self) -> None:
        board, canvas, game = self.board, self.canvas, self.game
        latest = self._latest()
        clash = None
        if isinstance(latest, Broke | Countered):
            clash = board.animation(canvas, type(latest), CLASH)
        if board.chosen is not None and board.topic not in (moves.COUNTER, moves.BREAK):
            art.draw_card(canvas, self.centre, board.chosen, lines=HEAVY)
        elif isinstance(latest, Played | Countered | Broke):
            shake = (1, -1)[int(clash[1] * 15) % 2] if clash and clash[1] < CLASH / 2 else 0
            card, pending = self.centre.translate((shake, 0)), game.casting is not None
            player = 1 - latest.seat if isinstance(latest, Countered) else latest.seat
            foot = "your card" if player == board.seat else board.title(player, card.width - 4)
            art.draw_card(canvas, card, latest.kind, foot, DOUBLE if pending else ROUND)
            if not isinstance(latest, Played):
                broke = isinstance(latest, Broke)
                stamp, ink = ("BROKE THROUGH!", "good") if broke else ("COUNTERED!", "bad")
                self._stamp(card, stamp, ink, wide=bool(clash))
        elif isinstance(latest, Hurt):
            art.draw_card(canvas, self.centre, latest.source)
            victim = "you" if latest.seat == board.seat else board.title(latest.seat, 9)
            wide = bool(board.animation(canvas, Hurt, CLASH))
            self._stamp(self.centre, f"Hits {victim} for {latest.amount}!", "bad", wide=wide)
        elif latest:
            self._throws([latest.throws[seat] for seat in self.panels])
        else:
            self._throws(range(len(moves.THROWS)))

    def _stamp(self, card: Region, words: str, ink: str, *, wide: bool) -> None:
        band = Region(card.x - 1, card.y + 2, card.width + 2, 3 if wide else 1)
        self.canvas.fill(band, f"reverse {ink}")
        self.canvas.centre(band, band.height // 2, words, f"bold reverse {ink}")

    def _latest(self) -> _Centrepiece | None:
        history = reversed(self.board.table.view.history)
        return next((event for event in history if isinstance(event, _Centrepiece)), None)

    def _throws(self, throws: Sequence[int]) -> None:
        row = self.centre.grow((0, 10, 0, 10)).translate((0, 5))
        for throw, place in zip(throws, spread(row, len(throws), Size(9, 5)), strict=True):
            draw_sprite(self.canvas, place, art.THROWS[throw], "text")
            self.canvas.centre(place, 4, moves.THROWS[throw], "muted")
            self.canvas.clickable(place, moves.THROWS[throw][0])
        if len(set(throws)) == 1:
            self.canvas.centre(self.centre, 2, "A tie. Again!", "bold accent")

    def _supply(self) -> None:
        game = self.game
        plays = counted(game.plays_left, "play") + " left" if game.turn_number else ""
        stock = counted(game.stock, "chip")
        text = f"Deck {len(game.deck)} · Discards {len(game.discard)} · Stock {stock}"
        self.canvas.centre(self.supply, 0, [(text, "muted"), (f" · {plays}" * bool(plays), "bold")])
        self.canvas.clickable(self.supply, "d")

    def _message(self) -> None:
        board, canvas, game = self.board, self.canvas, self.game
        if threat := danger(game, board.seat):
            canvas.centre(self.message, 0, f" DANGER: {threat} ", "bold reverse bad")
        line, ink = self._headline()
        if width(line) > self.message.width:
            canvas.fill(self.message.crop_size((self.message.width, 1)))
            two_rows = self.message.crop_size((self.message.width, 2))
            canvas.paragraph(two_rows, line, ink, centred=True)
        else:
            canvas.centre(self.message, 1, line, ink)
        buttons = list(board.buttons())
        if move := board.picked():
            verb = game.label(move, board.voice).partition(":")[0]
            buttons.insert(0, KeyHint("Enter", fit(verb[0].lower() + verb[1:], 44), "enter"))
        elif board.topic and not buttons:
            how = "Mark by number" if board.topic == moves.DISCARD else "Choose by number or arrows"
            canvas.centre(self.message, 2, f"{how}, then press Enter.", "accent")
        x = (self.message.width - sum(width(h.shown + h.does) + 6 for h in buttons) + 2) // 2
        for hint in buttons:
            ink = "muted" if hint.key in ("space", "e") else "accent"
            x = canvas.button(x, self.message.y + 2, hint, ink) + 2

    def _headline(self) -> tuple[str, str]:
        board, game, voice = self.board, self.game, self.board.voice
        if board.objection:
            return board.objection, "bold bad"
        if game.outcome:
            winner = game.outcome.winner
            result = "The duel is drawn." if winner is None else f"{does(voice, winner, 'win')}!"
            return result, "bold"
        if board.topic == moves.PLAY and board.chosen is not None:
            doubt = game.why_not(game.turn, board.chosen) or game.caution(game.turn, board.chosen)
            if doubt:
                return doubt, "bold accent"
        if board.topic:
            return game.question(voice), "bold"
        if game.phase is Phase.THROW:
            return "Waiting for the throws.", "text"
        if isinstance(game.need, Choose) and not board.is_yours(game.need.seats[0]):
            doing = _DOING.get(game.phase, "choosing a target")
            return f"{does(voice, game.need.seats[0], 'are')} {doing}.", "text"
        return f"{board.table.progress[0]}…" if board.table.progress else "", "muted"

    def _hand(self) -> None:
        """Draw the options as whole cards if they fit, else a row each, else only their names."""
        board, hand_area, options = self.board, self.hand_area, self.board.options
        cells = min(hand_area.width // max(len(options), 1), art.LARGE.width)
        if hand_area.height > art.SMALL.height and cells >= NARROWEST_CARD:
            size = Size(cells, hand_area.height - 1)
            places = spread(hand_area.translate((0, 1)), len(options), size, 1)
            for place, (kind, area) in enumerate(zip(options, places, strict=True)):
                raised = kind is board.chosen or kind in board.marked
                self.canvas.clickable(area.grow((1, 0, 0, 0)), option_key(place))
                foot = self._key(place) + " discard" * (kind in board.marked)
                card = area.translate((0, -raised))
                art.draw_card(self.canvas, card, kind, foot, HEAVY if raised else ROUND)
            return
        if len(options) < hand_area.height:
            title, hand_area = hand_area.split_horizontal(1)
            self.canvas.fill(title.shrink((0, 1, 0, 1)), "faint", "─")
            label = " Choose one " if board.topic in ELSEWHERE else " Your hand "
            self.canvas.write(3, title.y, label, "muted")
        if len(options) <= hand_area.height:
            left = min((hand_area.width - 80) // 2, 8)
            rows = [Region(left, y, 80, 1) for y in hand_area.line_range]
        else:
            rows = [Region(1 + x * 26, y, 25, 1) for x in range(3) for y in hand_area.line_range]
        for place, (kind, row) in enumerate(zip(options, rows, strict=False)):
            self._row(place, kind, row)

    def _key(self, place: int) -> str:
        return option_key(place) if place < 9 else " "

    def _row(self, place: int, kind: Kind, area: Region) -> None:
        board = self.board
        chosen = kind is board.chosen
        mark = "×" if kind in board.marked else "►" if chosen else " "
        name = f"bold {art.ink(kind)}" + " reverse" * chosen + " strike" * (kind in board.marked)
        runs = [
            (mark, "bold accent"),
            (self._key(place), "bold"),
            (" ", ""),
            (f" {kind.printed:<17}", name),
        ]
        x = self.canvas.write(area.x + 1, area.y, runs)
        if area.right - x > 20:
            self.canvas.write(x + 1, area.y, kind.text, "text" if chosen else "muted")
        self.canvas.clickable(area, option_key(place))

    def _open_hands(self) -> None:
        game, faces = self.game, self.board.table.view.faces
        for seat, panel in self.panels.items():
            area = Region(panel.x, self.hand_area.y, panel.width, self.hand_area.height)
            known = sorted(game.hand(seat, faces))
            rows = [(kind.printed, art.ink(kind)) for kind in known]
            rows += [("▆" * 10, "magic")] * (len(game.hands[seat]) - len(known))
            for row, (text, ink) in enumerate(rows):
                self.canvas.centre(area, row, text, ink)
