"""What the keys do in Monster Boo, and what they have chosen so far."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from netcore.games.base import Event, View
from netcore.games.boo import MonsterBoo, Phase, moves
from netcore.games.boo.cards import FAIRY
from netcore.games.boo.events import Played, Unchallenged, Verdict
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Card, Face, Move, Seat
from tui.drawing.canvas import KeyHint
from tui.games.board import Board, Snapshot, stepped

CARD_KEYS = ("1", "2", "3", "4", "5")
PILE_KEYS = ("a", "s", "d")
SHOUT, PASS = KeyHint("B", "boo", "b"), KeyHint("Space", "pass", "space")
AFTER_A_BOO = (moves.GIFT, moves.HEAD)  # the topics that want a card and no pile


def active_seat(game: MonsterBoo) -> Seat | None:
    """Return the seat to mark: the winner, whoever won a Boo, or else whose turn it is."""
    if game.outcome:
        return game.outcome.winner
    return game.verdict.right if game.verdict else game.turn


class Hand:
    """The faces in each place of the hand, and which place is chosen.

    Cards are followed by their faces, since their handles change at every pick.
    """

    def __init__(self) -> None:
        self.places: list[Face | None] = [None] * HAND_SIZE
        self.chosen: int | None = None
        self._spent: int | None = None

    @property
    def face(self) -> Face | None:
        return None if self.chosen is None else self.places[self.chosen]

    @property
    def filled(self) -> list[int]:
        """The places that hold a card."""
        return [place for place, face in enumerate(self.places) if face is not None]

    def hold(self, faces: Iterable[Face]) -> None:
        """Make the hand hold these faces. Old cards stay in place, and new ones fill the gaps."""
        unplaced = Counter(faces)
        # Of two Fairies, the one that goes must be the one that was played.
        for place in sorted(range(HAND_SIZE), key=lambda place: place == self._spent):
            face = self.places[place]
            if face is not None and unplaced[face]:
                unplaced[face] -= 1
            else:
                self.places[place] = None
        if self.face is None:
            self.chosen = None
        for face in sorted(unplaced.elements()):
            self.places[self.places.index(None)] = face

    def spend(self) -> None:
        """Note that the chosen card is being played."""
        self._spent, self.chosen = self.chosen, None


class BooControls(Board[MonsterBoo]):
    """The part of the board that turns keys into moves, and remembers the chosen card."""

    key_help: ClassVar = {
        "1-5, ← →": "Choose a card. You can do this while you wait.",
        "A S D": "Lay it face down on the left, middle or right pile.",
        "B": "Shout Boo! at the card that was just laid.",
        "Space": "Let that card pass.",
        "Enter": "After a Boo: give the chosen card away, or lay it face up.",
        "C": "Count the cards seen, held and claimed, and who was caught.",
    }
    count_key = KeyHint("C", "count", "c")

    def __init__(self, table: Snapshot[MonsterBoo]) -> None:
        self.hand = Hand()
        self.counting = False
        self._before_verdict = table.view
        super().__init__(table)

    def show(self, table: Snapshot[MonsterBoo], fresh: Sequence[Event]) -> None:
        before = self.topic
        if any(isinstance(event, Verdict) for event in fresh):
            history = table.view.history  # with the shout, which may have come at the same time
            last = max(at for at, event in enumerate(history) if isinstance(event, Verdict))
            self._before_verdict = replace(self.table.view, history=history[:last])
        super().show(table, fresh)
        if self.seat is not None and not self.game.dealing:
            faces = table.view.faces  # a replay lacks those of a seat that never gave its key
            self.hand.hold(faces[card] for card in self.game.hands[self.seat] if card in faces)
        if self.topic != before and self.topic in AFTER_A_BOO:
            # It was chosen to be played, and one key would now give it away.
            self.hand.chosen = None
        if self.topic != before and len(self.hand.filled) == 1:
            self.hand.chosen = self.hand.filled[0]  # there is nothing else to choose

    @property
    def shown(self) -> View[MonsterBoo]:
        return self._before_verdict if self.in_suspense else self.table.view

    @property
    def active_seat(self) -> Seat | None:
        return active_seat(self.shown.game)

    @property
    def urgent(self) -> KeyHint | None:
        return SHOUT if self.topic == moves.BOO else None

    def key_hints(self) -> list[KeyHint]:
        cards = KeyHint("1-5", "card")
        if self.seat is None:
            return [self.count_key]
        if self.topic == moves.BOO:
            return [SHOUT, PASS, self.count_key]
        if self.topic in AFTER_A_BOO:
            return [cards, KeyHint("Enter", "confirm", "enter"), self.count_key]
        return [cards, KeyHint("A S D", "pile"), self.count_key]

    def keys_for(self, move: Move) -> list[str]:
        if move.action in (moves.BOO, moves.PASS):
            return ["b" if move.action == moves.BOO else "space"]
        card = CARD_KEYS[self.hand.places.index(self.table.view.faces[move.cards[0]])]
        return [card, PILE_KEYS[move.target] if move.action == moves.PLAY else "enter"]

    def press(self, key: str) -> Move | None:
        hand, topic = self.hand, self.topic
        if topic:
            self.skip_animations()
        if key in CARD_KEYS and (place := CARD_KEYS.index(key)) in hand.filled:
            if place == hand.chosen and topic in AFTER_A_BOO:
                return self._confirm(topic)
            hand.chosen = place
        elif key == self.count_key.key:
            self.counting = not self.counting
        elif key in ("left", "right"):
            hand.chosen = stepped(hand.filled, hand.chosen, key)
        elif topic == moves.BOO and key in ("b", "space"):
            return Move(moves.BOO if key == "b" else moves.PASS)
        elif topic == moves.PLAY and key in PILE_KEYS:
            return self._lay(moves.PLAY, PILE_KEYS.index(key))
        elif topic == moves.PLAY and key == "enter":
            self.objection = "Choose a card with 1-5, then a pile with A, S or D."
        elif topic in AFTER_A_BOO and key in ("enter", *self._empty_pile()):
            return self._confirm(topic)
        elif key in PILE_KEYS and not topic and self.seat is not None:
            self.objection = "It is not your turn yet."
        return None

    def _empty_pile(self) -> list[str]:
        play = self.game.play
        return [PILE_KEYS[play.pile]] if play and self.topic == moves.HEAD else []

    def only_fairies(self) -> Move | None:
        return next((m for m in self.table.view.moves() if m.action == moves.FAIRIES), None)

    def _confirm(self, topic: str) -> Move | None:
        if topic == moves.HEAD and (shown := self.only_fairies()):
            return shown
        if topic == moves.HEAD and self.hand.face == FAIRY:
            self.objection = "A Fairy cannot head a pile. Choose a Monster."
            return None
        return self._lay(topic, 0)

    def _lay(self, action: str, target: int) -> Move | None:
        view = self.table.view
        for move in view.moves():
            faces = [view.faces[card] for card in move.cards]
            if (move.action, move.target, faces) == (action, target, [self.hand.face]):
                self.hand.spend()
                return move
        self.objection = "Choose a card first, with 1-5."
        return None

    def suggest(self, move: Move) -> None:
        if len(move.cards) == 1:
            self.hand.chosen = self.hand.places.index(self.table.view.faces[move.cards[0]])

    @classmethod
    def is_replay_stop(cls, game: MonsterBoo, events: Sequence[Event]) -> bool:
        if game.phase is Phase.PLAY:  # an unchallenged card leaves the table as it was
            return not any(isinstance(event, Unchallenged) for event in events)
        return game.phase in (Phase.WINDOW, Phase.GIFT, Phase.HEAD)

    @classmethod
    def is_bluff(cls, event: Event, faces: Mapping[Card, Face]) -> bool:
        if isinstance(event, Played) and event.card in faces:
            return not event.is_true(faces[event.card])
        return False
