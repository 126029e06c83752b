"""The step in which players choose: which offer they take, and which cards they pick for it."""

from dataclasses import dataclass, replace
from random import Random

from netcore.cards.hashing import DIGEST_SIZE
from netcore.cards.masking import Masked
from netcore.cards.seals import seal
from netcore.cards.shuffle import check_shuffle, make_shuffle
from netcore.codec import Value, blob, exactly, fields, flag, number
from netcore.games.base import offer_taken
from netcore.games.needs import Choose, Face, Facing, Offer, Pick
from netcore.table.deal import Deal, Sight
from netcore.table.rounds import Foul, Intent, Round, Speaker, Speech, random_order
from netcore.text import WORD


@dataclass(frozen=True, slots=True)
class Choice:
    who: Speaker
    offer: Offer
    timed_out: bool
    hand: tuple[Masked, ...] = ()  # after a pick: re-masked, with the picked cards first
    declared: tuple[Face, ...] = ()
    seals: tuple[bytes, ...] = ()


class ChoiceRound(Round[Choice]):
    subject = "a move"

    def __init__(self, prompt: Choose, deal: Deal, sight: Sight) -> None:
        self.prompt = self._prompt = prompt
        self.speakers = tuple(sorted(prompt.seats))
        self._deal = deal
        self._sight = sight

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        assert intent is not None
        move = intent.move
        pick = offer_taken(self._prompt, move, self._sight.faces).pick
        head: list[Value] = [str(move.action), move.target, int(intent.timed_out)]
        if pick is None or not pick.cards:
            return Speech([*head, []])
        order = random_order(len(pick.cards), rng, first=[pick.cards.index(c) for c in move.cards])
        hand, shuffle = make_shuffle(
            who.context, self._deal.joint_key, self._deal.masked(pick.cards), order, rng
        )
        claims: list[Value] = []
        for index, card in enumerate(move.cards):
            face = self._sight.faces[card]
            if pick.facing is Facing.UP:
                claims.append(face)
            elif pick.facing is Facing.SEALED:
                salt = self._deal.salt(who.seat, who.step, index)
                claims.append(seal(who.context, hand[index], face, salt))
        return Speech([*head, [shuffle, claims]], order)

    def hear(self, who: Speaker, body: Value) -> Choice:
        action, target, timed_out, picked = fields(body, 4)
        offer = self._prompt.offer(WORD.read(action), number(target))
        if offer is None:
            raise Foul(who.seat, f"made a move that the rules did not allow ({action!r})")
        choice = Choice(who, offer, flag(timed_out))
        if offer.pick is None or not offer.pick.cards:
            fields(picked, 0)
            return choice
        return self._hear_pick(choice, offer.pick, picked)

    def _hear_pick(self, choice: Choice, pick: Pick, value: Value) -> Choice:
        shuffle, claims = fields(value, 2)
        before = self._deal.masked(pick.cards)
        hand = check_shuffle(choice.who.context, self._deal.joint_key, before, shuffle)
        choice = replace(choice, hand=hand)
        match pick.facing:
            case Facing.HIDDEN:
                fields(claims, 0)
                return choice
            case Facing.SEALED:
                seals = exactly(pick.count, lambda claim: blob(claim, DIGEST_SIZE), claims)
                return replace(choice, seals=seals)
            case Facing.UP:
                faces = exactly(pick.count, lambda c: number(c, self._sight.face_count), claims)
                if pick.allowed is not None and not pick.allowed.issuperset(faces):
                    raise Foul(choice.who.seat, "played a card that the rules did not allow there")
                return replace(choice, declared=faces)
