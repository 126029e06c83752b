"""The rules of Monster Boo, in the order of the rulebook."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from types import MappingProxyType
from typing import Self

from netcore.games.base import Event, Game, Outcome, Tally, Voice
from netcore.games.boo import words
from netcore.games.boo.cards import DECK, FAIRY, MONSTERS, NAMES, PILE_NAMES, Side, matches
from netcore.games.boo.events import (
    Deal,
    Drew,
    Flipped,
    Gave,
    Headed,
    OnlyFairies,
    Played,
    Shouted,
    TookPile,
    Unchallenged,
    Verdict,
)
from netcore.games.boo.moves import BOO, FAIRIES, GIFT, HEAD, PASS, PLAY
from netcore.games.events import Ended, Removed, by_default
from netcore.games.needs import (
    Answer,
    Answered,
    Card,
    Cards,
    Choose,
    Coin,
    Dealt,
    Face,
    Facing,
    Manner,
    Move,
    Need,
    Offer,
    Open,
    Pick,
    Result,
    Reveal,
    Revealed,
    Seat,
    Show,
    Shown,
    Shuffle,
    Tossed,
)

PILES = len(PILE_NAMES)
HAND_SIZE = 5
TWO_PLAYER_DEAL = 13
MAX_PLAYS = 2000

_ANY_MONSTER = frozenset(MONSTERS)
_SHOUT_OR_NOT = (Offer(PASS), Offer(BOO))


class Phase(Enum):
    """What the game is waiting for."""

    TOSS = auto()  # the coin, for three Monsters and the starter
    OPEN = auto()
    SHUFFLE = auto()
    FIRST_DRAW = auto()
    PLAY = auto()
    DRAW = auto()
    WINDOW = auto()  # Boo or pass
    VERDICT = auto()
    GIFT = auto()
    HEAD = auto()
    REFILL = auto()  # the draws that end a Boo
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Pile:
    """A face-up Monster and the cards on it. It has no Monster in the middle of a Boo."""

    monster: Face | None = None
    head: Card | None = None  # the Monster's handle
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class _TurnStart:
    """What a redeal restores."""

    monsters: tuple[Face, ...]
    pile_sizes: tuple[int, ...]
    counts: tuple[int, ...]
    plays: int


class MonsterBoo(Game):
    """Seats go clockwise by number. A reserve is listed from its top."""

    key = "boo"
    title = "Monster Boo"
    blurb = "Bluff your cards away, and shout Boo! at the other liars."
    version = 1
    seat_counts = range(2, 7)
    usual_seats = 4
    option_values = MappingProxyType({"flip": ("boo", "fairy", "never")})
    faces = NAMES
    standing_unit = "cards"

    def __init__(self, seats: int, options: Mapping[str, str]) -> None:
        self.seats = seats
        self.flip = options.get("flip", self.option_values["flip"][0])
        self.out: frozenset[Seat] = frozenset()
        self.side = Side.SHAPE
        self.turn: Seat = 0  # stays with the accused until a Boo is settled
        self.plays = 0
        self.outcome = None
        self._monsters: tuple[Face, ...] = ()  # to head the piles of the deal in progress
        self._turn_start: _TurnStart | None = None
        self._clear_table()
        self._toss()

    # What anyone at the table can see

    @property
    def remaining(self) -> list[Seat]:
        return [seat for seat in range(self.seats) if seat not in self.out]

    @property
    def dealing(self) -> bool:
        return self.phase in (Phase.TOSS, Phase.OPEN, Phase.SHUFFLE, Phase.FIRST_DRAW)

    @property
    def side_after_boo(self) -> Side:
        """What will have to be matched once the Boo in progress is settled."""
        if self.verdict is None or self.flip == "never":
            return self.side
        return self.side.other if self.flip == "boo" or self.verdict.face == FAIRY else self.side

    def count(self, seat: Seat) -> int:
        """How many cards the seat has still to be rid of."""
        return len(self.hands[seat]) + len(self.reserves[seat])

    def clockwise(self, seat: Seat) -> list[Seat]:
        """The other remaining seats, from the one on this seat's left."""
        around = (*range(seat + 1, self.seats), *range(seat))
        return [other for other in around if other not in self.out]

    def is_true(self, face: Face, pile: int) -> bool:
        """Whether this face would be true on this pile."""
        monster = self.piles[pile].monster
        return monster is not None and matches(face, monster, self.side)

    def true_piles(self, face: Face) -> list[int]:
        return [pile for pile in range(PILES) if self.is_true(face, pile)]

    def standing(self) -> tuple[int, ...]:
        return tuple(map(self.count, range(self.seats)))

    def describe(self, voice: Voice) -> list[str]:
        return words.describe(self, voice)

    def question(self, voice: Voice) -> str:
        return words.question(self, voice)

    def label(self, move: Move, voice: Voice) -> str:
        return words.label(self, move, voice)

    @classmethod
    def tally(cls, seats: int, history: Sequence[Event], faces: Mapping[Card, Face]) -> Tally:
        return words.tally(seats, history, faces)

    def copy(self) -> Self:
        twin = copy(self)
        twin.piles, twin.hands, twin.reserves = self.piles[:], self.hands[:], self.reserves[:]
        return twin

    def advance(self, result: Result) -> list[Event]:
        match self.phase, result:
            case Phase.TOSS, Tossed(values):
                return self._choose_monsters(values)
            case Phase.OPEN, Dealt(cards):
                return self._head_piles(cards)
            case Phase.SHUFFLE, Dealt(cards):
                return self._deal(cards)
            case Phase.FIRST_DRAW, Shown():
                return self._draw() + self._start_turn(self.turn)
            case Phase.PLAY, Answered(answers):
                return self._play(answers[self.turn])
            case Phase.DRAW, Shown():
                return self._draw() + self._open_window()
            case Phase.WINDOW, Answered(answers):
                return self._close_window(answers)
            case Phase.VERDICT, Revealed((face,)):
                return self._judge(face)
            case Phase.GIFT, Answered(answers):
                return self._give(*answers.values())
            case Phase.HEAD, Answered(answers):
                return self._head(*answers.values())
            case Phase.REFILL, Shown():
                return self._draw() + self._end_boo()
        raise ValueError(f"{type(result).__name__} does not answer {self.phase.name}")

    # Set-up

    def _clear_table(self) -> None:
        self.piles = [Pile()] * PILES
        self.hands: list[Cards] = [()] * self.seats
        self.reserves: list[Cards] = [()] * self.seats
        self.aside: Cards = ()
        self.play: Played | None = None  # this turn's card, once it is laid
        self.shouter: Seat | None = None
        self.verdict: Verdict | None = None
        self._old_head: Card | None = None  # of the pile just taken, in case it comes back

    def _toss(self) -> None:
        choices = (len(MONSTERS) - taken for taken in range(PILES))
        self._wait(Phase.TOSS, Coin((*choices, len(self.remaining))))

    def _choose_monsters(self, values: tuple[int, ...]) -> list[Event]:
        monsters = list(MONSTERS)
        self.turn = self.remaining[values[PILES]]
        self._open(tuple(monsters.pop(value) for value in values[:PILES]))
        return []

    def _open(self, monsters: tuple[Face, ...]) -> None:
        self._monsters = monsters
        self._wait(Phase.OPEN, Open((*monsters, *(f for f in DECK if f not in monsters))))

    def _head_piles(self, cards: Cards) -> list[Event]:
        self.piles = [Pile(*pair) for pair in zip(self._monsters, cards[:PILES], strict=True)]
        self._wait(Phase.SHUFFLE, Shuffle(cards[PILES:]))
        return []

    def _deal(self, cards: Cards) -> list[Event]:
        if self._turn_start is None:
            self._deal_evenly(cards)
        else:
            self._deal_as_before(cards, self._turn_start)
        self._ask_to_draw(Phase.FIRST_DRAW, self.remaining)
        piles, reserves = tuple(pile.cards for pile in self.piles), tuple(self.reserves)
        again = self._turn_start is not None
        return [Deal(self._monsters, piles, reserves, self.aside, self.side, self.turn, again)]

    def _deal_evenly(self, cards: Cards) -> None:
        order = [self.turn, *self.clockwise(self.turn)]
        dealt = 2 * TWO_PLAYER_DEAL if len(order) == 2 else len(cards)
        for place, seat in enumerate(order):
            self.reserves[seat] = cards[place : dealt : len(order)]
        self.aside = cards[dealt:]

    # A turn

    def _start_turn(self, seat: Seat) -> list[Event]:
        self.play = self.shouter = self.verdict = None
        if self.plays >= MAX_PLAYS:
            return self._end(Outcome(None, f"a draw after {MAX_PLAYS:,} plays"))
        self.turn = seat
        self._turn_start = _TurnStart(
            tuple(pile.monster for pile in self.piles if pile.monster is not None),
            tuple(len(pile.cards) for pile in self.piles),
            self.standing(),
            self.plays,
        )
        pick = Pick(self.hands[seat], 1, Facing.SEALED)
        offers = tuple(Offer(PLAY, pile, pick) for pile in range(PILES))
        self._wait(Phase.PLAY, Choose(PLAY, (seat,), offers))
        return []

    def _play(self, answer: Answer) -> list[Event]:
        seat, pile, (card,) = self.turn, self.piles[answer.target], answer.picked
        assert pile.monster is not None
        self.hands[seat] = answer.rest
        self.piles[answer.target] = Pile(pile.monster, pile.head, (*pile.cards, card))
        self.plays += 1
        self.play = Played(seat, answer.target, card, pile.monster, self.side, self.count(seat))
        self._ask_to_draw(Phase.DRAW, [seat])
        return [self.play]

    def _ask_to_draw(self, phase: Phase, seats: Sequence[Seat]) -> None:
        draws = ((seat, self.reserves[seat][: HAND_SIZE - len(self.hands[seat])]) for seat in seats)
        self._wait(phase, Show(tuple((seat, cards) for seat, cards in draws if cards)))

    def _draw(self) -> list[Event]:
        """Cards move only once they are shown, so a seat always knows its whole hand."""
        assert isinstance(self.need, Show)
        for seat, cards in self.need.hands:
            self.hands[seat] += cards
            self.reserves[seat] = self.reserves[seat][len(cards) :]
        return [Drew(seat, cards) for seat, cards in self.need.hands]

    def _open_window(self) -> list[Event]:
        others = tuple(seat for seat in self.remaining if seat != self.turn)
        self._wait(Phase.WINDOW, Choose(BOO, others, _SHOUT_OR_NOT, Manner.RACE))
        return []

    def _close_window(self, answers: Mapping[Seat, Answer]) -> list[Event]:
        assert self.play is not None
        others = self.clockwise(self.turn)
        shouters = tuple(seat for seat in others if answers[seat].action == BOO)
        if shouters:
            self.shouter = shouters[0]
            self._wait(Phase.VERDICT, Reveal((self.play.card,)))
            return [Shouted(self.shouter, self.turn, shouters)]
        passed = Unchallenged(self.play)
        return [passed, *(self._win_if_out(self.turn) or self._start_turn(others[0]))]

    # A Boo

    def _judge(self, face: Face) -> list[Event]:
        assert self.play is not None and self.shouter is not None
        verdict = self.verdict = Verdict(self.play, self.shouter, face)
        pile = self.piles[self.play.pile]
        assert pile.head is not None
        self._old_head = pile.head
        taken = TookPile(verdict.wrong, self.play.pile, (pile.head, *pile.cards))
        self.reserves[verdict.wrong] += taken.cards
        self.piles[self.play.pile] = Pile()
        if verdict.honest:
            return [verdict, taken, *self._ask_for_head(verdict)]
        gift = Offer(GIFT, pick=Pick(self.hands[verdict.right], 1, Facing.HIDDEN))
        self._wait(Phase.GIFT, Choose(GIFT, (verdict.right,), (gift,)))
        return [verdict, taken]

    def _give(self, answer: Answer) -> list[Event]:
        assert self.verdict is not None
        giver, liar = self.verdict.right, self.verdict.wrong
        self.hands[giver] = answer.rest
        self.reserves[liar] += answer.picked
        return [Gave(giver, liar, *answer.picked), *self._ask_for_head(self.verdict)]

    def _ask_for_head(self, verdict: Verdict) -> list[Event]:
        if won := self._win_if_out(verdict.right):
            return won
        # Both are always offered: which one can be taken is a secret of the hand.
        hand = self.hands[verdict.right]
        offers = (
            Offer(HEAD, pick=Pick(hand, 1, Facing.UP, _ANY_MONSTER)),
            Offer(FAIRIES, pick=Pick(hand, len(hand), Facing.UP, frozenset({FAIRY}))),
        )
        self._wait(Phase.HEAD, Choose(HEAD, (verdict.right,), offers))
        return []

    def _head(self, answer: Answer) -> list[Event]:
        assert self.verdict is not None
        play, right, wrong = self.verdict.play, self.verdict.right, self.verdict.wrong
        event: Event
        if answer.action == HEAD:
            self.hands[right] = answer.rest
            self.piles[play.pile] = Pile(answer.faces[0], answer.picked[0])
            event = Headed(right, play.pile, answer.faces[0])
        else:
            self.hands[right] = answer.picked
            self.reserves[wrong] = tuple(c for c in self.reserves[wrong] if c != self._old_head)
            self.piles[play.pile] = Pile(play.head, self._old_head)
            event = OnlyFairies(right, len(answer.picked), play.pile, play.head, wrong)
        self._ask_to_draw(Phase.REFILL, [right, wrong])
        return [event, *self._win_if_out(right)]

    def _end_boo(self) -> list[Event]:
        assert self.verdict is not None
        before, self.side = self.side, self.side_after_boo
        events: list[Event] = [] if self.side is before else [Flipped(self.side)]
        return events + self._start_turn(self.clockwise(self.verdict.right)[0])

    # The end

    def _win_if_out(self, seat: Seat) -> list[Event]:
        return [] if self.count(seat) else self._end(Outcome(seat, "no cards left"))

    def _end(self, outcome: Outcome) -> list[Event]:
        self.outcome = outcome
        self._wait(Phase.OVER, None)
        return [Ended(outcome)]

    def _wait(self, phase: Phase, need: Need | None) -> None:
        self.phase, self.need = phase, need

    # When a player is removed

    def remove(self, seats: Collection[Seat], answers: Mapping[Seat, Answer]) -> list[Event]:
        events: list[Event] = [Removed(seat) for seat in self.remaining if seat in seats]
        self.out = self.out.union(seats)
        if self.remaining and self._last_card_stands(answers):
            return events + self._close_window(answers)
        if len(self.remaining) < 2:
            return events + self._end(by_default(self.remaining))
        self._clear_table()
        if self._turn_start is None:
            self._toss()
            return events
        if self.turn in self.out:
            self.turn = self.clockwise(self.turn)[0]
        self.plays = self._turn_start.plays
        self._open(self._turn_start.monsters)
        return events

    def _last_card_stands(self, answers: Mapping[Seat, Answer]) -> bool:
        """Whether a Boo window ends the game once the removed seats count as passing."""
        if self.phase is not Phase.WINDOW or self.count(self.turn):
            return False
        others = self.clockwise(self.turn)
        return all(seat in answers and answers[seat].action == PASS for seat in others)

    def _deal_as_before(self, cards: Cards, before: _TurnStart) -> None:
        deck = iter(cards)
        for index, size in enumerate(before.pile_sizes):
            self.piles[index] = replace(self.piles[index], cards=tuple(islice(deck, size)))
        for seat in self.remaining:
            self.reserves[seat] = tuple(islice(deck, before.counts[seat]))
        self.aside = tuple(deck)
