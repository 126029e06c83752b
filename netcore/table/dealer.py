"""The encrypted dealer: serves the needs of any game with Barnett-Smart mental poker.

A card that nobody has seen is under the joint key. Once it is in a hand it is under its owner's key
alone, so nobody else is needed to open it, and nobody's leaving can spoil it.

Each operation is a generator. It yields a Round, and is resumed with what every speaker said in
it, already checked. Every node runs the same generators on the same messages. An operation changes
nothing until its last step has closed, so a removal can drop it anywhere.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import Any, TypeVar

from netcore.codec import Value, blob, exactly, number
from netcore.crypto.group import read_scalar
from netcore.crypto.hashing import SALT_SIZE
from netcore.crypto.masking import Masked, unmask
from netcore.crypto.seals import toss
from netcore.games import needs
from netcore.games.needs import Answer, Card, Cards, DealerResult, Face, Manner, Need, Seat
from netcore.table.choices import Choice, ChoiceRound, LacksRound, hand_of
from netcore.table.deal import EncryptedDeal, KnownCards, Lock, Seal
from netcore.table.events import DealStage
from netcore.table.rounds import (
    CommitRound,
    Intent,
    KeyRound,
    OpeningRound,
    Round,
    ShuffleRound,
    Speaker,
    Violation,
)
from netcore.table.showing import FALSE_SEAL, Owed, RevealRound, ShowRound

T = TypeVar("T")
Notes = Mapping[tuple[int, Seat], Value]  # the local seats' secrets, by step and seat
Operation = Generator[Round[Any], Mapping[Seat, Any], T]


class Dealer:
    """Serves each need of the rules as an operation: a series of rounds among the seats."""

    deal_class = EncryptedDeal
    choice_class = ChoiceRound

    def __init__(self, seats: tuple[Seat, ...], face_count: int, notes: Notes) -> None:
        self.seats = seats
        self.known = KnownCards(face_count)
        self.deals: list[EncryptedDeal] = []  # one once the keys are in; only protocol 1 has more
        self.progress: tuple[DealStage, float] | None = None
        self.timed_out: list[Seat] = []  # for the table to collect
        self.last_step = 0  # the number of the step whose round an operation was last resumed with
        self._notes = notes
        self._handles = map(Card, count())

    @property
    def deal(self) -> EncryptedDeal:
        return self.deals[-1]

    def prepare(self) -> Operation[None]:
        """Get the card keys. This runs before the first operation, and after each removal."""
        if not self.deals:
            yield from self._new_deal()

    def remove(self, seats: Collection[Seat]) -> frozenset[Card]:
        """Go on without some seats. Return the cards that are lost with them."""
        self.seats = tuple(seat for seat in self.seats if seat not in seats)
        self.timed_out.clear()
        if not self.deals:
            return frozenset()
        self.deal.joint = frozenset(self.seats)
        return self.deal.lost()

    def serve(self, need: Need) -> Operation[DealerResult]:
        match need:
            case needs.Choose():
                self.progress = None
                return needs.Answered((yield from self._choose(need)))
            case needs.Open(faces):
                cards = tuple(islice(self._handles, len(faces)))
                self.known.publish(cards, faces, self.last_step)
                return needs.Dealt(cards)
            case needs.Shuffle(cards):
                return needs.Dealt((yield from self._shuffle(cards)))
            case needs.Remask(seat, cards):
                return needs.Dealt((yield from self._remask(seat, cards)))
            case needs.Show(hands):
                yield from self._show({card: seat for seat, cards in hands for card in cards})
                return needs.Shown()
            case needs.Reveal(cards):
                return needs.Revealed((yield from self._reveal(cards)))
            case needs.Lacks(seat, cards, face):
                return (yield from self._lacks(seat, cards, face)) if cards else needs.Missed()
            case needs.Coin(sizes):
                return needs.Tossed(toss((yield from self.coin()), sizes))

    def coin(self) -> Operation[list[bytes]]:
        """Get a random contribution from every seat, each fixed before any is seen."""
        commit = CommitRound(self.seats, lambda _who, _intent, rng: rng.randbytes(SALT_SIZE))
        opened = yield from self._commit_and_open(commit, lambda _, value: blob(value, SALT_SIZE))
        return [opened[seat] for seat in self.seats]

    def _new_deal(self) -> Operation[None]:
        keys = yield from self._collect(KeyRound(self.seats))
        secrets = {seat: read_scalar(note) for seat, note in self._last_notes().items()}
        self.deals.append(self.deal_class(keys, secrets, self.known))

    def _choose(self, prompt: needs.Choose) -> Operation[dict[Seat, Answer]]:
        round_ = self.choice_class(prompt, self.deal)
        if prompt.manner is Manner.SECRET:

            def body(who: Speaker, intent: Intent | None, rng: Random) -> Value:
                return round_.say(who, intent, rng).body

            commit = CommitRound(round_.speakers, body, prompt)
            choices = yield from self._commit_and_open(commit, round_.hear)
        else:
            choices = yield from self._collect(round_)
        answers = {}
        for seat, choice in choices.items():
            if choice.timed_out:
                self.timed_out.append(seat)
            answers[seat] = self._answer(seat, choice)
            yield from self._confirm(seat, answers[seat])
        return answers

    def _answer(self, seat: Seat, choice: Choice) -> Answer:
        offer, who = choice.offer, choice.who
        if offer.pick is None:
            return Answer(offer.action, offer.target)
        hand = self._shuffled_hand(seat, offer.pick.cards, choice.hand)
        picked, rest = hand[: offer.pick.count], hand[offer.pick.count :]
        for index, digest in enumerate(choice.seals):
            made = Seal(seat, who.step, index, who.context, choice.hand[index], digest)
            self.deal.seals[picked[index]] = made
        return Answer(offer.action, offer.target, picked, rest, choice.declared)

    def _confirm(self, seat: Seat, answer: Answer) -> Operation[None]:
        """Publish the cards that were laid face up. Their shares came too, so it takes no step."""
        if answer.faces:
            self.known.publish(answer.picked, answer.faces, self.last_step)
        yield from ()

    def _shuffle(self, cards: Cards) -> Operation[Cards]:
        if not cards:
            return ()
        deal = self.deal
        key = deal.key(deal.joint)
        owed: dict[Seat, Owed] = defaultdict(Owed)
        for card in self._hidden(cards):
            for holder in deal.holders(card)[:1]:
                owed[holder].passes[card] = (deal.copies[card][deal.own(holder)], key)
        passed: dict[Card, Masked] = {}
        if owed:
            for each in (yield from self._collect(ShowRound(deal, owed))).values():
                passed |= each.passes
        deck = tuple(passed.get(card) or deal.masked([card], deal.joint)[0] for card in cards)
        for done, seat in enumerate(self.seats):
            self.progress = (DealStage.SHUFFLING, (done + 0.5) / (len(self.seats) + 1))
            deck = (yield from self._collect(ShuffleRound((seat,), key, deck, False)))[seat]
        self.progress = (DealStage.DEALING, 1 - 0.5 / (len(self.seats) + 1))
        return self._new_handles(deck, deal.joint)

    def _remask(self, seat: Seat, cards: Cards) -> Operation[Cards]:
        if not cards:
            return ()
        key, hand = hand_of(self.deal, seat, cards)
        said = yield from self._collect(ShuffleRound((seat,), key, hand, remember=True))
        return self._shuffled_hand(seat, cards, said[seat])

    def _show(self, viewers: Mapping[Card, Seat]) -> Operation[None]:
        deal = self.deal
        unseen = [c for c in self._hidden(tuple(viewers)) if viewers[c] not in deal.holders(c)]
        if not unseen:
            return
        owed: dict[Seat, Owed] = defaultdict(Owed)
        for card in unseen:
            viewer = viewers[card]
            if holders := deal.holders(card):
                held = deal.copies[card][deal.own(holders[0])]
                owed[holders[0]].passes[card] = (held, deal.keys[viewer])
            else:
                for seat in deal.joint - {viewer}:
                    owed[seat].shares[card] = deal.copies[card][deal.joint]
        said = (yield from self._collect(ShowRound(deal, owed))).values()
        copies = {card: copy for each in said for card, copy in each.passes.items()}
        for card in unseen:
            if card not in copies:  # with the others' shares taken off, only the viewer's is left
                joint = deal.copies[card][deal.joint]
                shares = [each.shares[card] for each in said if card in each.shares]
                copies[card] = Masked(joint.a, unmask(joint, shares))
            deal.keep(card, viewers[card], copies[card])
            self.known.learn(viewers[card], (card,), self.last_step)
        ours = (card for card in unseen if viewers[card] in deal.secrets)
        deal.read({card: (frozenset({viewers[card]}), copies[card]) for card in ours})

    def _reveal(self, cards: Cards) -> Operation[tuple[Face, ...]]:
        if hidden := self._hidden(cards):
            round_ = RevealRound(self.deal, hidden)
            said = yield from self._collect(round_)
            self.known.publish(hidden, round_.faces(said), self.last_step)
            for seat, each in said.items():  # protocol 1's seals show only once all shares are in
                if any(self.known.faces[card] != face for card, face in each.sealed.items()):
                    raise Violation(seat, FALSE_SEAL)
        return tuple(self.known.faces[card] for card in cards)

    def _lacks(self, seat: Seat, cards: Cards, face: Face) -> Operation[DealerResult]:
        search = (yield from self._collect(LacksRound((seat,), self.deal, cards, face)))[seat]
        if not search.found:
            return needs.Missed()
        hand = self._shuffled_hand(seat, cards, search.cards)
        self.known.publish(hand[:1], [face], self.last_step)
        return needs.Found(hand[0], hand[1:])

    def _commit_and_open(
        self, commit: CommitRound, read: Callable[[Speaker, Value], T]
    ) -> Operation[Mapping[Seat, T]]:
        made = yield from self._collect(commit)
        opening = OpeningRound(commit.speakers, made, self._last_notes(), read)
        return (yield from self._collect(opening))

    def _collect(self, round_: Round[T]) -> Operation[Mapping[Seat, T]]:
        """Run one round, and return what each of its speakers said."""
        return (yield round_)

    def _hidden(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if not self.known.is_public(card))

    def _last_notes(self) -> dict[Seat, Value]:
        """Return the secrets that the local seats kept from the step that closed last."""
        step, notes = self.last_step, self._notes
        return {seat: notes[step, seat] for seat in self.seats if (step, seat) in notes}

    def _new_handles(self, masked: Sequence[Masked], lock: Lock) -> Cards:
        cards = {next(self._handles): {lock: card} for card in masked}
        self.deal.copies.update(cards)
        return tuple(cards)

    def _shuffled_hand(self, seat: Seat, before: Cards, after: Sequence[Masked]) -> Cards:
        """Make handles for a hand that its owner has shuffled. Only the owner knows the order."""
        cards = self._new_handles(after, self.deal.own(seat))
        self.known.learn(seat, cards, self.last_step)
        if cards and (note := self._last_notes().get(seat)) is not None:
            for card, source in zip(cards, exactly(len(cards), number, note), strict=True):
                self.known.faces[card] = self.known.faces[before[source]]
        return cards
