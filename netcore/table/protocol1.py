"""How protocol 1 differs from protocol 2. It stays for its logs and its saved seats.

There, every card stays under the joint key. So opening one takes a step in which all speak, and a
removal loses every card and calls for new keys. Notices play no part at the end of a game.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from netcore.codec import Value, fields
from netcore.crypto.group import IDENTITY
from netcore.crypto.masking import Masked, unmask
from netcore.games import needs
from netcore.games.base import Event
from netcore.games.needs import Answer, Card, Cards, DealerResult, Face, Pick, Seat
from netcore.table import choices
from netcore.table.choices import ChoiceRound, HandSearch, LacksRound
from netcore.table.deal import EncryptedDeal, Lock
from netcore.table.dealer import Dealer, Operation
from netcore.table.messages import Message
from netcore.table.protocol2 import Protocol2Play, Protocol2Table
from netcore.table.rounds import Intent, Speaker, Speech, Violation
from netcore.table.showing import Owed, ShowRound


class _EncryptedDeal(EncryptedDeal):
    def own(self, seat: Seat) -> Lock:
        return frozenset(self.keys)

    def keep(self, card: Card, seat: Seat, copy: Masked) -> None:
        pass

    def masked(self, cards: Iterable[Card], lock: Lock) -> tuple[Masked, ...]:
        """Return the cards under this lock. One that was revealed keeps its ciphertext."""
        opened = super().masked
        return tuple(
            self.copies[card][lock] if card in self.copies else opened([card], lock)[0]
            for card in cards
        )


class _ChoiceRound(ChoiceRound):
    def _lay_face_up(
        self, who: Speaker, cards: Sequence[Masked], faces: Sequence[Face], rng: Random
    ) -> Value:
        return faces

    def _see_face_up(
        self, who: Speaker, pick: Pick, cards: Sequence[Masked], claims: Value
    ) -> tuple[Face, ...]:
        return self._read_faces(who, pick, claims)


class _LacksRound(LacksRound):
    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        search, proof, order = self._search(who, rng)
        return Speech([int(search.found), proof], order)

    def hear(self, who: Speaker, body: Value) -> HandSearch:
        return self._check_search(who, *fields(body, 2))


class _Dealer(Dealer):
    deal_class = _EncryptedDeal
    choice_class = _ChoiceRound

    def prepare(self) -> Operation[None]:
        self._shown_to: dict[Card, Seat] = {}
        yield from self._new_deal()

    def _confirm(self, seat: Seat, answer: Answer) -> Operation[None]:
        if answer.faces and (yield from self._reveal(answer.picked)) != answer.faces:
            raise Violation(seat, choices.FALSE_FACE)

    def _show(self, viewers: Mapping[Card, Seat]) -> Operation[None]:
        for card in self._hidden(tuple(viewers)):
            # Shown to a second seat, all of its shares would be public.
            if self._shown_to.setdefault(card, viewers[card]) != viewers[card]:
                raise AssertionError("one masked card is shown to at most one seat")
        yield from super()._show(viewers)

    def _lacks(self, seat: Seat, cards: Cards, face: Face) -> Operation[DealerResult]:
        search = (yield from self._collect(_LacksRound((seat,), self.deal, cards, face)))[seat]
        if search.found:
            hand = self._shuffled_hand(seat, cards, search.cards)
            if (yield from self._reveal(hand[:1])) != (face,):
                raise Violation(seat, choices.FALSE_FIND)
            return needs.Found(hand[0], hand[1:])
        blinded = dict(zip(cards, search.cards, strict=True))
        everyone = dict.fromkeys(self.seats, Owed(blinded))
        said = yield from self._collect(ShowRound(self.deal, everyone))
        for card, masked in blinded.items():
            if unmask(masked, [each.shares[card] for each in said.values()]) == IDENTITY:
                raise Violation(seat, choices.FALSE_DENIAL)
        return needs.Missed()


class _Play(Protocol2Play):
    dealer_class = _Dealer

    def _tell_rules(
        self, gone: set[Seat], lost: frozenset[Card], answers: Mapping[Seat, Answer]
    ) -> list[Event]:
        return self.game.remove_with_all_cards(gone, answers)


class Protocol1Table(Protocol2Table):
    """A table under protocol 1, where no notice is pending and evidence makes nobody the winner."""

    play_class = _Play

    @property
    def pending(self) -> dict[Seat, Message]:
        return {}

    @property
    def last_uncharged(self) -> Seat | None:
        return None

    def _proves_leaving(self, notice: Message) -> bool:
        return self._starts_by(notice, self.step.number)
