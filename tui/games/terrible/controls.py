"""What the keys do in Terrible Monster, and what they have chosen so far."""

from collections.abc import Sequence
from typing import ClassVar

from netcore.games.base import Event
from netcore.games.needs import Face, Move
from netcore.games.terrible import Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.events import Hurt
from netcore.games.terrible.state import BREAK_COST, COUNTER_COST, LIFE
from netcore.games.wording import counted
from tui.drawing.canvas import KeyHint
from tui.games.board import ARROWS, Board, Snapshot, stepped

# The prompts that offer cards other than those of the hand.
ELSEWHERE = (moves.REVIVE, moves.BANISH, moves.SALVAGE, moves.SEEK, moves.SABOTAGE, moves.DIVINE)
_BUTTONS = {
    Move(moves.THROW, 0): KeyHint("R", "rock", "r"),
    Move(moves.THROW, 1): KeyHint("P", "paper", "p"),
    Move(moves.THROW, 2): KeyHint("S", "scissors", "s"),
    Move(moves.COUNTER): KeyHint("C", f"counter: {counted(COUNTER_COST, 'chip')}", "c"),
    Move(moves.BREAK): KeyHint("B", f"break it: {counted(BREAK_COST, 'chip')}", "b"),
    Move(moves.END): KeyHint("E", "end turn", "e"),
}


def option_key(place: int) -> str:
    """Return the key of the card in this place. Past the ninth, only a click can send it."""
    return str(place + 1)


class DuelControls(Board[TerribleMonster]):
    """The part of the board that turns keys into moves, and remembers the chosen cards."""

    key_help: ClassVar = {
        "1-9, ↑ ↓": "Choose a card. To discard, mark cards with their numbers or Space.",
        "Enter": "Play or take the chosen card. So does its number, pressed again.",
        "C  B": "Counter their card; break their counter.",
        "Space": "Let it through, or give it up.",
        "E": "End your turn.",
        "D  A": "See the discards; see all 16 cards and where you know them to be.",
    }
    count_key = KeyHint("A", "all cards", "a")

    options: list[Kind]  # the hand, or whatever the prompt offers instead
    life_before = LIFE  # the life that the last seat to be hurt had before
    _order: Sequence[Face] = ()  # handles change at every pick, so places go by faces

    def begin_question(self) -> None:
        super().begin_question()
        self.chosen: Kind | None = None  # if it were kept, one press of its number would play it
        self.marked: set[Kind] = set()
        self.listing: str | None = None  # the key of the list that covers the board

    def show(self, table: Snapshot[TerribleMonster], fresh: Sequence[Event]) -> None:
        for blow in (event for event in fresh if isinstance(event, Hurt)):
            self.life_before = self.game.life[blow.seat]
        super().show(table, fresh)
        game, faces = self.game, table.view.faces
        cards = () if self.seat is None else game.hands[self.seat]
        if all(card in faces for card in cards):  # Sabotage hides the faces for a moment
            held = sorted(faces[card] for card in cards)
            kept = [face for face in self._order if face in held]
            self._order = kept + [face for face in held if face not in kept]
        if self.topic in ELSEWHERE:
            self.options = sorted(self.kinds_in(move)[0] for move in table.view.moves())
        else:
            self.options = [game.kind(face) for face in self._order]
        if self.chosen not in self.options:
            self.chosen = None

    def kinds_in(self, move: Move) -> list[Kind]:
        """Return the cards that a move is about."""
        game, faces = self.game, self.table.view.faces
        if move.action == moves.SABOTAGE:
            return [game.kind(faces[game.hands[game.opponent][move.target]])]
        if move.action in ELSEWHERE and not move.cards:
            return [Kind(move.target)]
        return [game.kind(faces[card]) for card in move.cards]

    @property
    def covered(self) -> bool:
        return self.listing is not None

    def _open_moves(self) -> list[Move]:
        return self.table.view.moves() if self.topic else []

    def picked(self) -> Move | None:
        """Return the move that Enter would make."""
        wanted = self.marked if self.topic == moves.DISCARD else {self.chosen}
        matching = (move for move in self._open_moves() if set(self.kinds_in(move)) == wanted)
        return next(matching, None) if wanted else None

    def buttons(self) -> dict[KeyHint, Move]:
        """Return the moves that take one key. The one that declines comes last."""
        offered = self._open_moves()
        found = {hint: move for move, hint in _BUTTONS.items() if move in offered}
        if (decline := Move(moves.PASS)) in offered:
            found[KeyHint("Space", self.game.label(decline, self.voice).lower(), "space")] = decline
        return found

    def key_hints(self) -> list[KeyHint]:
        if self.listing:
            return [KeyHint("Esc", "back to the board", "escape")]
        cards = [KeyHint(f"1-{min(len(self.options), 9)}", "card")] if len(self.options) > 1 else []
        return [*cards, KeyHint("D", "discards", "d"), self.count_key]

    def keys_for(self, move: Move) -> list[str]:
        if buttons := [hint.key for hint, own in self.buttons().items() if own == move]:
            return buttons
        return [*(option_key(self.options.index(kind)) for kind in self.kinds_in(move)), "enter"]

    def press(self, key: str) -> Move | None:
        if key in ("d", "a") or self.listing:
            self.listing = key if key in ("d", "a") and key != self.listing else None
            return None
        for hint, move in self.buttons().items():
            if key == hint.key:
                return move
        keys = {option_key(place): kind for place, kind in enumerate(self.options)}
        if self.topic == moves.DISCARD and key == "space" and self.chosen is not None:
            self.marked ^= {self.chosen}
        elif self.topic == moves.DISCARD and key in keys:
            self.chosen = keys[key]
            self.marked ^= {self.chosen}
        elif key == "enter" or (key in keys and keys[key] is self.chosen):
            return self._confirm()
        elif key in keys:
            self.chosen = keys[key]
        elif key in ARROWS:
            self.chosen = stepped(self.options, self.chosen, key)
        return None

    def _confirm(self) -> Move | None:
        if move := self.picked():
            return move
        prompt = self.table.view.prompt
        if self.topic == moves.DISCARD and prompt and (pick := prompt.offers[0].pick):
            self.objection = f"Mark exactly {counted(pick.count, 'card')}, then press Enter."
        elif self.chosen is None:
            self.objection = "Choose a card first." if self.topic and self.options else ""
        elif self.topic == moves.SUMMON:
            self.objection = f"{self.chosen.printed} is not a monster."
        elif self.seat is not None:
            self.objection = self.game.why_not(self.seat, self.chosen) or ""
        return None

    def suggest(self, move: Move) -> None:
        kinds = self.kinds_in(move)
        self.chosen = kinds[0] if kinds else None
        self.marked = set(kinds) if self.topic == moves.DISCARD else set()

    @classmethod
    def is_replay_stop(cls, game: TerribleMonster, events: Sequence[Event]) -> bool:
        return game.phase not in (Phase.DRAW, Phase.RESHUFFLE, Phase.SEEK_SHUFFLE)
