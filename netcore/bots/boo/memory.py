"""What one seat can work out from a game of Monster Boo so far: habits, and where cards went."""

from collections import Counter
from collections.abc import Iterable
from math import prod

from netcore.games.base import View
from netcore.games.boo import MonsterBoo, events
from netcore.games.boo.cards import DECK, FAIRY
from netcore.games.boo.state import HAND_SIZE, PILES
from netcore.games.needs import Cards, Face, Seat

# What a stranger is taken to do, and how many observations that guess is worth.
USUAL_LYING, LYING_WEIGHT = 0.2, 6
USUAL_SHOUTING, SHOUTING_WEIGHT = 0.08, 8
NEARLY_OUT = 2  # with this many cards left or fewer, a play draws more shouts
CAUTION = 0.6  # the share of lies that go on the smallest pile, where they risk least
STALENESS = 0.8  # with none to draw, true cards run out: each play multiplies their odds by this


class RateEstimate:
    """How often something happens: a first guess, which each observation corrects."""

    def __init__(self, guess: float, weight: float) -> None:
        self.times, self.chances = guess * weight, weight

    def observe(self, happened: bool) -> None:
        self.times += happened
        self.chances += 1

    @property
    def rate(self) -> float:
        return self.times / self.chances


def unplaced(view: View[MonsterBoo]) -> Counter[Face]:
    """Count the faces whose place this seat does not know, in all the decks that were used.

    An unseen card that is set aside stays among them, since any of those faces may be in a hand.
    """
    placed = Counter(view.faces[card] for card in view.game.cards() if card in view.faces)
    return Counter(DECK * view.game.decks) - placed


class Memory:
    """How often each seat lies and shouts, and which known cards it may still hold.

    It is read afresh from the history for each move. So it has hindsight: a card that is picked up
    and drawn much later tells whether its play was a lie.
    """

    def __init__(self, view: View[MonsterBoo]) -> None:
        self._view = view
        seats = range(view.game.seats)
        self._lying = [RateEstimate(USUAL_LYING, LYING_WEIGHT) for _ in seats]
        self._shouting = {
            (seat, late): RateEstimate(USUAL_SHOUTING, SHOUTING_WEIGHT)
            for seat in seats
            for late in (False, True)
        }
        # A known card that goes into a hand is no longer followed, and may leave with any play.
        self._held: list[dict[Face, float]] = [{} for _ in seats]
        play = None
        for event in view.history:
            match event:
                case events.Played():
                    play = event
                case events.Drew(seat, cards):
                    self._entered(seat, cards)
                case events.Unchallenged() if play:
                    self._settled(play, ())
                case events.Shouted(_, _, shouters) if play:
                    self._settled(play, shouters)
                case events.Gave(seat, _, card):
                    self._left(seat, view.faces.get(card), None)
                case events.Headed(seat, _, face):
                    self._left(seat, face, None)
                case events.OnlyFairies(seat):
                    self._held[seat] = {FAIRY: 1.0}
                case events.Deal():
                    self._held = [{} for _ in seats]

    def chance_of_shout(self, left: int) -> float:
        """Return the chance that anyone challenges a play of ours that leaves us `left` cards."""
        others = self._view.game.clockwise(self._view.player)
        return 1 - prod(1 - self.shouting(seat, left) for seat in others) if left else 1.0

    def lying(self, seat: Seat) -> float:
        """Return how often a seat lies."""
        return self._lying[seat].rate

    def shouting(self, seat: Seat, left: int) -> float:
        """Return how often a seat challenges a play that leaves `left` cards, if that is not 0."""
        return self._shouting[seat, left <= NEARLY_OUT].rate

    def chance_of_lie(self, play: events.Played) -> float:
        """Apply Bayes' rule to what the player may have held and how they tend to choose."""
        game = self._view.game
        odds = self._odds_of_holding(play.seat, min(HAND_SIZE, play.left + 1))

        def any_of(faces: Iterable[Face]) -> float:
            return 1 - prod(1 - odds[face] for face in faces)

        true_here = any_of(filter(play.is_true, odds))
        first, second = (
            any_of(face for face in odds if face != FAIRY and game.is_true(face, pile))
            for pile in range(PILES)
            if pile != play.pile
        )
        forced = (1 - true_here) * ((1 - first) * (1 - second))
        lying = self._lying[play.seat].rate
        lie = (forced + (1 - forced) * lying) * self._share_of_lies(play.pile)
        chosen = 1 - (first + second) / 2 + first * second / 3  # among the piles that were true
        truth = (1 - lying) * true_here * chosen
        return lie / (lie + truth)

    def _share_of_lies(self, pile: int) -> float:
        """Return the share of lies that would go on this pile, as it lay before its top card."""
        sizes = [len(each.cards) - (at == pile) for at, each in enumerate(self._view.game.piles)]
        safest = (sizes[pile] == min(sizes)) / sizes.count(min(sizes))
        return CAUTION * safest + (1 - CAUTION) / PILES

    def _odds_of_holding(self, seat: Seat, size: int) -> dict[Face, float]:
        """Return, for each face, the chance that it was among the `size` cards in the hand."""
        game = self._view.game
        pool = unplaced(self._view)
        free = {
            face: max(0.0, copies - sum(held.get(face, 0.0) for held in self._held))
            for face, copies in pool.items()
        }
        held = {face: odd for face, odd in self._held[seat].items() if face in pool}
        unknown_share = max(0.0, size - sum(held.values())) / max(1.0, sum(free.values()))
        stale = STALENESS ** (HAND_SIZE - size + 1)
        odds = {}
        for face, copies in free.items():
            drawn = unknown_share * copies * (stale if game.true_piles(face) else 1)
            odds[face] = min(1.0, held.get(face, 0.0) + drawn)
        return odds

    def _entered(self, seat: Seat, cards: Cards) -> None:
        """Note the known cards that have gone into another seat's hand."""
        if seat != self._view.seat:
            faces = self._view.faces
            self._held[seat].update((faces[card], 1.0) for card in cards if card in faces)

    def _settled(self, play: events.Played, shouters: tuple[Seat, ...]) -> None:
        """Learn from a play whose Boo window has closed."""
        face = self._view.faces.get(play.card)
        self._left(play.seat, face, play)
        if not play.left:
            return  # a last card leaves nobody a choice
        if face is not None:
            self._lying[play.seat].observe(not play.is_true(face))
        for seat in self._view.game.clockwise(play.seat):
            self._shouting[seat, play.left <= NEARLY_OUT].observe(seat in shouters)

    def _left(self, seat: Seat, face: Face | None, play: events.Played | None) -> None:
        """Note that a card has left a hand. If its face is unknown, any known one may have gone."""
        held = self._held[seat]
        if face is not None:
            held.pop(face, None)
            return
        lying = self._lying[seat].rate
        for kept in held:
            if play is None:
                held[kept] *= 1 - 1 / HAND_SIZE
            elif kept != FAIRY:  # people hold on to those
                as_a_lie = lying / min(HAND_SIZE, play.left + 1)
                held[kept] *= lying if play.is_true(kept) else 1 - as_a_lie
