"""The steps in which a seat goes through its own hand: to choose a move, or to find a card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from netcore.codec import Value, blob, exactly, fields, flag, number
from netcore.crypto import proofs
from netcore.crypto.group import IDENTITY, Point
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.crypto.masking import Masked, face_point, unmask
from netcore.crypto.seals import seal
from netcore.crypto.shuffle import check_shuffle, make_shuffle
from netcore.games.base import offer_taken
from netcore.games.needs import Cards, Choose, Face, Facing, Offer, Pick, Seat
from netcore.phrases import phrase
from netcore.table.deal import EncryptedDeal
from netcore.table.rounds import Intent, Round, Speaker, Speech, Violation, random_order
from netcore.text import WORD

FALSE_FACE = phrase("announced one card and played another")
FALSE_FIND = phrase("handed over a different card from the one named")
FALSE_DENIAL = phrase("denied holding a card that was in their hand")


def hand_of(deal: EncryptedDeal, seat: Seat, cards: Cards) -> tuple[Point, tuple[Masked, ...]]:
    """Return the key under which a seat re-masks its hand, and the hand under that key."""
    lock = deal.own(seat)
    return deal.key(lock), deal.masked(cards, lock)


def _turn_over(deal: EncryptedDeal, who: Speaker, cards: Sequence[Masked], rng: Random) -> Value:
    """Make the shares with which everyone can read these cards of the speaker's."""
    return proofs.make_shares(who.context, deal.secrets[who.seat], cards, rng)


def _turned_over(
    deal: EncryptedDeal, who: Speaker, cards: Sequence[Masked], value: Value
) -> list[Point]:
    """Check the speaker's shares, and return the points that the cards unmask to."""
    shares = proofs.check_shares(who.context, deal.keys[who.seat], cards, value)
    return [unmask(card, [share]) for card, share in zip(cards, shares, strict=True)]


@dataclass(frozen=True, slots=True)
class Choice:
    """A seat's answer to a prompt, once its proofs have been checked."""

    who: Speaker
    offer: Offer
    timed_out: bool
    hand: tuple[Masked, ...] = ()  # after a pick: re-masked, with the picked cards first
    declared: tuple[Face, ...] = ()
    seals: tuple[bytes, ...] = ()


class ChoiceRound(Round[Choice]):
    """Each seat that is asked takes up an offer. To pick cards, it shuffles them to the front."""

    subject = phrase("a move")

    def __init__(self, prompt: Choose, deal: EncryptedDeal) -> None:
        self.prompt = self._prompt = prompt
        self.speakers = tuple(sorted(prompt.seats))
        self._deal = deal

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        assert intent is not None
        deal, move = self._deal, intent.move
        pick = offer_taken(self._prompt, move, deal.known.faces).pick
        head: list[Value] = [str(move.action), move.target, int(intent.timed_out)]
        if pick is None or not pick.cards:
            return Speech([*head, []])
        order = random_order(len(pick.cards), rng, first=[pick.cards.index(c) for c in move.cards])
        hand, shuffle = make_shuffle(who.context, *hand_of(deal, who.seat, pick.cards), order, rng)
        faces = [deal.known.faces[card] for card in move.cards]
        claims: Value = []
        if pick.facing is Facing.UP:
            claims = self._lay_face_up(who, hand[: pick.count], faces, rng)
        elif pick.facing is Facing.SEALED:
            claims = [
                seal(who.context, hand[index], face, deal.salt(who.seat, who.step, index))
                for index, face in enumerate(faces)
            ]
        return Speech([*head, [shuffle, claims]], order)

    def hear(self, who: Speaker, body: Value) -> Choice:
        action, target, timed_out, picked = fields(body, 4)
        offer = self._prompt.offer(WORD.read(action), number(target))
        if offer is None:
            raise Violation(
                who.seat,
                phrase("made a move that the rules did not allow ({action})", action=repr(action)),
            )
        choice = Choice(who, offer, flag(timed_out))
        if offer.pick is None or not offer.pick.cards:
            fields(picked, 0)
            return choice
        return self._hear_pick(choice, offer.pick, picked)

    def _hear_pick(self, choice: Choice, pick: Pick, value: Value) -> Choice:
        who = choice.who
        shuffle, claims = fields(value, 2)
        hand = check_shuffle(who.context, *hand_of(self._deal, who.seat, pick.cards), shuffle)
        choice = replace(choice, hand=hand)
        match pick.facing:
            case Facing.HIDDEN:
                fields(claims, 0)
                return choice
            case Facing.SEALED:
                seals = exactly(pick.count, lambda claim: blob(claim, DIGEST_SIZE), claims)
                return replace(choice, seals=seals)
            case Facing.UP:
                faces = self._see_face_up(who, pick, hand[: pick.count], claims)
                return replace(choice, declared=faces)

    def _lay_face_up(
        self, who: Speaker, cards: Sequence[Masked], faces: Sequence[Face], rng: Random
    ) -> Value:
        return [faces, _turn_over(self._deal, who, cards, rng)]

    def _see_face_up(
        self, who: Speaker, pick: Pick, cards: Sequence[Masked], claims: Value
    ) -> tuple[Face, ...]:
        announced, shares = fields(claims, 2)
        faces = self._read_faces(who, pick, announced)
        if _turned_over(self._deal, who, cards, shares) != list(map(face_point, faces)):
            raise Violation(who.seat, FALSE_FACE)
        return faces

    def _read_faces(self, who: Speaker, pick: Pick, value: Value) -> tuple[Face, ...]:
        faces = exactly(pick.count, lambda face: number(face, self._deal.known.face_count), value)
        if pick.allowed is not None and not pick.allowed.issuperset(faces):
            raise Violation(who.seat, phrase("played a card that the rules did not allow there"))
        return faces


