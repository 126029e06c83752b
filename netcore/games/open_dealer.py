"""A dealer that knows every card: for tests, the arena, practice and guided games."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Generic, Self, TypeVar

from netcore.games import needs
from netcore.games.base import Event, Game, IllegalMove, View, offer_taken
from netcore.games.limits import MAX_CARDS
from netcore.games.needs import Answer, Card, Cards, Choose, Face, Faces, Facing, Move, Seat

G = TypeVar("G", bound=Game)


class OpenDealer(Generic[G]):
    """Drives a game, and allots handles exactly as the encrypted dealer does.

    It also checks that the rules use no spent handle, nor too many at once, and that they have
    seats choose only among cards that they know. No seat is ever removed from its game.
    """

    def __init__(self, game: G, rng: Random) -> None:
        self.game = game
        self.rng = rng
        self.history: list[Event] = []
        self.faces: dict[Card, Face] = {}  # of every handle so far, spent or not
        self.live: set[Card] = set()
        self._public: dict[Card, Face] = {}
        self._private: dict[Seat | None, dict[Card, Face]] = {}  # what each seat's own key opens
        self._next = Card(0)

    @classmethod
    def taking_over(
        cls,
        game: G,
        faces: Faces,
        shown: Mapping[Seat | None, Collection[Card]],
        rng: Random,
    ) -> Self:
        """Go on with a game in progress.

        `shown` has the cards that each seat has seen, and under None those that everyone has.
        """
        dealer = cls(game, rng)
        dealer.faces, dealer.live = dict(faces), set(faces)
        for seat, cards in shown.items():
            seen = dealer._public if seat is None else dealer._private.setdefault(seat, {})
            seen.update((card, faces[card]) for card in cards if card in faces)
        dealer._next = Card(1 + max(chain(faces, *shown.values())))
        return dealer

    def mix(self, faces: list[Face], first: Card) -> Sequence[Face]:
        """Return the order of `faces` under the new handles that count up from `first`."""
        self.rng.shuffle(faces)
        return faces

    def toss(self, sizes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.rng.randrange(size) for size in sizes)

    def view(self, seat: Seat | None) -> View[G]:
        """Return a snapshot for one seat, or for a spectator if `seat` is None."""
        faces = self._public | self._private.get(seat, {})
        return View(self.game.copy(), seat, faces, tuple(self.history))

    def step(self, moves: Mapping[Seat, Move] | None = None) -> list[Event]:
        """Serve one need. A `Choose` takes a move from each of its seats."""
        assert self.game.need is not None, "the game is over"
        events = self.game.advance(self._serve(self.game.need, moves or {}))
        self.history += events
        return events

    def settle(self) -> Choose | None:
        """Serve needs until seats have to choose. None means that the game is over."""
        while not isinstance(self.game.need, Choose | None):
            self.step()
        return self.game.need

    def _serve(self, need: needs.Need, moves: Mapping[Seat, Move]) -> needs.DealerResult:
        match need:
            case Choose():
                return self._choose(need, moves)
            case needs.Show(hands):
                _check_count(sum(len(cards) for _, cards in hands))
                for seat, cards in hands:
                    self._check_live(cards)
                    self._learn(seat, cards)
                return needs.Shown()
            case needs.Reveal(cards):
                return needs.Revealed(self._publish(cards))
            case needs.Open(faces):
                cards = self._allot(faces)
                self._publish(cards)
                return needs.Dealt(cards)
            case needs.Shuffle(cards):
                return needs.Dealt(self._remask((), cards))
            case needs.Remask(seat, cards):
                return needs.Dealt(self._pick(seat, cards, ()))
            case needs.Lacks(seat, cards, face):
                return self._lacks(seat, cards, face)
            case needs.Coin(sizes):
                return needs.Tossed(self.toss(sizes))

    def _choose(self, prompt: Choose, moves: Mapping[Seat, Move]) -> needs.Answered:
        if set(moves) != set(prompt.seats):
            raise IllegalMove(f"{prompt.topic} is for seats {prompt.seats}, not {tuple(moves)}")
        picks = {seat: offer_taken(prompt, moves[seat], self.faces).pick for seat in prompt.seats}
        answers = {}
        for seat, pick in picks.items():
            move = moves[seat]
            cards = self._pick(seat, pick.cards, move.cards) if pick else ()
            picked, rest = cards[: len(move.cards)], cards[len(move.cards) :]
            faces = self._publish(picked) if pick and pick.facing is Facing.UP else ()
            answers[seat] = Answer(move.action, move.target, picked, rest, faces)
        return needs.Answered(answers)

    def _lacks(self, seat: Seat, cards: Cards, face: Face) -> needs.Missed | needs.Found:
        self._check_known(seat, cards)
        held = next((card for card in cards if self.faces[card] == face), None)
        if held is None:
            return needs.Missed()
        new = self._pick(seat, cards, (held,))
        self._publish(new[:1])
        return needs.Found(new[0], new[1:])

    def _pick(self, seat: Seat, cards: Cards, chosen: Cards) -> Cards:
        self._check_known(seat, cards)
        new = self._remask(chosen, tuple(card for card in cards if card not in chosen))
        self._learn(seat, new)
        return new

    def _remask(self, first: Cards, rest: Cards) -> Cards:
        """Swap handles for new ones: `first` in their order, and then `rest` in any."""
        self._check_live(first + rest)
        self.live.difference_update(first + rest)
        kept = self._allot(self.faces[card] for card in first)
        faces = [self.faces[card] for card in rest]
        return kept + self._allot(self.mix(faces, self._next))

    def _allot(self, faces: Iterable[Face]) -> Cards:
        new = {Card(number): face for number, face in enumerate(faces, self._next)}
        self._next = Card(self._next + len(new))
        self.faces |= new
        self.live.update(new)
        return tuple(new)

    def _learn(self, seat: Seat, cards: Cards) -> None:
        self._private.setdefault(seat, {}).update((card, self.faces[card]) for card in cards)

    def _publish(self, cards: Cards) -> tuple[Face, ...]:
        self._check_live(cards)
        self._public.update((card, self.faces[card]) for card in cards)
        return tuple(self.faces[card] for card in cards)

    def _check_live(self, cards: Cards) -> None:
        _check_count(len(cards))
        if len(self.live.intersection(cards)) != len(cards):
            raise AssertionError(f"a spent, lost or repeated card is among {cards}")

    def _check_known(self, seat: Seat, cards: Cards) -> None:
        self._check_live(cards)
        known = self._private.get(seat, {})
        if not all(card in known or card in self._public for card in cards):
            raise AssertionError(f"seat {seat} does not know all of {cards}")


def _check_count(cards: int) -> None:
    if cards > MAX_CARDS:
        raise AssertionError(f"one need takes at most {MAX_CARDS} cards, not {cards}")
