"""The encrypted dealer: serves the needs of any game with Barnett-Smart mental poker.

Each operation is a generator. It yields a Round, and is resumed with what every speaker said in
it, already checked. Every node runs the same generators on the same messages.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, TypeVar

from netcore.cards.group import IDENTITY, read_scalar, times
from netcore.cards.hashing import SALT_SIZE
from netcore.cards.masking import Masked, open_card, unmask
from netcore.cards.seals import toss
from netcore.codec import Value, blob, exactly, number
from netcore.games import needs
from netcore.games.needs import Answer, Card, Cards, Face, Manner, Need, Result, Seat
from netcore.table.choices import Choice, ChoiceRound
from netcore.table.deal import Deal, Seal, Sight
from netcore.table.rounds import (
    CommitRound,
    Foul,
    Intent,
    KeyRound,
    LacksRound,
    OpeningRound,
    Round,
    ShareRound,
    ShuffleRound,
    Speaker,
)

T = TypeVar("T")
Notes = Mapping[tuple[int, Seat], Value]  # the local seats' secrets, by step and seat


@dataclass(frozen=True, slots=True)
class Heard:
    step: int
    said: Mapping[Seat, Any]


Script = Generator[Round[Any], Heard, T]


class Dealer:
    def __init__(self, seats: tuple[Seat, ...], face_count: int, notes: Notes) -> None:
        self.seats = seats
        self.sight = Sight(face_count)
        self.deals: list[Deal] = []
        self.progress: tuple[str, float] | None = None
        self.timed_out: list[Seat] = []  # for the table to collect
        self._notes = notes
        self._handles = map(Card, count())
        self._step = 0  # the one that closed last

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    def new_deal(self) -> Script[None]:
        keys = yield from self._hold(KeyRound(self.seats))
        secrets = {seat: read_scalar(note) for seat, note in self._last_notes().items()}
        self.deals.append(Deal(keys, secrets))

    def serve(self, need: Need) -> Script[Result]:
        match need:
            case needs.Choose():
                self.progress = None
                return needs.Answered((yield from self._choose(need)))
            case needs.Open(faces):
                cards = self._enrol([open_card(face, self.deal.joint_key) for face in faces])
                self.sight.publish(cards, faces, self._step)
                return needs.Dealt(cards)
            case needs.Shuffle(cards):
                return needs.Dealt((yield from self._shuffle(cards)))
            case needs.Remask(seat, cards):
                return needs.Dealt((yield from self._remask(seat, cards)))
            case needs.Show(hands):
                yield from self._show(hands)
                return needs.Shown()
            case needs.Reveal(cards):
                return needs.Revealed((yield from self._reveal(cards)))
            case needs.Lacks(seat, cards, face):
                return (yield from self._lacks(seat, cards, face))
            case needs.Coin(sizes):
                return needs.Tossed(toss((yield from self.coin()), sizes))

    def coin(self) -> Script[list[bytes]]:
        """Every seat's random contribution, each fixed before any was seen."""
        commit = CommitRound(self.seats, lambda _who, _intent, rng: rng.randbytes(SALT_SIZE))
        opened = yield from self._open(commit, lambda _who, value: blob(value, SALT_SIZE))
        return [opened[seat] for seat in self.seats]

    def _choose(self, prompt: needs.Choose) -> Script[dict[Seat, Answer]]:
        round_ = ChoiceRound(prompt, self.deal, self.sight)
        if prompt.manner is Manner.SECRET:

            def body(who: Speaker, intent: Intent | None, rng: Random) -> Value:
                return round_.say(who, intent, rng).body

            choices = yield from self._open(CommitRound(round_.speakers, body, prompt), round_.hear)
        else:
            choices = yield from self._hold(round_)
        answers = {}
        for seat, choice in choices.items():
            if choice.timed_out:
                self.timed_out.append(seat)
            answers[seat] = yield from self._answer(seat, choice)
        return answers

    def _answer(self, seat: Seat, choice: Choice) -> Script[Answer]:
        offer, who = choice.offer, choice.who
        if offer.pick is None:
            return Answer(offer.action, offer.target)
        hand = self._follow(seat, offer.pick.cards, choice.hand)
        picked, rest = hand[: offer.pick.count], hand[offer.pick.count :]
        for index, digest in enumerate(choice.seals):
            self.deal.seals[picked[index]] = Seal(seat, who.step, index, who.context, digest)
        if choice.declared and (yield from self._reveal(picked)) != choice.declared:
            raise Foul(seat, "announced one card and played another")
        return Answer(offer.action, offer.target, picked, rest, choice.declared)

    def _shuffle(self, cards: Cards) -> Script[Cards]:
        if not cards:
            return ()
        deck = self.deal.masked(cards)
        for done, seat in enumerate(self.seats):
            self.progress = ("Shuffling", (done + 0.5) / (len(self.seats) + 1))
            said = yield from self._hold(ShuffleRound((seat,), self.deal.joint_key, deck, False))
            deck = said[seat]
        self.progress = ("Dealing", 1 - 0.5 / (len(self.seats) + 1))
        return self._enrol(deck)

    def _remask(self, seat: Seat, cards: Cards) -> Script[Cards]:
        if not cards:
            return ()
        hand = self.deal.masked(cards)
        said = yield from self._hold(ShuffleRound((seat,), self.deal.joint_key, hand, True))
        return self._follow(seat, cards, said[seat])

    def _show(self, hands: Sequence[tuple[Seat, Cards]]) -> Script[None]:
        deal = self.deal
        viewers: dict[Card, Seat] = {}
        for seat, cards in hands:
            for card in cards:
                if self.sight.is_public(card):
                    continue
                # Shown to a second seat, all of its shares would be public.
                if deal.shown_to.setdefault(card, seat) != seat:
                    raise AssertionError("one masked card is shown to at most one seat")
                viewers[card] = seat
        if not viewers:
            return
        owed = {s: [card for card, viewer in viewers.items() if viewer != s] for s in self.seats}
        masked = {seat: deal.masked(cards) for seat, cards in owed.items()}
        said = yield from self._hold(ShareRound(deal, self.sight, masked))
        given = [dict(zip(owed[seat], said[seat].points, strict=True)) for seat in said]
        for card, viewer in viewers.items():
            self.sight.learn(viewer, (card,), self._step)
            if viewer in deal.secrets:
                own = times(deal.secrets[viewer], deal.cards[card].a)
                shares = [own, *(points[card] for points in given if card in points)]
                self.sight.faces[card] = self.sight.read(deal.cards[card], shares)

    def _reveal(self, cards: Cards) -> Script[tuple[Face, ...]]:
        deal = self.deal
        if hidden := tuple(card for card in cards if not self.sight.is_public(card)):
            masked = deal.masked(hidden)
            sealed = tuple(card for card in hidden if card in deal.seals)
            owed = dict.fromkeys(self.seats, masked)
            said = yield from self._hold(ShareRound(deal, self.sight, owed, sealed))
            shares = zip(*(each.points for each in said.values()), strict=True)
            self.sight.publish(hidden, list(map(self.sight.read, masked, shares)), self._step)
            for seat, each in said.items():
                if any(self.sight.faces[card] != face for card, face in each.sealed.items()):
                    raise Foul(seat, "sealed one card and laid another")
        return tuple(self.sight.faces[card] for card in cards)

    def _lacks(self, seat: Seat, cards: Cards, face: Face) -> Script[Result]:
        if not cards:
            return needs.Missed()
        said = yield from self._hold(LacksRound((seat,), self.deal, self.sight, cards, face))
        search = said[seat]
        if search.found:
            hand = self._follow(seat, cards, search.cards)
            if (yield from self._reveal(hand[:1])) != (face,):
                raise Foul(seat, "handed over a different card from the one named")
            return needs.Found(hand[0], hand[1:])
        owed = dict.fromkeys(self.seats, search.cards)
        given = yield from self._hold(ShareRound(self.deal, self.sight, owed))
        shares = zip(*(each.points for each in given.values()), strict=True)
        if IDENTITY in map(unmask, search.cards, shares):
            raise Foul(seat, "denied holding a card that was in their hand")
        return needs.Missed()

    def _open(
        self, commit: CommitRound, read: Callable[[Speaker, Value], T]
    ) -> Script[Mapping[Seat, T]]:
        made = yield from self._hold(commit)
        return (
            yield from self._hold(OpeningRound(commit.speakers, made, self._last_notes(), read))
        )

    def _hold(self, round_: Round[T]) -> Script[Mapping[Seat, T]]:
        heard = yield round_
        self._step = heard.step
        return heard.said

    def _last_notes(self) -> dict[Seat, Value]:
        keys = [(self._step, seat) for seat in self.seats]
        return {key[1]: self._notes[key] for key in keys if key in self._notes}

    def _enrol(self, masked: Sequence[Masked]) -> Cards:
        cards = {next(self._handles): card for card in masked}
        self.deal.cards.update(cards)
        return tuple(cards)

    def _follow(self, seat: Seat, before: Cards, after: Sequence[Masked]) -> Cards:
        """Handles for a hand that its owner has just shuffled. Only the owner knows the order."""
        cards = self._enrol(after)
        self.sight.learn(seat, cards, self._step)
        if cards and (note := self._last_notes().get(seat)) is not None:
            for card, source in zip(cards, exactly(len(cards), number, note), strict=True):
                self.sight.faces[card] = self.sight.faces[before[source]]
        return cards
