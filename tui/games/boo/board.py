"""The board of Monster Boo: where everything goes, and how it is drawn."""

from collections.abc import Iterator

from textual.geometry import Region, Size

from netcore.games.boo import Phase, moves
from netcore.games.boo.cards import FAIRY, NAMES, Side
from netcore.games.boo.events import Flipped, Gave, Played, TookPile, Verdict
from netcore.games.events import Ended
from netcore.games.needs import Seat
from netcore.games.wording import does
from tui.drawing import confetti
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas, KeyHint, Run, width
from tui.drawing.cards import draw_back, draw_flight, draw_sprite, spread
from tui.drawing.notes import Note
from tui.games.board import URGENT_KEY
from tui.games.boo import art
from tui.games.boo.art import LARGE, SMALL
from tui.games.boo.controls import CARD_KEYS, PASS, PILE_KEYS, SHOUT, BooControls
from tui.games.boo.counting import count_note
from tui.games.boo.players import draw_own_player, draw_player, draw_speech
from tui.games.boo.reactions import BooReactions
from tui.games.boo.story_style import BooStoryStyle
from tui.games.boo.table_layout import card_art, layout

FLIGHT = 0.3  # seconds
# A Boo, in seconds from the verdict: the shout, the card turning, the pile leaving.
SHOUT_ENDS, TURN_ENDS, PILE_LEAVES, BOO_ENDS = 0.55, 0.85, 1.3, 1.7
STACK = 5  # columns beside a Monster for the cards on it
PANEL, TALL_PANEL = Size(16, 2), Size(22, 4)
MAX_PANEL_WIDTH = 28
_CHOOSING = {Phase.PLAY: "a card", Phase.GIFT: "a card to give", Phase.HEAD: "a new Monster"}


def _stamp(true: bool, otherwise: str) -> list[Run]:
    return [(" TRUE! ", "bold reverse good") if true else (f" {otherwise}! ", "bold reverse bad")]


