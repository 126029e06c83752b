"""The rules of Monster Boo, in the order of the rulebook."""

from collections.abc import Collection, Mapping, Sequence, Set
from copy import copy
from dataclasses import replace
from types import MappingProxyType
from typing import Self

from netcore.games import needs
from netcore.games.base import Event, Game, Option, Outcome, Unseen
from netcore.games.boo import awards, events, figures
from netcore.games.boo.cards import FAIRY, MONSTERS, NAMES, deck_without
from netcore.games.boo.events import Verdict
from netcore.games.boo.moves import BOO, FAIRIES, GIFT, HEAD, PASS, PLAY
from netcore.games.boo.state import HAND_SIZE, PILES, BooState, Phase, Pile
from netcore.games.boo.unseen import UnseenCards
from netcore.games.events import Ended, Removed, by_default
from netcore.games.needs import Answer, Card, Cards, Choose, Face, Faces, Facing, Offer, Pick, Seat
from netcore.phrases import InEnglish, phrase

TWO_PLAYER_DEAL = 13
SHORT_DEAL = MappingProxyType({2: 7, 3: 7, 4: 7, 5: 6, 6: 6})  # cards each, by players
MAX_PLAYS = 2000
FLIP = Option(
    ("boo", "fairy", "never")
)  # when Shape/Colour flips: after any Boo, on a Fairy, never
LENGTH = Option(("full", "short"), makes_variant=True)  # short is our own variant

_ANY_MONSTER = frozenset(MONSTERS)
_SHOUT_OR_NOT = (Offer(PASS), Offer(BOO))


