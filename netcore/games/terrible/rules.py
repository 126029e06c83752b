"""The rules of Terrible Monster: set-up, a turn, playing a card, and then each spell."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Literal

from netcore.games import needs
from netcore.games.base import Event, Game, Outcome, Unseen
from netcore.games.events import Ended, Removed, by_default
from netcore.games.needs import Answer, Card, Cards, Choose, Faces, Facing, Offer, Pick, Seat
from netcore.games.terrible import awards, events, figures, moves
from netcore.games.terrible.cards import MONSTERS, NAMES, Kind, kind_of
from netcore.games.terrible.state import (
    BREAK_COST,
    COUNTER_COST,
    HAND_LIMIT,
    SEATS,
    Blow,
    DuelState,
    FaceUp,
    Phase,
)
from netcore.games.terrible.unseen import UnseenCards
from netcore.phrases import InEnglish, phrase

PLAYS = 2
MAX_TIES = 10
MAX_TURNS = 200
STUDY_DRAWS = {Kind.QUICK_STUDY: 2, Kind.DEEP_STUDY: 3}
STUDY_DISCARD = 2

_FACES = range(len(NAMES))
_ALL_BUT = [frozenset(_FACES) - {face} for face in _FACES]
_THROWS = tuple(Offer(moves.THROW, throw) for throw in range(len(moves.THROWS)))
_PASS, _END = Offer(moves.PASS), Offer(moves.END)
_COUNTER_OR_NOT, _BREAK_OR_NOT = (_PASS, Offer(moves.COUNTER)), (_PASS, Offer(moves.BREAK))
_ANY_CARD = tuple(Offer(moves.DIVINE, face) for face in _FACES)


class TerribleMonster(DuelState, Game):
    """The rules of Terrible Monster, as a state machine that `advance` moves on."""

    key = "terrible"
    title = InEnglish.of(phrase("Terrible Monster"))
    version = 1
    protocols = (1, 2, 3)
    seat_counts = range(2, 3)
    usual_seats = 2
    faces = NAMES
    averaged = ("plays",)

    tally = staticmethod(figures.tally)
    habits = staticmethod(figures.habits)
    awards = staticmethod(awards.award_all)

    def __init__(self, seats: int, options: Mapping[str, str]) -> None:
        super().__init__()
        self._to_draw = 0  # kept across a reshuffle
        self._wait(Phase.OPEN, needs.Open(tuple(_FACES)))

    def standing(self) -> tuple[int, ...]:
        return tuple(self.life)

    def unseen(self, seat: Seat | None, faces: Faces, history: Sequence[Event]) -> Unseen:
        return UnseenCards(self, seat, faces, history)

    def remove(self, seats: Collection[Seat], lost: Set[Card]) -> list[Event]:
        outcome = by_default([seat for seat in SEATS if seat not in seats])
        return [*map(Removed, sorted(seats)), *self._end(outcome)]

    def advance(self, result: needs.DealerResult) -> list[Event]:
        match result, self.phase:
            case needs.Answered(answers), Phase.THROW:
                return self._compare(answers[0].target, answers[1].target)
            case needs.Answered(answers), _:
                return self._answered(*answers.values())
            case needs.Shown(), Phase.DRAW:
                return self._take_drawn()
            case needs.Dealt(cards), Phase.RESHUFFLE:
                return self._reshuffled(cards)
            case needs.Dealt(cards), Phase.OPEN:
                return self._wait(Phase.SHUFFLE, needs.Shuffle(cards))
            case needs.Dealt(cards), Phase.SHUFFLE:
                self.deck = cards
                hands = ((0, cards[:HAND_LIMIT]), (1, cards[HAND_LIMIT : 2 * HAND_LIMIT]))
                return self._wait(Phase.DEAL, needs.Show(hands))
            case needs.Shown(), Phase.DEAL:
                return self._deal()
            case needs.Tossed((starter,)), Phase.TOSS:
                return [events.Started(starter, by_coin=True), *self._start_turn(starter)]
        return self._spell_goes_on(result)

    def _answered(self, answer: Answer) -> list[Event]:
        match answer.action:
            case moves.PLAY:
                return self._play(answer)
            case moves.END:
                return self._end_turn()
            case moves.COUNTER:
                return self._counter()
            case moves.BREAK:
                self._pay(self.turn, BREAK_COST)
                return [events.Broke(self.turn, self._cast.kind), *self._resolve()]
            case moves.PASS if self.phase is Phase.COUNTER:
                return self._resolve()
            case moves.PASS:
                return self._spend("countered" if self.phase is Phase.BREAK else events.NO_EFFECT)
            case moves.DISCARD:
                return self._discard(answer)
        return self._targeted(answer)

    # Set-up

    def _deal(self) -> list[Event]:
        assert isinstance(self.need, needs.Show)
        self.hands = [cards for _, cards in self.need.hands]
        self.deck = self.deck[2 * HAND_LIMIT :]
        deal = events.Deal(tuple(map(self._hidden, self.hands)), self._hidden(self.deck))
        return [deal, *self._ask_for_throws()]

    def _ask_for_throws(self) -> list[Event]:
        if self.ties == MAX_TIES:
            return self._wait(Phase.TOSS, needs.Coin((len(SEATS),)))
        return self._wait(Phase.THROW, Choose(moves.THROW, SEATS, _THROWS, needs.Manner.SECRET))

    def _compare(self, first: int, second: int) -> list[Event]:
        threw = events.Threw((first, second))
        if first == second:
            self.ties += 1
            return [threw, *self._ask_for_throws()]
        starter = 0 if (first - second) % len(_THROWS) == 1 else 1
        return [threw, events.Started(starter, by_coin=False), *self._start_turn(starter)]

    # A turn

    def _start_turn(self, seat: Seat) -> list[Event]:
        if self.turn_number == MAX_TURNS:
            return self._end(Outcome(None, phrase("a draw after {turns} turns", turns=MAX_TURNS)))
        self.turn = seat
        self.turn_number += 1
        told: list[Event] = [events.TurnBegan(seat, self.turn_number)]
        for blow in self.blows(seat):
            told += self._strike(blow)
            if self.outcome:
                return told
        if self.turn_number == 1:
            self.plays_left = 1
            return told + self._ask_for_play()
        self.plays_left = PLAYS
        return told + self._draw(1)

    def _strike(self, blow: Blow) -> list[Event]:
        source, victim, amount = blow
        self.life[victim] = life = max(0, self.life[victim] - amount)
        hurt = events.Hurt(victim, source, amount, life, reflected=victim == self.turn)
        if life:
            return [hurt]
        self.ended_by = source
        reason = phrase("{card} takes the last life", card=source.title)
        return [hurt, *self._end(Outcome(1 - victim, reason))]

    def _draw(self, count: int) -> list[Event]:
        # Shuffling the discards under the last cards first lets one Show serve the whole draw.
        if len(self.deck) < count and self.discard:
            self._to_draw = count
            return self._wait(Phase.RESHUFFLE, needs.Shuffle(tuple(c for c, _ in self.discard)))
        return self._wait(Phase.DRAW, needs.Show(((self.turn, self.deck[:count]),)))

    def _reshuffled(self, cards: Cards) -> list[Event]:
        discards = tuple(kind for _, kind in self.discard)
        self.deck, self.discard = self.deck + cards, ()
        return [events.Shuffled(self._hidden(self.deck), discards), *self._draw(self._to_draw)]

    def _take_drawn(self) -> list[Event]:
        assert isinstance(self.need, needs.Show)
        ((_, cards),) = self.need.hands
        self.hands[self.turn] += cards
        self.deck = self.deck[len(cards) :]
        told: list[Event] = [events.Drew(self.turn, self._hidden(cards))] if cards else []
        if self.casting:
            return told + self._ask_to_discard(STUDY_DISCARD)
        return told + self._ask_for_play()

    def _ask_for_play(self) -> list[Event]:
        hand = self.hands[self.turn]
        if not (self.plays_left and hand):
            return self._end_turn()
        pick = Pick(hand, 1, Facing.UP, _ALL_BUT[self.face(Kind.TERRIBLE_MONSTER)])
        return self._ask(Phase.PLAY, moves.PLAY, (_END, Offer(moves.PLAY, pick=pick)))

    def _end_turn(self) -> list[Event]:
        self.plays_left = 0
        return self._ask_to_discard(len(self.hands[self.turn]) - HAND_LIMIT)

    def _ask_to_discard(self, count: int) -> list[Event]:
        hand = self.hands[self.turn]
        if count <= 0 or not hand:
            return self._after_discard()
        pick = Pick(hand, min(count, len(hand)), Facing.UP)
        return self._ask(Phase.DISCARD, moves.DISCARD, (Offer(moves.DISCARD, pick=pick),))

    def _discard(self, answer: Answer) -> list[Event]:
        laid = self._lay(answer)
        self.discard += laid
        return [events.Discarded(self.turn, tuple(k for _, k in laid)), *self._after_discard()]

    def _after_discard(self) -> list[Event]:
        return self._spend() if self.casting else self._start_turn(self.opponent)

    # Playing a card

    def _play(self, answer: Answer) -> list[Event]:
        (self.casting,) = self._lay(answer)
        self.plays_left -= 1
        played = events.Played(self.turn, self.casting.kind)
        if self.chips[self.opponent] < COUNTER_COST:
            return [played, *self._resolve()]
        self._wait(Phase.COUNTER, Choose(moves.COUNTER, (self.opponent,), _COUNTER_OR_NOT))
        return [played]

    def _counter(self) -> list[Event]:
        self._pay(self.opponent, COUNTER_COST)
        countered = events.Countered(self.opponent, self._cast.kind)
        if self.chips[self.turn] < BREAK_COST:
            return [countered, *self._spend("countered")]
        return [countered, *self._ask(Phase.BREAK, moves.BREAK, _BREAK_OR_NOT)]

    def _pay(self, seat: Seat, chips: int) -> None:
        self.chips[seat] -= chips
        self.stock += chips

    def _resolve(self) -> list[Event]:
        card = self._cast
        if card.kind not in MONSTERS:
            return self._take_effect(card.kind)
        self.casting = None
        return [self._enter(card, "played"), *self._ask_for_play()]

    def _enter(self, monster: FaceUp, how: Literal["played", "summoned", "revived"]) -> Event:
        self.monsters[self.turn] += (monster,)
        return events.Entered(self.turn, monster.kind, how)

    def _spend(
        self, how: Literal["resolved", "countered", "no effect"] = "resolved"
    ) -> list[Event]:
        card, self.casting = self._cast, None
        self.discard += (card,)
        return [events.Spent(self.turn, card.kind, how), *self._ask_for_play()]

    # The spells

    def _take_effect(self, spell: Kind) -> list[Event]:
        hand, theirs = self.hands[self.turn], self.hands[self.opponent]
        match spell:
            case Kind.FIREBALL:
                told = self._strike(self.blow(self.turn, spell))
                return told if self.outcome else told + self._spend()
            case Kind.SUMMONS if hand:
                pick = Pick(hand, 1, Facing.UP, frozenset(map(self.face, MONSTERS)))
                return self._ask(Phase.SUMMON, moves.SUMMON, (_PASS, Offer(moves.SUMMON, 0, pick)))
            case Kind.REVIVE if dead := [laid for laid in self.discard if laid.kind in MONSTERS]:
                return self._ask_for_target(Phase.REVIVE, moves.REVIVE, dead)
            case Kind.TRANSFORM:
                self._transform()
                return [events.Transformed(), *self._spend()]
            case Kind.BANISH if living := self.monsters[self.opponent] + self.monsters[self.turn]:
                return self._ask_for_target(Phase.BANISH, moves.BANISH, living)
            case Kind.QUICK_STUDY:
                return [self._gain_plays(1), *self._draw(STUDY_DRAWS[Kind.QUICK_STUDY])]
            case Kind.DEEP_STUDY:
                return self._draw(STUDY_DRAWS[Kind.DEEP_STUDY])
            case Kind.SALVAGE if self.discard:
                return self._ask_for_target(Phase.SALVAGE, moves.SALVAGE, self.discard)
            case Kind.SEEK if self.deck:
                return self._wait(Phase.SEEK_LOOK, needs.Show(((self.turn, self.deck),)))
            case Kind.SABOTAGE if theirs:
                return self._wait(Phase.SABOTAGE_MASK, needs.Remask(self.opponent, theirs))
            case Kind.DIVINATION if theirs:
                return self._ask(Phase.DIVINE, moves.DIVINE, _ANY_CARD)
            case Kind.HASTE:
                return [self._gain_plays(2), *self._spend()]
            case Kind.WARD if self.stock:
                self._pay(self.turn, -1)
                return [events.Warded(self.turn), *self._spend()]
        return self._spend(events.NO_EFFECT)

    def _targeted(self, answer: Answer) -> list[Event]:
        """Carry out a spell, now that its caster has said what it is aimed at."""
        seat, theirs = self.turn, self.hands[self.opponent]
        told: Event
        match answer.action:
            case moves.SUMMON:
                told = self._enter(self._lay(answer)[0], "summoned")
            case moves.REVIVE:
                monster, self.discard = _take(self.discard, answer.target)
                told = self._enter(monster, "revived")
            case moves.BANISH:
                owner = self.owner(Kind(answer.target))
                assert owner is not None
                monster, self.monsters[owner] = _take(self.monsters[owner], answer.target)
                self.discard += (monster,)
                told = events.Banished(owner, monster.kind)
            case moves.SALVAGE:
                found, self.discard = _take(self.discard, answer.target)
                self.hands[seat] += (found.card,)
                told = events.Salvaged(seat, found.kind)
            case moves.SEEK:
                told = events.Sought(seat, self._hidden(self.deck), self._hidden(answer.picked))
                self.hands[seat] += answer.picked
                self.deck = answer.rest
                return [told, *self._wait(Phase.SEEK_SHUFFLE, needs.Shuffle(self.deck))]
            case moves.SABOTAGE:
                return self._wait(Phase.SABOTAGE_REVEAL, needs.Reveal((theirs[answer.target],)))
            case _:
                named = self.face(Kind(answer.target))
                return self._wait(Phase.DIVINE_PROOF, needs.Lacks(self.opponent, theirs, named))
        return [told, *self._spend()]

    def _spell_goes_on(self, result: needs.DealerResult) -> list[Event]:
        """Go on with Seek, Sabotage or Divination, now that the dealer has done its part."""
        seat, other = self.turn, self.opponent
        match self.phase, self.need, result:
            case Phase.SEEK_LOOK, _, needs.Shown():
                offer = Offer(moves.SEEK, pick=Pick(self.deck, 1, Facing.HIDDEN))
                return self._ask(Phase.SEEK, moves.SEEK, (offer,))
            case Phase.SEEK_SHUFFLE, _, needs.Dealt(cards):
                self.deck = cards
                return [*([events.Shuffled(self._hidden(cards))] if cards else []), *self._spend()]
            case Phase.SABOTAGE_MASK, _, needs.Dealt(cards):
                self.hands[other] = cards
                return self._wait(Phase.SABOTAGE_LOOK, needs.Show(((seat, cards),)))
            case Phase.SABOTAGE_LOOK, _, needs.Shown():
                places = range(len(self.hands[other]))
                offers = tuple(Offer(moves.SABOTAGE, place) for place in places)
                peeked = events.Peeked(seat, self._hidden(self.hands[other]))
                return [peeked, *self._ask(Phase.SABOTAGE, moves.SABOTAGE, offers)]
            case Phase.SABOTAGE_REVEAL, needs.Reveal((lost,)), needs.Revealed((face,)):
                self.hands[other] = tuple(card for card in self.hands[other] if card != lost)
                self.discard += (FaceUp(lost, self.kind(face)),)
                return [events.Sabotaged(seat, self.kind(face)), *self._spend()]
            case Phase.DIVINE_PROOF, needs.Lacks(face=face), needs.Missed():
                return [events.Divined(seat, self.kind(face), hit=False), *self._spend()]
            case Phase.DIVINE_PROOF, needs.Lacks(face=face), needs.Found(card, rest):
                self.hands[seat] += (card,)
                self.hands[other] = rest
                return [events.Divined(seat, self.kind(face), hit=True), *self._spend()]
        raise ValueError(f"{type(result).__name__} does not answer {self.phase.name}")

    def _transform(self) -> None:
        """Swap the two monsters. Hidden ones change with `swapped`; face-up ones are renamed."""

        def renamed(zone: tuple[FaceUp, ...]) -> tuple[FaceUp, ...]:
            return tuple(FaceUp(card, kind_of(kind, swapped=True)) for card, kind in zone)

        self.swapped = not self.swapped
        self.discard = renamed(self.discard)
        self.monsters = [renamed(side) for side in self.monsters]

    def _gain_plays(self, plays: int) -> Event:
        self.plays_left += plays
        return events.Hastened(self.turn, plays)

    # Small steps

    @property
    def _cast(self) -> FaceUp:
        assert self.casting is not None
        return self.casting

    def _hidden(self, cards: Cards) -> events.Hidden:
        return events.Hidden(cards, self.swapped)

    def _lay(self, answer: Answer) -> tuple[FaceUp, ...]:
        """Take a face-up pick out of the hand."""
        self.hands[self.turn] = answer.rest
        return tuple(map(FaceUp, answer.picked, map(self.kind, answer.faces)))

    def _ask_for_target(self, phase: Phase, action: str, among: Iterable[FaceUp]) -> list[Event]:
        return self._ask(phase, action, tuple(Offer(action, int(kind)) for _, kind in among))

    def _ask(self, phase: Phase, topic: str, offers: tuple[Offer, ...]) -> list[Event]:
        return self._wait(phase, Choose(topic, (self.turn,), offers))

    def _end(self, outcome: Outcome) -> list[Event]:
        self.outcome = outcome
        return [Ended(outcome), *self._wait(Phase.OVER, None)]

    def _wait(self, phase: Phase, need: needs.Need | None) -> list[Event]:
        """Wait in `phase` until the dealer has served `need`. There are no events meanwhile."""
        self.phase, self.need = phase, need
        return []


def _take(zone: tuple[FaceUp, ...], kind: int) -> tuple[FaceUp, tuple[FaceUp, ...]]:
    """Return the card of this kind, and the rest of the zone."""
    taken = next(laid for laid in zone if laid.kind == kind)
    return taken, tuple(laid for laid in zone if laid is not taken)
