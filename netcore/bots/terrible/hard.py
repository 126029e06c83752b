"""The hard bot: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each trial imagines a deal that fits what the bot knows, and plays it to the end. The tree holds the
bot's own choices, told apart only by what it would have seen. The opponent, and the bot itself
beyond the tree, play as the normal bot does, with an occasional random move.
"""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random

from netcore.bots.base import Bot
from netcore.bots.playout import Playout
from netcore.bots.terrible.normal import greedy_move, ranked_targets
from netcore.games.base import View, legal_moves
from netcore.games.needs import Choose, Faces, Manner, Move, Seat
from netcore.games.terrible import TerribleMonster, moves

TRIALS = 60  # for each move, when there is no time to fill
EXPLORATION = 0.5
HUNCH = 1.0  # imaginary wins for the move that the normal bot would make
MAX_TARGETS = 6  # the most promising are searched, of what can be hundreds of discards
BRANCH_AFTER = 12  # visits to a choice before the tree takes it over from the normal bot
WHIM = 0.08  # the chance that the imagined opponent moves at random
HORIZON = 12  # turns, after which a trial counts as a draw
PATIENCE = 0.97  # a win is worth this much of one a turn sooner

DuelPlayout = Playout[TerribleMonster]
Observation = tuple[object, ...]  # something that the bot does or sees


@dataclass(slots=True)
class _Node:
    visits: int = 0
    reward: float = 0.0
    children: dict[Observation, "_Node"] = field(default_factory=dict)

    def child(self, observation: Observation) -> "_Node":
        return self.children.get(observation) or self.children.setdefault(observation, _Node())


class Hard(Bot[TerribleMonster]):
    """Searches for each move of its turn, and makes its secret choices at random."""

    def choose(self, view: View[TerribleMonster]) -> Move:
        assert view.prompt is not None
        if view.prompt.manner is not Manner.TURN:
            return self.rng.choice(view.moves())
        search = _Search(view, self.rng)
        if self.search:
            self.search(search.trial)
        else:
            for _ in range(TRIALS if len(search.choices) > 1 else 0):
                search.trial()
        return search.best()


class _Search:
    def __init__(self, view: View[TerribleMonster], rng: Random) -> None:
        self.game, self.seat, self.unseen = view.game, view.player, view.unseen()
        self.seed = rng.getrandbits(48)
        self.choices = self._choices(self._playout(0))
        self.nodes = [_Node() for _ in self.choices]

    def best(self) -> Move:
        visits = [(node.visits, node.reward) for node in self.nodes]
        return self.choices[visits.index(max(visits))]

    def trial(self) -> None:
        index = _most_promising(self.nodes)
        # Every move meets the same deals in the same order, so that luck cancels out.
        playout = self._playout(self.nodes[index].visits)
        playout.play(self.choices[index])
        path = [self.nodes[index]]
        node: _Node | None = path[0]
        game = playout.game
        while isinstance(game.need, Choose) and game.turn_number < self.game.turn_number + HORIZON:
            (seat,) = game.need.seats
            if node and seat == self.seat:
                move, node = self._descend(playout, node, path)
            else:
                move = imagined_move(playout, seat, self.seat)
            playout.play(move)
        reward = self._reward(game)
        for visited in path:
            visited.visits += 1
            visited.reward += reward

    def _descend(
        self, playout: DuelPlayout, node: _Node, path: list[_Node]
    ) -> tuple[Move, _Node | None]:
        """Choose in the tree, if it has grown this far."""
        game = playout.game
        here = node.child(_position(game, self.seat, playout))
        path.append(here)
        if here.visits < BRANCH_AFTER:
            return greedy_move(game, self.seat, playout.faces, playout.rng), None
        choices = self._choices(playout)
        nodes = [here.child(_move_by_faces(move, playout)) for move in choices]
        index = _most_promising(nodes)
        path.append(nodes[index])
        return choices[index], nodes[index]

    def _playout(self, number: int) -> DuelPlayout:
        rng = Random(self.seed + number)
        return Playout(self.game, self.unseen.deal(rng), rng)

    def _choices(self, playout: DuelPlayout) -> list[Move]:
        return promising_moves(playout.game, self.seat, playout.faces, playout.rng, MAX_TARGETS)

    def _reward(self, end: TerribleMonster) -> float:
        if end.outcome is None or end.outcome.winner is None:
            return 0.5
        margin = PATIENCE ** (end.turn_number - self.game.turn_number) / 2
        return 0.5 + margin if end.outcome.winner == self.seat else 0.5 - margin


def promising_moves(
    game: TerribleMonster, seat: Seat, faces: Faces, rng: Random, max_targets: int
) -> list[Move]:
    """Return the moves worth searching, with the normal bot's first."""
    assert isinstance(game.need, Choose)
    if game.need.topic not in (moves.PLAY, moves.COUNTER, moves.BREAK):
        return ranked_targets(game, seat, faces, rng)[:max_targets]
    hunch = greedy_move(game, seat, faces, rng)
    return [hunch, *(move for move in legal_moves(game.need, faces) if move != hunch)]


def imagined_move(playout: DuelPlayout, seat: Seat, searcher: Seat | None) -> Move:
    """Return the normal bot's move, or now and then a random one if `seat` is an opponent."""
    if seat != searcher and playout.rng.random() < WHIM:
        return playout.rng.choice(legal_moves(playout.prompt, playout.faces))
    return greedy_move(playout.game, seat, playout.faces, playout.rng)


def _most_promising(nodes: list[_Node]) -> int:
    """The UCB1 rule, with a head start for the first node."""
    doubt = log(1 + sum(node.visits for node in nodes))
    scores = []
    for index, node in enumerate(nodes):
        if not node.visits:
            return index
        reward = node.reward + (0 if index else HUNCH)
        scores.append(reward / node.visits + EXPLORATION * sqrt(doubt / node.visits))
    return scores.index(max(scores))


def _position(game: TerribleMonster, seat: Seat, playout: DuelPlayout) -> Observation:
    """All that `seat` can see."""
    hand = frozenset(game.hand(seat, playout.faces))
    zones = (game.discard, *game.monsters, (game.casting,))
    face_up = (frozenset(laid.kind for laid in zone if laid) for zone in zones)
    return (game.phase, game.turn_number, *game.life, *game.chips, hand, *face_up)


def _move_by_faces(move: Move, playout: DuelPlayout) -> Observation:
    """A move by its faces, as handles and positions differ from one imagined deal to the next."""
    if move.action == moves.SABOTAGE:
        return (move.action, playout.faces[playout.game.hands[playout.game.opponent][move.target]])
    return (move.action, move.target, frozenset(playout.faces[card] for card in move.cards))
