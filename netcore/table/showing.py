"""The steps that let one seat, or everyone, see cards.

Nobody asks for a share or a pass: every node works out from the rules who owes which.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from netcore.codec import Value, blob, fields, number
from netcore.crypto.group import Point
from netcore.crypto.hashing import SALT_SIZE
from netcore.crypto.masking import Masked
from netcore.crypto.proofs import check_pass, check_shares, make_pass, make_shares
from netcore.games.needs import Card, Cards, Face, Seat
from netcore.phrases import phrase
from netcore.table.deal import EncryptedDeal, Lock
from netcore.table.rounds import Intent, Round, Speaker, Speech, Violation

FALSE_SEAL = phrase("sealed one card and laid another")


@dataclass(slots=True)
class Owed:
    """The decryption shares and the passed cards that one seat owes in a step."""

    shares: dict[Card, Masked] = field(default_factory=dict)
    passes: dict[Card, tuple[Masked, Point]] = field(default_factory=dict)  # and the new key


@dataclass(frozen=True, slots=True)
class Delivery:
    """The shares and the passed cards that one seat has sent, once they have been checked."""

    shares: Mapping[Card, Point]
    passes: Mapping[Card, Masked]


class ShowRound(Round[Delivery]):
    """Seats send the shares and the passes that bring cards under another key."""

    def __init__(self, deal: EncryptedDeal, owed: Mapping[Seat, Owed]) -> None:
        self.deal, self.owed = deal, owed
        self.speakers = tuple(sorted(owed))
        passing = any(each.passes for each in owed.values())
        self.subject = phrase("a passed card") if passing else phrase("decryption shares")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        owed, secret = self.owed[who.seat], self.deal.secrets[who.seat]
        cards = list(owed.shares.values())
        shares = make_shares(who.context, secret, cards, rng) if cards else []
        passes = [make_pass(who.context, secret, *each, rng) for each in owed.passes.values()]
        return Speech([shares, passes])

    def hear(self, who: Speaker, body: Value) -> Delivery:
        owed, key = self.owed[who.seat], self.deal.keys[who.seat]
        shares, passes = fields(body, 2)
        points: tuple[Point, ...] = ()
        if owed.shares:
            points = check_shares(who.context, key, list(owed.shares.values()), shares)
        else:
            fields(shares, 0)
        given = zip(owed.passes.items(), fields(passes, len(owed.passes)), strict=True)
        copies = {card: check_pass(who.context, key, *due, value) for (card, due), value in given}
        return Delivery(dict(zip(owed.shares, points, strict=True)), copies)


@dataclass(frozen=True, slots=True)
class Unmasking:
    """What one seat has sent to turn cards over for everyone, once it has been checked."""

    shares: Mapping[Card, Point]
    sealed: Mapping[Card, Face]  # what the speaker's seals turned out to say


class RevealRound(Round[Unmasking]):
    """The seats whose keys the cards are under send their shares, and open their own seals."""

    subject = phrase("decryption shares")

    def __init__(self, deal: EncryptedDeal, cards: Cards) -> None:
        self.deal = deal
        self.locks = {card: self._lock_to_open(card) for card in cards}
        self.speakers = tuple(sorted(frozenset().union(*self.locks.values())))

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        deal, cards = self.deal, list(self._owed(who.seat).values())
        openings = []
        for card in self._sealed_by(who.seat):
            made = deal.seals[card]
            openings.append((deal.known.faces[card], deal.salt(who.seat, made.step, made.index)))
        shares = make_shares(who.context, deal.secrets[who.seat], cards, rng)
        return Speech([shares, openings])

    def hear(self, who: Speaker, body: Value) -> Unmasking:
        deal, owed = self.deal, self._owed(who.seat)
        encoded, openings = fields(body, 2)
        points = check_shares(who.context, deal.keys[who.seat], [*owed.values()], encoded)
        shares = dict(zip(owed, points, strict=True))
        cards = self._sealed_by(who.seat)
        sealed = {}
        for card, opening in zip(cards, fields(openings, len(cards)), strict=True):
            face, salt = fields(opening, 2)
            sealed[card] = number(face, deal.known.face_count)
            if not deal.seals[card].matches(sealed[card], blob(salt, SALT_SIZE)):
                raise Violation(
                    who.seat, phrase("opened a seal as a different card from the one sealed")
                )
            alone = self.locks[card] == {who.seat}
            if alone and deal.known.read(owed[card], [shares[card]]) != sealed[card]:
                raise Violation(who.seat, FALSE_SEAL)
        return Unmasking(shares, sealed)

    def faces(self, said: Mapping[Seat, Unmasking]) -> list[Face]:
        return [
            self.deal.known.read(self.deal.copies[card][lock], [said[s].shares[card] for s in lock])
            for card, lock in self.locks.items()
        ]

    def _lock_to_open(self, card: Card) -> Lock:
        holders, made = self.deal.holders(card), self.deal.seals.get(card)
        if not holders:
            return self.deal.joint
        return self.deal.own(made.seat if made and made.seat in holders else holders[0])

    def _owed(self, seat: Seat) -> dict[Card, Masked]:
        copies = self.deal.copies
        return {card: copies[card][lock] for card, lock in self.locks.items() if seat in lock}

    def _sealed_by(self, seat: Seat) -> list[Card]:
        seals = self.deal.seals
        return [card for card in self.locks if card in seals and seals[card].seat == seat]
