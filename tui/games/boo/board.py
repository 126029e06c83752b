"""The board of Monster Boo: how it is drawn, and how a Boo is acted out."""

from dataclasses import replace

from textual.geometry import Region, Size

from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import Side
from netcore.games.boo.events import Flipped, Gave, Played, TookPile, Verdict
from netcore.games.events import Ended
from tui.drawing import confetti
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas, Run, width, wrap
from tui.drawing.cards import draw_back, draw_flight, draw_sprite, spread
from tui.games.board import Board, bold
from tui.games.boo import art, players
from tui.games.boo.areas import MESSAGE_ROWS, Areas, narrow, narrow_rows, wide
from tui.present.board import ZoneShown
from tui.present.data import Tone

FLIGHT = 0.3  # seconds
# A Boo, in seconds from the verdict: the shout, the card turning, the pile leaving.
SHOUT_ENDS, TURN_ENDS, PILE_LEAVES, BOO_ENDS = 0.55, 0.85, 1.3, 1.7
SHOUT, LARGE_SHOUT = Size(39, 7), Size(68, 11)
_BUTTON_INKS = {"boo": "bad", "pass": "muted"}


class BooBoard(Board[MonsterBoo]):
    """Draws the players above the three piles, and the hand below them."""

    def side(self, size: Size) -> Region:
        return wide(size, self.game.seats, self.seat).side

    def draw(self, canvas: Canvas) -> None:
        self._draw_in(canvas, wide(canvas.region.size, self.game.seats, self.seat))

    def draw_narrow(self, canvas: Canvas, area: Region) -> int:
        self._draw_in(canvas, areas := narrow(area, self.game.seats, self.seat))
        return max(areas.top - area.y, 0)

    def narrow_rows(self) -> int:
        return narrow_rows(self.game.seats, self.seat)

    def in_suspense(self) -> bool:
        return self.age(Verdict, TURN_ENDS)[0] is not None

    def _draw_in(self, canvas: Canvas, areas: Areas) -> None:
        for seat, panel in areas.panels.items():
            players.draw_player(self, canvas, seat, panel)
        if self.game.dealing:
            self._deal(canvas, areas)
            return
        verdict, age = self.animation(canvas, Verdict, BOO_ENDS)
        self._rule(canvas, areas)
        for index, (zone, area) in enumerate(zip(self.safe.zones, areas.piles, strict=False)):
            canvas.clickable(area.grow((0, areas.stack, 0, 0)), zone.action)
            turning = verdict or self.game.verdict
            is_bare = verdict or self.game.piles[index].monster is None
            if turning and turning.play.pile == index and is_bare and self.shown.turned:
                turned = (age - SHOUT_ENDS) / (TURN_ENDS - SHOUT_ENDS)
                art.draw_turning(canvas, area, self.shown.turned, turned)
            elif zone.cards:
                self._pile(canvas, areas, index, zone)
        hand = self.safe.zone("hand")
        risen = areas.rise if hand and any(card.chosen for card in hand.cards) else 0
        if not self.in_suspense():
            self._message(canvas, areas.message.shrink((0, 0, risen, 0)))
        if hand:
            self._hand(canvas, areas, hand)
        elif self.safe.zones:
            players.draw_hands(self, canvas, areas.near.shrink((0, 0, 0, bool(areas.speech))))
        self._flights(canvas, areas)
        if verdict and age < SHOUT_ENDS:
            self._shout(canvas, areas.middle)
        self._celebrate(canvas, areas)

    def _deal(self, canvas: Canvas, areas: Areas) -> None:
        for area in areas.piles:
            draw_back(canvas, area.translate((areas.stack // 2, 0)))
        self.draw_progress(canvas, areas.message.translate((0, 1)))
        rest = Region(areas.message.x, areas.near.y, areas.message.width, areas.near.height)
        for line in filter(None, (self.shown.headline, self.shown.news)):
            rest = rest.shrink((canvas.paragraph(rest, line.text, "muted", centred=True), 0, 0, 0))
        if areas.speech:
            players.draw_speech(
                self, canvas, areas.panels, areas.speech, areas.rule.crop_size((0, 1))
            )

    def _rule(self, canvas: Canvas, areas: Areas) -> None:
        game, rule = self.game, areas.rule
        side = game.side if self.in_suspense() else game.side_after_boo
        ink = "accent" if side is Side.SHAPE else "teal"
        just_flipped, _ = self.animation(canvas, Flipped, 1.0)
        canvas.fill(rule, *((ink, "═") if just_flipped else ("faint", "─")))
        runs = [(" ", ""), (f" {self.safe.banner} ", f"bold reverse {ink}"), (" ", "")]
        (middle,) = spread(rule, 1, Size(width(runs), 1))
        place: Region | None = middle
        if areas.speech:
            place = players.draw_speech(self, canvas, areas.panels, areas.speech, middle)
        elif self.seat is not None and (figures := self.seats[self.seat].figures):
            own = f" {figures[0].text} "
            if width(own) + width(runs) > rule.width:
                own = f" {self.seats[self.seat].standing} "
            canvas.write(rule.right - width(own), rule.y, own, f"bold {self.ink(self.seat)}")
            place = rule
        if place:
            canvas.write(place.x, rule.y, runs)

    def _pile(self, canvas: Canvas, areas: Areas, index: int, zone: ZoneShown) -> None:
        game, area, (head, *top) = self.game, areas.piles[index], zone.cards
        size = len(game.piles[index].cards)
        is_latest = game.play is not None and game.play.pile == index and not game.verdict
        layers = min(size, areas.stack - 1)
        for layer in range(layers, 0, -1):
            draw_back(canvas, area.translate((layer + 1, 0)), "accent" if is_latest else "magic")
        if layers:
            canvas.write(area.right, area.bottom - 1, f"{size:^{layers}}", "bold")
        foot: list[Run] = [(f" {zone.letter} ", "")] if zone.letter else []
        is_true = head.tag is not None and head.tag.tone is Tone.GOOD
        if head.tag:
            gap = " " * (width(foot) + width(head.tag.text) + 3 <= area.width)
            foot.append((head.tag.text + gap, "bold good" if is_true else "muted"))
        if top and top[0].stamp and not self.position.players:  # a replay shows the card just laid
            art.draw_card(canvas, area, replace(head, traits=()))
            art.draw_stamped(canvas, area.translate((areas.stack, 0)), top[0])
        else:
            art.draw_card(canvas, area, head, foot, HEAVY if is_true else ROUND)

    def _message(self, canvas: Canvas, area: Region) -> None:
        """Draw the headline whole, the buttons below it, and if there is room the news above."""
        shown, outcome, (text, ink) = self.shown, self.game.outcome, self.headline
        rows = [(row, ink) for row in wrap(text, area.width)] or [("", "")]
        if outcome and outcome.winner is not None and not self.objection:
            rows = [(f"  {text}  ", f"bold reverse {self.ink(outcome.winner)}")]
        if self.game.phase is Phase.SECOND_DECK:
            canvas.paragraph(area, text, ink, centred=True)
            self.draw_progress(canvas, area.translate((0, min(len(rows), area.height - 2))))
            return
        has_foot = bool(shown.cue) or bool(self.buttons())
        news, news_ink = bold(shown.news) if shown.news else ("", "")
        above = [(row, news_ink) for row in wrap(news, area.width)] or [("", "")]
        room = area.height - has_foot if news else MESSAGE_ROWS - 1
        if len(above) + len(rows) <= room:
            rows[:0] = above
        for row, run in enumerate(rows):
            canvas.centre(area, row, [run])
        foot = area.translate((0, max(len(rows), MESSAGE_ROWS - 1))).crop_size((area.width, 1))
        if shown.cue:
            canvas.centre(foot, 0, f"► {shown.cue} ", "bold reverse accent")
        self.draw_buttons(canvas, foot, _BUTTON_INKS, reach=1)

    def _hand(self, canvas: Canvas, areas: Areas, hand: ZoneShown) -> None:
        cards = {card.place: card for card in hand.cards}
        for place, area in enumerate(areas.places):
            if not (card := cards.get(place)):
                canvas.box(area, "faint")
                continue
            raised = area.translate((0, -areas.rise * card.chosen))
            canvas.clickable(raised.union(area).grow((0, 0, 1, 0)), card.action)
            key = f" {self.key(card.action)} " if card.action else ""
            foot = [(key, "bold reverse accent" if card.chosen else "")]
            art.draw_card(canvas, raised, card, foot, HEAVY if card.chosen else ROUND)
            if card.tag:
                text, ink = bold(card.tag)
                canvas.centre(
                    raised, raised.height, text if width(text) <= area.width else "✓", ink
                )
        if areas.own and hand.seat is not None:
            players.draw_own_player(self, canvas, hand.seat, areas.own)

    def _flights(self, canvas: Canvas, areas: Areas) -> None:
        play, age = self.animation(canvas, Played, FLIGHT)
        if play:
            draw_flight(canvas, areas.of(play.seat), areas.piles[play.pile], age / FLIGHT)
        gift, age = self.animation(canvas, Gave, FLIGHT)
        if gift and not self.in_suspense():
            draw_flight(canvas, areas.of(gift.seat), areas.of(gift.to), age / FLIGHT)
        pile, age = self.animation(canvas, TookPile, BOO_ENDS)
        if pile:
            for card in range(min(len(pile.cards), 3)):
                progress = (age - PILE_LEAVES - card * 0.05) / FLIGHT
                draw_flight(canvas, areas.piles[pile.pile], areas.of(pile.seat), progress)

    def _celebrate(self, canvas: Canvas, areas: Areas) -> None:
        outcome = self.game.outcome
        if outcome and outcome.winner is not None and not self.in_suspense():
            _, age = self.animation(canvas, Ended, confetti.SECONDS)
            confetti.draw_confetti(canvas, areas.middle.union(areas.message), age)

    def _shout(self, canvas: Canvas, area: Region) -> None:
        large = area.height >= LARGE_SHOUT.height
        (bubble,) = spread(area, 1, LARGE_SHOUT if large else SHOUT)
        canvas.box(bubble, "bad", DOUBLE)
        draw_sprite(canvas, bubble.translate((0, 2)), art.SHOUT, "bad", large)
        if self.shown.before:
            canvas.centre(area, 0, f" {self.shown.before.headline.text} ", "bold")