class MonsterBoo(BooState, Game):
    """The current rules of Monster Boo, as a state machine. `advance` has every transition."""

    key = "boo"
    title = InEnglish.of(phrase("Monster Boo"))
    version = 2
    seat_counts = range(2, 7)
    usual_seats = 4
    options = MappingProxyType({"flip": FLIP, "length": LENGTH})
    races = True
    faces = NAMES
    averaged = ("plays", "boos")

    tally = staticmethod(figures.tally)
    habits = staticmethod(figures.habits)
    awards = staticmethod(awards.award_all)

    def __init__(self, seats: int, options: Mapping[str, str]) -> None:
        super().__init__(seats, self.with_defaults(options)["flip"])
        self.variant = self.variant_of(options)
        self.short = options.get("length") == "short"
        self._monsters: tuple[Face, ...] = ()  # the heads of the piles in the deal in progress
        self._old_head: Card | None = None  # the last taken pile's Monster, which may come back
        self._lost: Set[Card] = frozenset()
        self._interrupted = Phase.PLAY  # the phase to go back to after a second deck
        self._toss()

    def standing(self) -> tuple[int, ...]:
        return tuple(map(self.count, range(self.seats)))

    def unseen(self, seat: Seat | None, faces: Faces, history: Sequence[Event]) -> Unseen:
        return UnseenCards(self, faces, history)

    def copy(self) -> Self:
        twin = copy(self)
        twin.piles, twin.hands, twin.reserves = self.piles[:], self.hands[:], self.reserves[:]
        return twin

    def advance(self, result: needs.DealerResult) -> list[Event]:
        match self.phase, result:
            case Phase.TOSS, needs.Tossed(values):
                return self._choose_monsters(values)
            case Phase.OPEN, needs.Dealt(cards):
                return self._head_piles(cards)
            case Phase.SHUFFLE, needs.Dealt(cards):
                return self._deal(cards)
            case Phase.FIRST_DRAW, needs.Shown():
                return self._draw() + self._start_turn(self.turn)
            case Phase.PLAY, needs.Answered(answers):
                return self._play(answers[self.turn])
            case Phase.DRAW, needs.Shown():
                return self._draw() + self._open_window()
            case Phase.WINDOW, needs.Answered(answers):
                return self._close_window(answers)
            case Phase.VERDICT, needs.Revealed((face,)):
                return self._judge(face)
            case Phase.GIFT, needs.Answered(answers):
                return self._give(*answers.values())
            case Phase.HEAD, needs.Answered(answers):
                return self._head(*answers.values())
            case Phase.REFILL, needs.Shown():
                return self._draw() + self._end_boo()
            case Phase.SECOND_DECK, needs.Dealt(cards) if isinstance(self.need, needs.Open):
                return self._wait(Phase.SECOND_DECK, needs.Shuffle(cards))
            case Phase.SECOND_DECK, needs.Dealt(cards):
                return [self._replace_lost(cards), *self._carry_on(self._interrupted)]
        raise ValueError(f"{type(result).__name__} does not answer {self.phase.name}")

    # Set-up

    @property
    def cards_each(self) -> int | None:
        """How many cards a deal gives each remaining seat, or None if it shares them all out."""
        players = len(self.remaining)
        if self.short:
            return SHORT_DEAL.get(players)
        return TWO_PLAYER_DEAL if players == 2 else None

    def _toss(self) -> list[Event]:
        choices = (len(MONSTERS) - taken for taken in range(PILES))
        return self._wait(Phase.TOSS, needs.Coin((*choices, len(self.remaining))))

    def _choose_monsters(self, values: tuple[int, ...]) -> list[Event]:
        monsters = list(MONSTERS)
        self.turn = self.remaining[values[PILES]]
        return self._open(tuple(monsters.pop(value) for value in values[:PILES]))

    def _open(self, monsters: tuple[Face, ...]) -> list[Event]:
        self._monsters = monsters
        return self._wait(Phase.OPEN, needs.Open((*monsters, *deck_without(monsters))))

    def _head_piles(self, cards: Cards) -> list[Event]:
        self.piles = [Pile(*pair) for pair in zip(self._monsters, cards[:PILES], strict=True)]
        return self._wait(Phase.SHUFFLE, needs.Shuffle(cards[PILES:]))

    def _deal(self, cards: Cards) -> list[Event]:
        deal = self._lay_out(cards)
        self._ask_to_draw(Phase.FIRST_DRAW, self.remaining)
        return [deal]

    def _lay_out(self, cards: Cards) -> events.Deal:
        order = [self.turn, *self.clockwise(self.turn)]
        dealt = len(order) * self.cards_each if self.cards_each else len(cards)
        for place, seat in enumerate(order):
            self.reserves[seat] = cards[place : dealt : len(order)]
        self.aside = cards[dealt:]
        return self._as_dealt(again=False)

    def _as_dealt(self, *, again: bool) -> events.Deal:
        piles, reserves = tuple(pile.cards for pile in self.piles), tuple(self.reserves)
        return events.Deal(self.monsters, piles, reserves, self.aside, self.side, self.turn, again)

    # A turn

    def _start_turn(self, seat: Seat) -> list[Event]:
        self.play = self.shouter = self.verdict = None
        if self.plays >= MAX_PLAYS:
            return self._end(Outcome(None, phrase("a draw after {plays:,} plays", plays=MAX_PLAYS)))
        self.turn = seat
        pick = Pick(self.hands[seat], 1, Facing.SEALED)
        offers = tuple(Offer(PLAY, pile, pick) for pile in range(PILES))
        return self._wait(Phase.PLAY, Choose(PLAY, (seat,), offers))

    def _play(self, answer: Answer) -> list[Event]:
        seat, pile, (card,) = self.turn, self.piles[answer.target], answer.picked
        assert pile.monster is not None
        self.hands[seat] = answer.rest
        self.piles[answer.target] = Pile(pile.monster, pile.head, (*pile.cards, card))
        self.plays += 1
        left = self.count(seat)
        self.play = events.Played(seat, answer.target, card, pile.monster, self.side, left)
        self._ask_to_draw(Phase.DRAW, [seat])
        return [self.play]

    def _ask_to_draw(self, phase: Phase, seats: Sequence[Seat]) -> None:
        draws = ((seat, self.reserves[seat][: HAND_SIZE - len(self.hands[seat])]) for seat in seats)
        self._wait(phase, needs.Show(tuple((seat, cards) for seat, cards in draws if cards)))

    def _draw(self) -> list[Event]:
        """Move the cards just shown into the hands, so that a seat always knows its whole hand."""
        assert isinstance(self.need, needs.Show)
        for seat, cards in self.need.hands:
            self.hands[seat] += cards
            self.reserves[seat] = self.reserves[seat][len(cards) :]
        return [events.Drew(seat, cards) for seat, cards in self.need.hands]

    def _open_window(self) -> list[Event]:
        others = tuple(seat for seat in self.remaining if seat != self.turn)
        last_card = not self.count(self.turn)
        race = Choose(BOO, others, _SHOUT_OR_NOT, needs.Manner.RACE, last_card)
        return self._wait(Phase.WINDOW, race)

    def _close_window(self, answers: Mapping[Seat, Answer]) -> list[Event]:
        assert self.play is not None
        others = self.clockwise(self.turn)
        shouters = tuple(seat for seat in others if answers[seat].action == BOO)
        if shouters:
            self.shouter = shouters[0]
            self._ask_for_verdict()
            return [events.Shouted(self.shouter, self.turn, shouters)]
        passed = events.Unchallenged(self.play)
        return [passed, *(self._win_if_out(self.turn) or self._start_turn(others[0]))]

    # A Boo

    def _ask_for_verdict(self) -> None:
        assert self.play is not None
        self._wait(Phase.VERDICT, needs.Reveal((self.play.card,)))

    def _judge(self, face: Face | None) -> list[Event]:
        assert self.play is not None and self.shouter is not None
        verdict = self.verdict = Verdict(self.play, self.shouter, face)
        pile = self.piles[self.play.pile]
        assert pile.head is not None
        self._old_head = pile.head
        cards = (pile.head, *pile.cards)
        self._put_under(verdict.wrong, cards)
        self.piles[self.play.pile] = Pile()
        taken = events.TookPile(verdict.wrong, self.play.pile, cards, verdict.wrong in self.out)
        return [verdict, taken, *self._ask_for_gift(verdict)]

    def _put_under(self, seat: Seat, cards: Cards) -> None:
        if seat in self.out:
            self.aside += cards
        else:
            self.reserves[seat] += cards

    def _ask_for_gift(self, verdict: Verdict) -> list[Event]:
        if verdict.honest or verdict.right in self.out:
            return self._ask_for_head(verdict)
        gift = Offer(GIFT, pick=Pick(self.hands[verdict.right], 1, Facing.HIDDEN))
        return self._wait(Phase.GIFT, Choose(GIFT, (verdict.right,), (gift,)))

    def _give(self, answer: Answer) -> list[Event]:
        assert self.verdict is not None
        giver, liar, (gift,) = self.verdict.right, self.verdict.wrong, answer.picked
        self.hands[giver] = answer.rest
        self._put_under(liar, (gift,))
        return [events.Gave(giver, liar, gift, liar in self.out), *self._ask_for_head(self.verdict)]

    def _ask_for_head(self, verdict: Verdict) -> list[Event]:
        if verdict.right in self.out:
            self._bring_back_head(verdict)
            self._ask_to_refill(verdict)
            return [events.Restored(verdict.play.pile, verdict.play.head, verdict.wrong)]
        if won := self._win_if_out(verdict.right):
            return won
        # Both are always offered: which one can be taken is a secret of the hand.
        hand = self.hands[verdict.right]
        offers = (
            Offer(HEAD, pick=Pick(hand, 1, Facing.UP, _ANY_MONSTER)),
            Offer(FAIRIES, pick=Pick(hand, len(hand), Facing.UP, frozenset({FAIRY}))),
        )
        return self._wait(Phase.HEAD, Choose(HEAD, (verdict.right,), offers))

    def _head(self, answer: Answer) -> list[Event]:
        assert self.verdict is not None
        play, right, wrong = self.verdict.play, self.verdict.right, self.verdict.wrong
        event: Event
        if answer.action == HEAD:
            self.hands[right] = answer.rest
            self.piles[play.pile] = Pile(answer.faces[0], answer.picked[0])
            event = events.Headed(right, play.pile, answer.faces[0])
        else:
            self.hands[right] = answer.picked
            self._bring_back_head(self.verdict)
            event = events.OnlyFairies(right, len(answer.picked), play.pile, play.head, wrong)
        self._ask_to_refill(self.verdict)
        return [event, *self._win_if_out(right)]

    def _bring_back_head(self, verdict: Verdict) -> None:
        head, wrong = self._old_head, verdict.wrong
        self.reserves[wrong] = tuple(card for card in self.reserves[wrong] if card != head)
        self.aside = tuple(card for card in self.aside if card != head)
        self.piles[verdict.play.pile] = Pile(verdict.play.head, head)

    def _ask_to_refill(self, verdict: Verdict) -> None:
        self._ask_to_draw(Phase.REFILL, [verdict.right, verdict.wrong])

    def _end_boo(self) -> list[Event]:
        assert self.verdict is not None
        before, self.side = self.side, self.side_after_boo
        told: list[Event] = [] if self.side is before else [events.Flipped(self.side)]
        return told + self._start_turn(self.clockwise(self.verdict.right)[0])

    # The end

    def _win_if_out(self, seat: Seat) -> list[Event]:
        return [] if self.count(seat) else self._end(Outcome(seat, phrase("no cards left")))

    def _end(self, outcome: Outcome) -> list[Event]:
        self.outcome = outcome
        return [Ended(outcome), *self._wait(Phase.OVER, None)]

    def _wait(self, phase: Phase, need: needs.Need | None) -> list[Event]:
        """Wait in `phase` until the dealer has served `need`. There are no events meanwhile."""
        self.phase, self.need = phase, need
        return []

    # When a player is removed

    def remove(self, seats: Collection[Seat], lost: Set[Card]) -> list[Event]:
        told = self._unseat(seats)
        if len(self.remaining) < 2:
            return told + self._end(by_default(self.remaining))
        if self.dealing:
            self._clear_table()
            return told + self._toss()
        for seat in sorted(seats):
            self.aside += self.hands[seat] + self.reserves[seat]
            self.hands[seat] = self.reserves[seat] = ()
        told += self._carry_on(self._interrupted if self.phase is Phase.SECOND_DECK else self.phase)
        if not self.outcome and self.places_of(lost):
            self._lost, self._interrupted = lost, self.phase
            self._wait(Phase.SECOND_DECK, needs.Open(deck_without(self.monsters)))
        return told

    def _unseat(self, seats: Collection[Seat]) -> list[Event]:
        told: list[Event] = [Removed(seat) for seat in self.remaining if seat in seats]
        self.out = self.out.union(seats)
        return told

    def _carry_on(self, phase: Phase) -> list[Event]:
        """Ask again for what was interrupted, or for what follows if its player has gone."""
        gone = self.turn in self.out
        match phase, self.verdict:
            case Phase.PLAY | Phase.DRAW | Phase.WINDOW, _ if gone:
                return self._start_turn(self.clockwise(self.turn)[0])
            case Phase.PLAY, _:
                return self._start_turn(self.turn)
            case Phase.DRAW, _:
                self._ask_to_draw(Phase.DRAW, [self.turn])
            case Phase.WINDOW, _:
                return self._open_window()
            case Phase.VERDICT, _ if gone:
                return self._judge(None)
            case Phase.VERDICT, _:
                self._ask_for_verdict()
            case Phase.GIFT, Verdict() as verdict:
                return self._ask_for_gift(verdict)
            case Phase.HEAD, Verdict() as verdict:
                return self._ask_for_head(verdict)
            case Phase.REFILL, Verdict() as verdict:
                self._ask_to_refill(verdict)
        return []

    def _replace_lost(self, deck: Cards) -> events.Replaced:
        places = self.places_of(self._lost)
        new = dict(zip(places, deck, strict=False))

        def mended(cards: Cards) -> Cards:
            return tuple(new.get(card, card) for card in cards)

        self.piles = [replace(pile, cards=mended(pile.cards)) for pile in self.piles]
        self.reserves = list(map(mended, self.reserves))
        self.aside += (*new, *deck[len(new) :])
        self.decks += 1
        return events.Replaced(tuple(places.values()), tuple(new.values()), first=self.decks == 2)
