"""The board of the duel: a panel for each player, the card in the middle, the hand below."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from netcore.games.needs import Choose, Seat
from netcore.games.terrible import Kind, Phase, moves
from netcore.games.terrible.events import Broke, Countered, Hurt, Played, Threw
from netcore.games.terrible.tracker import Location, places
from netcore.games.terrible.words import danger
from netcore.games.wording import counted, does
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas, KeyHint, fit, width
from tui.drawing.cards import draw_back, draw_flight, draw_sprite, spread
from tui.games.terrible import art
from tui.games.terrible.controls import ELSEWHERE, DuelControls, option_key
from tui.games.terrible.knockout import draw_knockout, killing_blow
from tui.games.terrible.players import draw_player, draw_speech
from tui.games.terrible.reactions import DuelReactions
from tui.games.terrible.story_style import DuelStoryStyle
from tui.games.terrible.table_layout import card_art, layout

FLIGHT, CLASH = 0.3, 0.8  # seconds
NARROWEST_CARD = 18
_DEALING = (Phase.OPEN, Phase.SHUFFLE, Phase.DEAL)
_DOING = {
    Phase.PLAY: "choosing a card",
    Phase.COUNTER: "thinking about a counter",
    Phase.BREAK: "thinking about a break",
    Phase.DISCARD: "discarding",
}
# How the list of all 16 cards says where each one is.
_UNSEEN = ("?", "muted")
_MARKS = {
    Location.YOURS: ("Y", "bold"),
    Location.THEIRS: ("T", "bold reverse teal"),
    Location.DECK: ("K", "bold teal"),
    Location.IN_PLAY: ("P", "bold"),
    Location.DISCARDED: ("D", "bold"),
}
_LEGEND = "Y yours  T theirs  K in the deck  P in play  D discarded  ? theirs or the deck"


class _Areas:
    """Where each part of the board goes on a canvas. The `near` seat is on the left."""

    def __init__(self, canvas: Canvas, near: Seat) -> None:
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
        self.panels = {
            near: Region(self.centre.x - panel, top, panel, card.height),
            1 - near: Region(self.centre.right + 1, top, panel - 1, card.height),
        }
        self.supply = Region(0, self.centre.bottom, play_width, 1)
        self.message = Region(0, self.supply.bottom + gap, play_width, 3)
        self.hand_area = Region(0, self.message.bottom + gap, columns, hand_rows + 1)
        self.side = Region(play_width, 0, columns - play_width, self.message.bottom)


class DuelBoard(DuelControls):
    """The board that the catalog registers for the duel. It adds drawing to the controls."""

    story_style = DuelStoryStyle()
    reactions = DuelReactions()
    layout = staticmethod(layout)
    card_art = staticmethod(card_art)

    def draw(self, canvas: Canvas) -> Region:
        if self.listing:
            self._list(canvas, only_discards=self.listing == "d")
            canvas.clickable(canvas.region, "escape")
            return Region(0, 0, 0, 0)
        areas = _Areas(canvas, self.seat or 0)
        if blow := killing_blow(self):
            area = Region(0, 0, areas.side.x, max(canvas.region.height, 22))
            draw_knockout(self, canvas, area, blow)
            return Region(*areas.side.offset, areas.side.width, area.height)
        self.in_suspense = False
        for seat, area in areas.panels.items():
            draw_player(self, canvas, seat, area, areas.large)
        if self.game.phase in _DEALING:
            draw_back(canvas, areas.centre)
            self.draw_progress(canvas, areas.message.translate((0, 1)))
            return areas.side
        self._centre(canvas, areas)
        for seat, area in areas.panels.items():
            draw_speech(self, canvas, seat, area)
        self._supply(canvas, areas.supply)
        self._message(canvas, areas.message)
        if self.seat is None:
            self._open_hands(canvas, areas)
        else:
            self._hand(canvas, areas.hand_area)
        play, age = self.animation(canvas, Played, FLIGHT)
        if play:
            draw_flight(canvas, areas.panels[play.seat], areas.centre, age / FLIGHT)
        return areas.side

    def _list(self, canvas: Canvas, *, only_discards: bool) -> None:
        """Draw the discard pile, or all 16 cards with what the viewer knows of where they are."""
        game, known, whole = self.game, places(self.table.view), canvas.region
        kinds = [laid.kind for laid in reversed(game.discard)] if only_discards else list(Kind)
        area = Region(max(whole.width - 80, 0) // 2, max(whole.height - 22, 0) // 2, 80, 22)
        title = "The discard pile, newest first" if only_discards else "All 16 cards"
        canvas.centre(area, 1, title, "bold")
        if not kinds:
            canvas.centre(area, 3, "It is empty.", "muted")
        for y, kind in enumerate(kinds, area.y + 3):
            if not only_discards:
                canvas.write(area.x + 1, y, *(_MARKS[known[kind]] if kind in known else _UNSEEN))
            name = (f"{kind.printed:<18}", f"bold {art.ink(kind)}")
            canvas.write(area.x + 4, y, [name, (kind.text, "")])
        if not only_discards:
            canvas.centre(area, 20, _LEGEND, "muted")

    def _centre(self, canvas: Canvas, areas: _Areas) -> None:
        latest = self.latest(Played, Countered, Broke, Hurt, Threw)
        clash, age = None, CLASH
        if isinstance(latest, Broke | Countered):
            clash, age = self.animation(canvas, type(latest), CLASH)
        if self.chosen is not None and self.topic not in (moves.COUNTER, moves.BREAK):
            art.draw_card(canvas, areas.centre, self.chosen, lines=HEAVY)
        elif isinstance(latest, Played | Countered | Broke):
            shake = (1, -1)[int(age * 15) % 2] if age < CLASH / 2 else 0
            card, pending = areas.centre.translate((shake, 0)), self.game.casting is not None
            player = 1 - latest.seat if isinstance(latest, Countered) else latest.seat
            foot = "your card" if player == self.seat else self.title(player, card.width - 4)
            art.draw_card(canvas, card, latest.kind, foot, DOUBLE if pending else ROUND)
            if not isinstance(latest, Played):
                broke = isinstance(latest, Broke)
                stamp, ink = ("BROKE THROUGH!", "good") if broke else ("COUNTERED!", "bad")
                _stamp(canvas, card, stamp, ink, wide=bool(clash))
        elif isinstance(latest, Hurt):
            art.draw_card(canvas, areas.centre, latest.source)
            victim = "you" if latest.seat == self.seat else self.title(latest.seat, 9)
            wide = self.animation(canvas, Hurt, CLASH)[0] is not None
            _stamp(canvas, areas.centre, f"Hits {victim} for {latest.amount}!", "bad", wide=wide)
        elif isinstance(latest, Threw):
            _throws(canvas, areas.centre, [latest.throws[seat] for seat in areas.panels])
        else:
            _throws(canvas, areas.centre, range(len(moves.THROWS)))

    def _supply(self, canvas: Canvas, area: Region) -> None:
        game = self.game
        plays = counted(game.plays_left, "play") + " left" if game.turn_number else ""
        stock = counted(game.stock, "chip")
        text = f"Deck {len(game.deck)} · Discards {len(game.discard)} · Stock {stock}"
        canvas.centre(area, 0, [(text, "muted"), (f" · {plays}" * bool(plays), "bold")])
        canvas.clickable(area, "d")

    def _message(self, canvas: Canvas, area: Region) -> None:
        if threat := danger(self.game, self.seat):
            canvas.centre(area, 0, f" DANGER: {threat} ", "bold reverse bad")
        line, ink = self._headline()
        if width(line) > area.width:
            canvas.fill(area.crop_size((area.width, 1)))
            two_rows = area.crop_size((area.width, 2))
            canvas.paragraph(two_rows, line, ink, centred=True)
        else:
            canvas.centre(area, 1, line, ink)
        buttons = list(self.buttons())
        if move := self.picked():
            verb = self.game.label(move, self.voice).partition(":")[0]
            buttons.insert(0, KeyHint("Enter", fit(verb[0].lower() + verb[1:], 44), "enter"))
        elif self.topic and not buttons:
            how = "Mark by number" if self.topic == moves.DISCARD else "Choose by number or arrows"
            canvas.centre(area, 2, f"{how}, then press Enter.", "accent")
        x = (area.width - sum(width(h.shown + h.does) + 6 for h in buttons) + 2) // 2
        for hint in buttons:
            ink = "muted" if hint.key in ("space", "e") else "accent"
            x = canvas.button(x, area.y + 2, hint, ink) + 2

    def _headline(self) -> tuple[str, str]:
        game, voice = self.game, self.voice
        if self.objection:
            return self.objection, "bold bad"
        if game.outcome:
            winner = game.outcome.winner
            result = "The duel is drawn." if winner is None else f"{does(voice, winner, 'win')}!"
            return result, "bold"
        if self.topic == moves.PLAY and self.chosen is not None:
            doubt = game.why_not(game.turn, self.chosen) or game.caution(game.turn, self.chosen)
            if doubt:
                return doubt, "bold accent"
        if self.topic:
            return game.question(voice), "bold"
        if game.phase is Phase.THROW:
            return "Waiting for the throws.", "text"
        if isinstance(game.need, Choose) and not self.is_yours(game.need.seats[0]):
            doing = _DOING.get(game.phase, "choosing a target")
            return f"{does(voice, game.need.seats[0], 'are')} {doing}.", "text"
        return f"{self.table.progress[0]}…" if self.table.progress else "", "muted"

    def _hand(self, canvas: Canvas, hand_area: Region) -> None:
        """Draw the options as whole cards if they fit, else a row each, else only their names."""
        options = self.options
        cells = min(hand_area.width // max(len(options), 1), art.LARGE.width)
        if hand_area.height > art.SMALL.height and cells >= NARROWEST_CARD:
            size = Size(cells, hand_area.height - 1)
            slots = spread(hand_area.translate((0, 1)), len(options), size, 1)
            for place, (kind, area) in enumerate(zip(options, slots, strict=True)):
                raised = kind is self.chosen or kind in self.marked
                canvas.clickable(area.grow((1, 0, 0, 0)), option_key(place))
                foot = _key(place) + " discard" * (kind in self.marked)
                card = area.translate((0, -raised))
                art.draw_card(canvas, card, kind, foot, HEAVY if raised else ROUND)
            return
        if len(options) < hand_area.height:
            title, hand_area = hand_area.split_horizontal(1)
            canvas.fill(title.shrink((0, 1, 0, 1)), "faint", "─")
            label = " Choose one " if self.topic in ELSEWHERE else " Your hand "
            canvas.write(3, title.y, label, "muted")
        if len(options) <= hand_area.height:
            left = min((hand_area.width - 80) // 2, 8)
            rows = [Region(left, y, 80, 1) for y in hand_area.line_range]
        else:
            rows = [Region(1 + x * 26, y, 25, 1) for x in range(3) for y in hand_area.line_range]
        for place, (kind, row) in enumerate(zip(options, rows, strict=False)):
            self._row(canvas, row, place, kind)

    def _row(self, canvas: Canvas, area: Region, place: int, kind: Kind) -> None:
        chosen = kind is self.chosen
        mark = "×" if kind in self.marked else "►" if chosen else " "
        name = f"bold {art.ink(kind)}" + " reverse" * chosen + " strike" * (kind in self.marked)
        runs = [
            (mark, "bold accent"),
            (_key(place), "bold"),
            (" ", ""),
            (f" {kind.printed:<17}", name),
        ]
        x = canvas.write(area.x + 1, area.y, runs)
        if area.right - x > 20:
            canvas.write(x + 1, area.y, kind.text, "text" if chosen else "muted")
        canvas.clickable(area, option_key(place))

    def _open_hands(self, canvas: Canvas, areas: _Areas) -> None:
        game, faces = self.game, self.table.view.faces
        for seat, panel in areas.panels.items():
            area = Region(panel.x, areas.hand_area.y, panel.width, areas.hand_area.height)
            known = sorted(game.hand(seat, faces))
            rows = [(kind.printed, art.ink(kind)) for kind in known]
            rows += [("▆" * 10, "magic")] * (len(game.hands[seat]) - len(known))
            for row, (text, ink) in enumerate(rows):
                canvas.centre(area, row, text, ink)


def _stamp(canvas: Canvas, card: Region, words: str, ink: str, *, wide: bool) -> None:
    band = Region(card.x - 1, card.y + 2, card.width + 2, 3 if wide else 1)
    canvas.fill(band, f"reverse {ink}")
    canvas.centre(band, band.height // 2, words, f"bold reverse {ink}")


def _throws(canvas: Canvas, centre: Region, throws: Sequence[int]) -> None:
    row = centre.grow((0, 10, 0, 10)).translate((0, 5))
    for throw, place in zip(throws, spread(row, len(throws), Size(9, 5)), strict=True):
        draw_sprite(canvas, place, art.THROWS[throw], "text")
        canvas.centre(place, 4, moves.THROWS[throw], "muted")
        canvas.clickable(place, moves.THROWS[throw][0])
    if len(set(throws)) == 1:
        canvas.centre(centre, 2, "A tie. Again!", "bold accent")


def _key(place: int) -> str:
    return option_key(place) if place < 9 else " "