@dataclass(frozen=True, slots=True)
class HandSearch:
    """What a seat found when it looked through its hand for a named face."""

    found: bool
    cards: tuple[Masked, ...]  # the hand with that card first, or else the blinded differences

    @property
    def to_turn_over(self) -> tuple[Masked, ...]:
        return self.cards[:1] if self.found else self.cards


@dataclass
class LacksRound(Round[HandSearch]):
    """A seat gives up a named card, or proves that its hand does not hold it."""

    speakers: tuple[Seat]
    deal: EncryptedDeal
    cards: Cards
    face: Face
    subject = phrase("an answer about a named card")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        search, proof, order = self._search(who, rng)
        shares = _turn_over(self.deal, who, search.to_turn_over, rng)
        return Speech([int(search.found), proof, shares], order)

    def hear(self, who: Speaker, body: Value) -> HandSearch:
        found, proof, shares = fields(body, 3)
        search = self._check_search(who, found, proof)
        points = _turned_over(self.deal, who, search.to_turn_over, shares)
        if search.found and points != [face_point(self.face)]:
            raise Violation(who.seat, FALSE_FIND)
        if IDENTITY in points:
            raise Violation(who.seat, FALSE_DENIAL)
        return search

    def _search(self, who: Speaker, rng: Random) -> tuple[HandSearch, Value, list[int]]:
        """Return what the seat finds, the proof, and its hand's new order if that has changed."""
        key, hand = hand_of(self.deal, who.seat, self.cards)
        faces = [self.deal.known.faces[card] for card in self.cards]
        if self.face not in faces:
            made = [proofs.make_blinded(who.context, card, self.face, rng) for card in hand]
            return HandSearch(False, tuple(card for card, _ in made)), made, []
        order = random_order(len(hand), rng, first=[faces.index(self.face)])
        after, shuffle = make_shuffle(who.context, key, hand, order, rng)
        return HandSearch(True, after), shuffle, order

    def _check_search(self, who: Speaker, found: Value, proof: Value) -> HandSearch:
        key, hand = hand_of(self.deal, who.seat, self.cards)
        if flag(found):
            return HandSearch(True, check_shuffle(who.context, key, hand, proof))
        pairs = zip(hand, fields(proof, len(hand)), strict=True)
        return HandSearch(
            False, tuple(proofs.check_blinded(who.context, c, self.face, p) for c, p in pairs)
        )
