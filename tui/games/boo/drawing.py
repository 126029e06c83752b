"""One frame of the Monster Boo board."""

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
from tui.drawing.faces import ink_of
from tui.games.board import URGENT_KEY
from tui.games.boo import art
from tui.games.boo.art import LARGE, SMALL
from tui.games.boo.controls import CARD_KEYS, PASS, PILE_KEYS, SHOUT, BooControls
from tui.games.boo.players import draw_own_player, draw_player, draw_speech

FLIGHT = 0.3  # seconds
# A Boo, in seconds from the verdict: the shout, the card turning, the pile leaving.
SHOUT_ENDS, TURN_ENDS, PILE_LEAVES, BOO_ENDS = 0.55, 0.85, 1.3, 1.7
STACK = 5  # columns beside a Monster for the cards on it
PANEL, TALL_PANEL = Size(16, 2), Size(22, 4)
MAX_PANEL_WIDTH = 28


def _stamp(true: bool, otherwise: str) -> list[Run]:
    return [(" TRUE! ", "bold reverse good") if true else (f" {otherwise}! ", "bold reverse bad")]


class Drawing:
    """Divides a canvas into the board's areas, and draws one frame in them."""

    def __init__(self, board: BooControls, canvas: Canvas) -> None:
        self.board, self.canvas, self.game = board, canvas, board.game
        columns, rows = max(canvas.region.width, 80), max(canvas.region.height, 22)
        play_width = columns - min(max(columns // 4, 24), 44)
        if rows >= 31 and columns - 24 >= 5 * LARGE.width:  # prefer large cards to a wide story
            play_width = max(play_width, 5 * LARGE.width)
        pile_size = LARGE if rows >= 26 and play_width >= 3 * (LARGE.width + STACK) else SMALL
        hand_size = LARGE if rows >= 31 and play_width >= 5 * LARGE.width else SMALL
        spare = rows - 8 - pile_size.height - hand_size.height

        seat = board.seat
        first = 0 if seat is None else seat + 1
        around = (n % self.game.seats for n in range(first, first + self.game.seats))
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
        self.boo = board.animation(canvas, Verdict, BOO_ENDS)
        board.in_suspense = self.boo is not None and self.boo[1] < TURN_ENDS
        self.shown = board.shown.game

    def draw(self) -> Region:
        for seat, panel in self.panels.items():
            draw_player(self.board, self.canvas, seat, panel)
        if self.game.dealing:
            self._deal()
            self._speech()
            return self.side
        self._rule()
        for index, area in enumerate(self.piles):
            self._pile(index, area)
        self._message()
        if self.board.seat is not None:
            self._hand(self.board.seat)
            story_rows = self.side.height
        else:
            story_rows = self._open_hands()
        self._motion()
        self._celebrate()
        return self.side.crop_size((self.side.width, story_rows))

    def _speech(self, cells: int = 0) -> Region:
        """Draw the speech bubbles, and return a clear place `cells` wide for the rule's words."""
        row = Region(0, self.seats.bottom, self.seats.width, 1)
        (middle,) = spread(self.rule, 1, Size(cells, 1))
        return draw_speech(self.board, self.canvas, self.panels, row, middle)

    def _deal(self) -> None:
        for area in self.piles:
            draw_back(self.canvas, area.translate((STACK // 2, 0)))
        self.board.draw_progress(self.canvas, self.message.translate((0, 1)))
        note = "Everyone shuffles in turn, so nobody knows the order."
        self.canvas.centre(self.near, 1, note, "muted")
        if self.game.short:
            note = f"A short game: {self.game.cards_each} cards each. The rest are set aside."
            self.canvas.centre(self.near, 2, note, "muted")

    def _rule(self) -> None:
        side = self.game.side
        ink = "accent" if side is Side.SHAPE else "teal"
        just_flipped = self.board.animation(self.canvas, Flipped, 1.0)
        self.canvas.fill(self.rule, *((ink, "═") if just_flipped else ("faint", "─")))
        runs = [(" Match the ", "text"), (f" {side.upper()} ", f"bold reverse {ink}"), (" ", "")]
        self.canvas.write(*self._speech(width(runs)).offset, runs)

    def _pile(self, index: int, area: Region) -> None:
        board, canvas, game = self.board, self.canvas, self.game
        pile, key = game.piles[index], PILE_KEYS[index]
        canvas.clickable(area.grow((0, STACK, 0, 0)), key)
        verdict = self.boo[0] if self.boo else game.verdict if pile.monster is None else None
        if verdict and verdict.play.pile == index:
            self._turned_card(verdict, area)
            return
        if pile.monster is None:
            return
        latest = game.play is not None and game.play.pile == index and not game.verdict
        layers = min(len(pile.cards), STACK - 1)
        for layer in range(layers, 0, -1):
            ink = "accent" if latest else "magic"
            draw_back(canvas, area.translate((layer + 1, 0)), ink)
        if layers:
            canvas.write(area.right, area.bottom - 1, f"{len(pile.cards):^{layers}}", "bold")
        face, foot, lines = board.hand.face, [(f" {key.upper()} ", "")], ROUND
        if face is not None and board.topic == moves.PLAY:
            true = game.is_true(face, index)
            foot.append(("true ", "bold good") if true else ("bluff ", "muted"))
            lines = HEAVY if true else ROUND
        art.draw_card(canvas, area, pile.monster, game.side, foot, lines)
        faces = board.table.view.faces
        if latest and game.play and not board.table.players and game.play.card in faces:
            face, top = faces[game.play.card], area.translate((STACK, 0))
            art.draw_card(canvas, top, face, game.side, _stamp(game.play.is_true(face), "BLUFF"))

    def _turned_card(self, verdict: Verdict, area: Region) -> None:
        age = self.boo[1] if self.boo else BOO_ENDS
        if verdict.face is None:
            draw_back(self.canvas, area, "accent")
            self.canvas.centre(area, area.height - 1, _stamp(False, "LIE"))
            return
        turned = min(max((age - SHOUT_ENDS) / (TURN_ENDS - SHOUT_ENDS), 0), 1)
        narrowing = round((1 - abs(1 - 2 * turned)) * (area.width - 3) / 2)
        edge_on = area.shrink((0, narrowing, 0, narrowing))
        if turned < 0.5:
            draw_back(self.canvas, edge_on, "accent")
            return
        art.draw_card(self.canvas, edge_on, verdict.face, verdict.play.side, lines=DOUBLE)
        if turned == 1:
            self.canvas.centre(area, area.height - 1, _stamp(verdict.honest, "LIE"))

    def _message(self) -> None:
        board, canvas, game, message = self.board, self.canvas, self.game, self.message
        if board.in_suspense:
            return
        if game.phase is Phase.SECOND_DECK:
            canvas.centre(message, 0, "Hands stay. A second deck replaces what was lost.", "muted")
            board.draw_progress(canvas, message.translate((0, 1)))
            return
        if verdict := game.verdict or self._fresh_verdict():
            self._verdict(verdict)
        headline = board.objection or self._headline()
        ink = "bold bad" if board.objection else "bold" if board.topic or game.outcome else "text"
        if game.outcome and game.outcome.winner is not None:
            headline = f"  {headline}  "
            ink = f"bold reverse {ink_of(board.avatars[game.outcome.winner])}"
        if width(headline) > message.width and not game.verdict:
            canvas.paragraph(message.crop_size((message.width, 2)), headline, ink, centred=True)
        else:
            canvas.centre(message, 1, headline, ink)
        y = message.y + 2
        match board.topic:
            case moves.PLAY:
                canvas.centre(message, 2, "► Your turn ", "bold reverse accent")
            case moves.BOO:
                shout = (URGENT_KEY if board.typing else SHOUT)._replace(does="BOO!")
                x = canvas.button(message.x + (message.width - 46) // 2, y, shout, "bad")
                if not board.typing:
                    x = canvas.button(x + 2, y, PASS, "muted")
                if (left := board.time_left) is not None:
                    canvas.bar(x + 3, y, 16, left, "accent")
            case moves.GIFT | moves.HEAD if board.hand.face is not None or board.only_fairies():
                giving = "set it aside" if game.turn in game.out else "give it"
                label = giving if board.topic == moves.GIFT else "lay it face up"
                label = "show your Fairies" if board.only_fairies() else label
                x = message.x + (message.width - len(label) - 9) // 2
                canvas.button(x, y, KeyHint("Enter", label, "enter"))

    def _fresh_verdict(self) -> Verdict | None:
        """Return the last verdict, unless a card has been laid since."""
        for event in reversed(self.board.table.view.history):
            if isinstance(event, Verdict | Played):
                return event if isinstance(event, Verdict) else None
        return None

    def _verdict(self, verdict: Verdict) -> None:
        voice = self.board.voice
        outcome = does(voice, verdict.wrong, "take") + " the pile."
        if verdict.wrong in self.game.out:
            outcome = "The pile is set aside."
        card = "Unseen" if verdict.face is None else NAMES[verdict.face]
        said = "true" if verdict.honest else "a lie"
        seat = self.board.seat
        ink = "good" if seat == verdict.right else "bad" if seat == verdict.wrong else "accent"
        self.canvas.centre(self.message, 0, f"{card}: {said}! {outcome}", f"bold {ink}")

    def _headline(self) -> str:
        board, game, voice = self.board, self.game, self.board.voice
        if game.outcome:
            winner = game.outcome.winner
            return "The game is drawn." if winner is None else f"{does(voice, winner, 'win')}!"
        if board.topic == moves.PLAY:
            if board.hand.face is None:
                return "Choose a card, 1-5, then a pile."
            return f"Lay the {NAMES[board.hand.face]} on a pile: A, S or D."
        if board.topic == moves.HEAD and board.only_fairies():
            return "You hold only Fairies, so the old Monster comes back."
        if board.topic:
            return game.question(voice)
        match game.phase:
            case Phase.DRAW | Phase.WINDOW if game.play:
                return game.play.tell(voice)
            case Phase.VERDICT if game.shouter is not None:
                return f"{does(voice, game.shouter, 'shout')} BOO!"
            case _ if board.is_yours(board.active_seat):
                return ""
            case Phase.GIFT if game.verdict:
                return f"{does(voice, game.verdict.right, 'are')} choosing a card to give."
            case Phase.HEAD if game.verdict:
                return f"{does(voice, game.verdict.right, 'are')} choosing a new Monster."
            case Phase.PLAY:
                return f"{does(voice, game.turn, 'are')} choosing a card."
        return ""

    def _hand(self, seat: Seat) -> None:
        board, canvas, game = self.board, self.canvas, self.game
        known = [face is not None for face in board.hand.places]
        for place, (face, area) in enumerate(zip(board.hand.places, self.places, strict=True)):
            if face is None and place < len(game.hands[seat]) and not any(known):
                draw_back(canvas, area)
                continue
            if face is None:
                canvas.box(area, "faint")
                continue
            chosen = place == board.hand.chosen
            canvas.clickable(area.grow((1, 0, 1, 0)), CARD_KEYS[place])
            card = area.translate((0, -1)) if chosen else area
            side = self.shown.side_after_boo
            art.draw_card(canvas, card, face, side, f" {place + 1} ", HEAVY if chosen else ROUND)
            piles = [PILE_KEYS[pile].upper() for pile in game.true_piles(face)]
            if piles and not game.verdict:  # the piles and the side are about to change
                tag = "always" if face == FAIRY else " ".join(piles)
                canvas.centre(card, card.height, f"✓ {tag}", "bold good")
        panel = Region(self.side.x + 1, self.near.bottom - 2, self.side.width - 1, 3)
        draw_own_player(board, canvas, seat, panel)
        self.side = self.side.crop_size((self.side.width, panel.y - self.side.y))

    def _open_hands(self) -> int:
        """Draw every hand as far as it is known, and return how many rows the story may use."""
        game, faces = self.game, self.board.table.view.faces
        right = 0
        for y, seat in enumerate(game.remaining, self.near.y):
            runs: list[Run] = [
                (f"{NAMES[faces[card]]:<12}", art.ink(faces[card]))
                if card in faces
                else ("▆▆ ", "magic")
                for card in sorted(game.hands[seat], key=lambda card: faces.get(card, 0))
            ]
            name = ("► " if seat == self.board.active_seat else "  ") + self.board.title(seat, 15)
            self.canvas.write(1, y, name, f"bold {ink_of(self.board.avatars[seat])}")
            right = max(right, self.canvas.write(19, y, runs))
        return self.near.y - self.side.y - 1 if right > self.side.x else self.side.height

    def _motion(self) -> None:
        board, canvas = self.board, self.canvas
        if animation := board.animation(canvas, Played, FLIGHT):
            play, age = animation
            draw_flight(canvas, self._place_of(play.seat), self.piles[play.pile], age / FLIGHT)
        if gave := board.animation(canvas, Gave, FLIGHT):
            gift, age = gave
            draw_flight(canvas, self._place_of(gift.seat), self._place_of(gift.to), age / FLIGHT)
        if took := board.animation(canvas, TookPile, BOO_ENDS):
            pile, age = took
            for card in range(min(len(pile.cards), 3)):
                progress = (age - PILE_LEAVES - card * 0.05) / FLIGHT
                draw_flight(canvas, self.piles[pile.pile], self._place_of(pile.seat), progress)
        if self.boo and self.boo[1] < SHOUT_ENDS:
            self._shout(self.boo[0].shouter)

    def _celebrate(self) -> None:
        outcome = self.shown.outcome
        if outcome and outcome.winner is not None:
            animation = self.board.animation(self.canvas, Ended, confetti.SECONDS)
            area = Region(0, self.middle.y, self.middle.width, self.near.y - self.middle.y)
            age = animation[1] if animation else confetti.SECONDS
            confetti.draw_confetti(self.canvas, area, age)

    def _shout(self, seat: Seat) -> None:
        large = self.middle.height >= LARGE.height
        (bubble,) = spread(self.middle, 1, Size(68 if large else 39, self.middle.height))
        self.canvas.box(bubble, "bad", DOUBLE)
        draw_sprite(self.canvas, bubble.translate((0, 2)), art.SHOUT, "bad", large)
        self.canvas.centre(bubble, 0, f" {does(self.board.voice, seat, 'shout')} ", "bold")

    def _place_of(self, seat: Seat) -> Region:
        return self.panels.get(seat, self.near)