class _Areas:
    """Where each part of the board goes on a canvas, for the player in `seat`."""

    def __init__(self, canvas: Canvas, seats: int, seat: Seat | None) -> None:
        columns, rows = max(canvas.region.width, 80), max(canvas.region.height, 22)
        play_width = columns - min(max(columns // 4, 24), 44)
        if rows >= 31 and columns - 24 >= 5 * LARGE.width:  # prefer large cards to a wide story
            play_width = max(play_width, 5 * LARGE.width)
        pile_size = LARGE if rows >= 26 and play_width >= 3 * (LARGE.width + STACK) else SMALL
        hand_size = LARGE if rows >= 31 and play_width >= 5 * LARGE.width else SMALL
        spare = rows - 8 - pile_size.height - hand_size.height

        first = 0 if seat is None else seat + 1
        around = (n % seats for n in range(first, first + seats))
        others = [other for other in around if other != seat]
        tall = spare >= 2 and len(others) * TALL_PANEL.width <= play_width
        panel = TALL_PANEL if tall else PANEL
        crowded = len(others) * panel.width > play_width
        spare -= panel.height - PANEL.height
        gap = min(spare // 4, 2)
        top = (spare - 4 * gap) // 2

        self.seats = Region(0, top + gap, columns if crowded else play_width, panel.height)
        self.rule = Region(1, self.seats.bottom + gap, play_width - 2, 1)
        self.middle = Region(0, self.rule.bottom + gap, play_width, pile_size.height)
        wide = Size(pile_size.width + STACK, pile_size.height)
        slots = spread(self.middle, 3, wide, 8)
        self.piles = [Region.from_offset(slot.offset, pile_size) for slot in slots]
        self.message = Region(0, self.middle.bottom + gap, play_width, 3)
        self.near = Region(0, self.message.bottom + 1, play_width, hand_size.height)
        self.places = spread(self.near, len(CARD_KEYS), hand_size, 2)
        story_top = self.seats.bottom + 1 if crowded else 0
        self.side = Region(play_width, story_top, columns - play_width, rows - story_top)

        cells = min(self.seats.width // len(others), MAX_PANEL_WIDTH if tall else 18)
        size = Size(cells, panel.height)
        self.panels = dict(zip(others, spread(self.seats, len(others), size), strict=True))

    def of(self, seat: Seat) -> Region:
        """Return the place that a seat's cards fly from and to."""
        return self.panels.get(seat, self.near)


class BooBoard(BooControls):
    """The board that the catalog registers for Monster Boo. It adds drawing to the controls."""

    story_style = BooStoryStyle()
    reactions = BooReactions()
    layout = staticmethod(layout)
    card_art = staticmethod(card_art)

    def notes(self) -> Iterator[Note]:
        if self.counting and not self.game.dealing:
            yield count_note(self)

    def draw(self, canvas: Canvas) -> Region:
        areas = _Areas(canvas, self.game.seats, self.seat)
        verdict, age = self.animation(canvas, Verdict, BOO_ENDS)
        self.in_suspense = age < TURN_ENDS
        for seat, panel in areas.panels.items():
            draw_player(self, canvas, seat, panel)
        if self.game.dealing:
            self._deal(canvas, areas)
            return areas.side
        self._rule(canvas, areas)
        for index, area in enumerate(areas.piles):
            canvas.clickable(area.grow((0, STACK, 0, 0)), PILE_KEYS[index])
            is_bare = self.game.piles[index].monster is None
            turned = verdict or (self.game.verdict if is_bare else None)
            if turned and turned.play.pile == index:
                _turned_card(canvas, area, turned, age)
            else:
                self._pile(canvas, area, index)
        if not self.in_suspense:
            self._message(canvas, areas.message)
        if self.seat is None:
            story = self._open_hands(canvas, areas)
        else:
            story = self._hand(canvas, areas, self.seat)
        self._flights(canvas, areas)
        if verdict and age < SHOUT_ENDS:
            self._shout(canvas, areas.middle, verdict.shouter)
        self._celebrate(canvas, areas)
        return story

    def _speech(self, canvas: Canvas, areas: _Areas, cells: int = 0) -> Region:
        """Draw the speech bubbles, and return a clear place `cells` wide for the rule's words."""
        row = Region(0, areas.seats.bottom, areas.seats.width, 1)
        (middle,) = spread(areas.rule, 1, Size(cells, 1))
        return draw_speech(self, canvas, areas.panels, row, middle)

    def _deal(self, canvas: Canvas, areas: _Areas) -> None:
        for area in areas.piles:
            draw_back(canvas, area.translate((STACK // 2, 0)))
        self.draw_progress(canvas, areas.message.translate((0, 1)))
        note = "Everyone shuffles in turn, so nobody knows the order."
        canvas.centre(areas.near, 1, note, "muted")
        if self.game.short:
            note = f"A short game: {self.game.cards_each} cards each. The rest are set aside."
            canvas.centre(areas.near, 2, note, "muted")
        self._speech(canvas, areas)

    def _rule(self, canvas: Canvas, areas: _Areas) -> None:
        side = self.game.side
        ink = "accent" if side is Side.SHAPE else "teal"
        just_flipped, _ = self.animation(canvas, Flipped, 1.0)
        canvas.fill(areas.rule, *((ink, "═") if just_flipped else ("faint", "─")))
        runs = [(" Match the ", "text"), (f" {side.upper()} ", f"bold reverse {ink}"), (" ", "")]
        canvas.write(*self._speech(canvas, areas, width(runs)).offset, runs)

    def _pile(self, canvas: Canvas, area: Region, index: int) -> None:
        game, pile, key = self.game, self.game.piles[index], PILE_KEYS[index]
        if pile.monster is None:
            return
        latest = game.play is not None and game.play.pile == index and not game.verdict
        layers = min(len(pile.cards), STACK - 1)
        for layer in range(layers, 0, -1):
            ink = "accent" if latest else "magic"
            draw_back(canvas, area.translate((layer + 1, 0)), ink)
        if layers:
            canvas.write(area.right, area.bottom - 1, f"{len(pile.cards):^{layers}}", "bold")
        face, foot, lines = self.hand.face, [(f" {key.upper()} ", "")], ROUND
        if face is not None and self.topic == moves.PLAY:
            true = game.is_true(face, index)
            foot.append(("true ", "bold good") if true else ("bluff ", "muted"))
            lines = HEAVY if true else ROUND
        art.draw_card(canvas, area, pile.monster, game.side, foot, lines)
        faces = self.table.view.faces
        if latest and game.play and not self.table.players and game.play.card in faces:
            face, top = faces[game.play.card], area.translate((STACK, 0))
            art.draw_card(canvas, top, face, game.side, _stamp(game.play.is_true(face), "BLUFF"))

    def _message(self, canvas: Canvas, message: Region) -> None:
        game = self.game
        if game.phase is Phase.SECOND_DECK:
            canvas.centre(message, 0, "Hands stay. A second deck replaces what was lost.", "muted")
            self.draw_progress(canvas, message.translate((0, 1)))
            return
        verdict = game.verdict or self.latest(Verdict, Played)  # it stays until a card is laid
        if isinstance(verdict, Verdict):
            canvas.centre(message, 0, *self._verdict(verdict))
        headline = self.objection or self._headline()
        ink = "bold bad" if self.objection else "bold" if self.topic or game.outcome else "text"
        if game.outcome and game.outcome.winner is not None:
            headline = f"  {headline}  "
            ink = f"bold reverse {self.ink(game.outcome.winner)}"
        if width(headline) > message.width and not game.verdict:
            canvas.paragraph(message.crop_size((message.width, 2)), headline, ink, centred=True)
        else:
            canvas.centre(message, 1, headline, ink)
        y = message.y + 2
        match self.topic:
            case moves.PLAY:
                canvas.centre(message, 2, "► Your turn ", "bold reverse accent")
            case moves.BOO:
                shout = (URGENT_KEY if self.typing else SHOUT)._replace(does="BOO!")
                x = canvas.button(message.x + (message.width - 46) // 2, y, shout, "bad")
                if not self.typing:
                    x = canvas.button(x + 2, y, PASS, "muted")
                if (left := self.time_left) is not None:
                    canvas.bar(x + 3, y, 16, left, "accent")
            case moves.GIFT | moves.HEAD if self.hand.face is not None or self.only_fairies():
                giving = "set it aside" if game.turn in game.out else "give it"
                label = giving if self.topic == moves.GIFT else "lay it face up"
                label = "show your Fairies" if self.only_fairies() else label
                x = message.x + (message.width - len(label) - 9) // 2
                canvas.button(x, y, KeyHint("Enter", label, "enter"))

    def _verdict(self, verdict: Verdict) -> Run:
        outcome = does(self.voice, verdict.wrong, "take") + " the pile."
        if verdict.wrong in self.game.out:
            outcome = "The pile is set aside."
        card = "Unseen" if verdict.face is None else NAMES[verdict.face]
        said = "true" if verdict.honest else "a lie"
        seat = self.seat
        ink = "good" if seat == verdict.right else "bad" if seat == verdict.wrong else "accent"
        return f"{card}: {said}! {outcome}", f"bold {ink}"

    def _headline(self) -> str:
        game, voice = self.game, self.voice
        if game.outcome:
            winner = game.outcome.winner
            return "The game is drawn." if winner is None else f"{does(voice, winner, 'win')}!"
        if self.topic == moves.PLAY:
            if self.hand.face is None:
                return "Choose a card, 1-5, then a pile."
            return f"Lay the {NAMES[self.hand.face]} on a pile: A, S or D."
        if self.topic == moves.HEAD and self.only_fairies():
            return "You hold only Fairies, so the old Monster comes back."
        if self.topic:
            return game.question(voice)
        if game.phase in (Phase.DRAW, Phase.WINDOW) and game.play:
            return game.play.tell(voice)
        if game.phase is Phase.VERDICT and game.shouter is not None:
            return f"{does(voice, game.shouter, 'shout')} BOO!"
        seat = game.verdict.right if game.verdict else game.turn
        if game.phase in _CHOOSING and not self.is_yours(seat):
            return f"{does(voice, seat, 'are')} choosing {_CHOOSING[game.phase]}."
        return ""

    def _hand(self, canvas: Canvas, areas: _Areas, seat: Seat) -> Region:
        """Draw the player's hand and face, and return the area that is left for the story."""
        game = self.game
        for place, (face, area) in enumerate(zip(self.hand.places, areas.places, strict=True)):
            if face is None:
                if place < len(game.hands[seat]) and not self.hand.filled:
                    draw_back(canvas, area)
                else:
                    canvas.box(area, "faint")
                continue
            chosen = place == self.hand.chosen
            canvas.clickable(area.grow((1, 0, 1, 0)), CARD_KEYS[place])
            card = area.translate((0, -1)) if chosen else area
            side = self.shown.game.side_after_boo
            art.draw_card(canvas, card, face, side, f" {place + 1} ", HEAVY if chosen else ROUND)
            piles = [PILE_KEYS[pile].upper() for pile in game.true_piles(face)]
            if piles and not game.verdict:  # the piles and the side are about to change
                tag = "always" if face == FAIRY else " ".join(piles)
                canvas.centre(card, card.height, f"✓ {tag}", "bold good")
        panel = Region(areas.side.x + 1, areas.near.bottom - 2, areas.side.width - 1, 3)
        draw_own_player(self, canvas, seat, panel)
        return areas.side.crop_size((areas.side.width, panel.y - areas.side.y))

    def _open_hands(self, canvas: Canvas, areas: _Areas) -> Region:
        """Draw every hand as far as it is known, and return the area that is left for the story."""
        game, faces = self.game, self.table.view.faces
        right = 0
        for y, seat in enumerate(game.remaining, areas.near.y):
            runs: list[Run] = [
                (f"{NAMES[faces[card]]:<12}", art.ink(faces[card]))
                if card in faces
                else ("▆▆ ", "magic")
                for card in sorted(game.hands[seat], key=lambda card: faces.get(card, 0))
            ]
            name = ("► " if seat == self.active_seat else "  ") + self.title(seat, 15)
            canvas.write(1, y, name, f"bold {self.ink(seat)}")
            right = max(right, canvas.write(19, y, runs))
        rows = areas.near.y - areas.side.y - 1 if right > areas.side.x else areas.side.height
        return areas.side.crop_size((areas.side.width, rows))

    def _flights(self, canvas: Canvas, areas: _Areas) -> None:
        play, age = self.animation(canvas, Played, FLIGHT)
        if play:
            draw_flight(canvas, areas.of(play.seat), areas.piles[play.pile], age / FLIGHT)
        gift, age = self.animation(canvas, Gave, FLIGHT)
        if gift:
            draw_flight(canvas, areas.of(gift.seat), areas.of(gift.to), age / FLIGHT)
        pile, age = self.animation(canvas, TookPile, BOO_ENDS)
        if pile:
            for card in range(min(len(pile.cards), 3)):
                progress = (age - PILE_LEAVES - card * 0.05) / FLIGHT
                draw_flight(canvas, areas.piles[pile.pile], areas.of(pile.seat), progress)

    def _celebrate(self, canvas: Canvas, areas: _Areas) -> None:
        outcome = self.shown.game.outcome
        if outcome and outcome.winner is not None:
            _, age = self.animation(canvas, Ended, confetti.SECONDS)
            area = Region(0, areas.middle.y, areas.middle.width, areas.near.y - areas.middle.y)
            confetti.draw_confetti(canvas, area, age)

    def _shout(self, canvas: Canvas, area: Region, seat: Seat) -> None:
        large = area.height >= LARGE.height
        (bubble,) = spread(area, 1, Size(68 if large else 39, area.height))
        canvas.box(bubble, "bad", DOUBLE)
        draw_sprite(canvas, bubble.translate((0, 2)), art.SHOUT, "bad", large)
        canvas.centre(bubble, 0, f" {does(self.voice, seat, 'shout')} ", "bold")


def _turned_card(canvas: Canvas, area: Region, verdict: Verdict, age: float) -> None:
    """Draw the card that was challenged, `age` seconds into the Boo."""
    if verdict.face is None:
        draw_back(canvas, area, "accent")
        canvas.centre(area, area.height - 1, _stamp(False, "LIE"))
        return
    turned = min(max((age - SHOUT_ENDS) / (TURN_ENDS - SHOUT_ENDS), 0), 1)
    narrowing = round((1 - abs(1 - 2 * turned)) * (area.width - 3) / 2)
    edge_on = area.shrink((0, narrowing, 0, narrowing))
    if turned < 0.5:
        draw_back(canvas, edge_on, "accent")
        return
    art.draw_card(canvas, edge_on, verdict.face, verdict.play.side, lines=DOUBLE)
    if turned == 1:
        canvas.centre(area, area.height - 1, _stamp(verdict.honest, "LIE"))
