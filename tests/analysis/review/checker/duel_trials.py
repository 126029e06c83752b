"""Playing a card of a duel out by the rules, to see what comes of it."""

from functools import cached_property
from itertools import takewhile

from netcore.games.base import legal_moves
from netcore.games.needs import Move
from netcore.games.terrible import FaceUp, Phase, events
from tests.analysis.review.checker.reading import events_of, open_table

AIMING = (Phase.SUMMON, Phase.REVIVE, Phase.BANISH, Phase.SALVAGE, Phase.SABOTAGE, Phase.DIVINE)


class Trial:
    """The game from some point on. `asked` has the prompts that a spell put to its player."""

    def __init__(self, game, faces, told=(), asked=()):
        self.dealer = open_table(game, faces)
        self.dealer.history += told
        self.game, self.asked = self.dealer.game, asked

    def fork(self):
        live = {card: self.dealer.faces[card] for card in self.dealer.live}
        return Trial(self.game, live, self.dealer.history, self.asked)

    def after(self, move):
        twin = self.fork()
        twin.do(move)
        return twin

    def do(self, move):
        self.dealer.step({self.game.need.seats[0]: move})
        self.dealer.settle()

    def hand(self, seat):
        return self.game.hand(seat, self.dealer.faces)

    def moves(self):
        return legal_moves(self.game.need, self.dealer.faces)

    def kinds(self, move):
        return [self.game.kind(self.dealer.faces[card]) for card in move.cards]

    def told(self, kind):
        """The events of this kind before the turn ended."""
        turn = takewhile(lambda e: not isinstance(e, events.TurnBegan), self.dealer.history)
        return events_of(turn, kind)

    def playing(self, kind):
        """Each way that it can go if the card is played and not countered."""
        if self.game.phase is not Phase.PLAY:
            return []
        plays = [move for move in self.moves() if self.kinds(move) == [kind]]
        if not plays:
            return []
        trial = self.fork()
        trial.dealer.history.clear()
        trial.do(plays[0])
        if trial.game.phase is Phase.COUNTER:
            trial.do(Move("pass"))
        return trial.endings()

    def endings(self):
        """Each way to finish the spell in progress. One way to discard or seek stands for all."""
        if self.game.outcome or not self.game.casting:
            return [self]
        self.asked = (*self.asked, self.game.need)
        moves = self.moves() if self.game.phase in AIMING else self.moves()[:1]
        return [self.after(move) for move in moves]

    def with_the_turn(self, seat):
        """The same table, with any spell in progress spent, and `seat` free to play."""
        twin = self.fork()
        game = twin.game
        game.discard += (game.casting,) if game.casting else ()
        game.casting, game.turn, game.plays_left = None, seat, 1
        twin.dealer.history += game._ask_for_play()
        twin.dealer.settle()
        return twin

    def holding_what_is_left_by(self, move):
        """After a move that takes or discards cards, with a play still to make."""
        twin, game = self.fork(), self.game
        if game.casting:
            twin.game.plays_left += 1
            twin.do(move)
            return twin
        twin.game.hands[game.turn] = tuple(c for c in game.hands[game.turn] if c not in move.cards)
        twin.game.discard += tuple(map(FaceUp, move.cards, self.kinds(move)))
        return twin.with_the_turn(game.turn)

    def idle(self, turns, keeping=None):
        """Until so many turns have begun, with no card played."""
        twin = self.fork()
        while twin.game.need and len(events_of(twin.dealer.history, events.TurnBegan)) < turns:
            twin.do(next(move for move in twin.moves() if keeping not in twin.kinds(move)))
        return twin

    @cached_property
    def blows(self):
        """What the monsters do as the next two turns start."""
        history, turns, found = self.idle(2).dealer.history, 0, []
        for event in history:
            turns += isinstance(event, events.TurnBegan)
            if isinstance(event, events.Hurt) and turns in (1, 2):
                found.append(event)
        return found
