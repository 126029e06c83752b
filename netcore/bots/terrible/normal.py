"""The normal bot: it goes for lethal damage, and keeps its chips for real threats.

It looks no further than the card in front of it, and remembers nothing.
"""

from random import Random

from netcore.bots.base import Bot
from netcore.games.base import View, legal_moves
from netcore.games.needs import Choose, Faces, Move, Seat
from netcore.games.terrible import Kind, TerribleMonster, moves

TERRIBLE, CUTE, WALL = Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.MIRROR_WALL

# What playing a card now is worth.
LETHAL = 100
DECISIVE = 80  # it wins, or stops a loss, at the next turn start
HARMFUL = -1

# What holding a card is worth.
KEEP = {
    Kind.FIREBALL: 9,
    Kind.REVIVE: 9,
    Kind.TRANSFORM: 8,
    Kind.BANISH: 8,
    Kind.CUTE_BEAST: 7,
    Kind.TERRIBLE_MONSTER: 6,
    Kind.SUMMONS: 6,
    Kind.SALVAGE: 6,
    Kind.SEEK: 5,
    Kind.WARD: 4,
    Kind.MIRROR_WALL: 4,
    Kind.SABOTAGE: 3,
    Kind.DIVINATION: 3,
    Kind.DEEP_STUDY: 2,
    Kind.QUICK_STUDY: 2,
    Kind.HASTE: 1,
}
_MONSTER_WORTH = {TERRIBLE: DECISIVE, CUTE: 30, WALL: 20}
_ROUTINE_WORTH = {Kind.SEEK: 18, Kind.SABOTAGE: 14, Kind.DIVINATION: 12, Kind.DEEP_STUDY: 8}


class Normal(Bot[TerribleMonster]):
    """Plays the card that does most right now."""

    def choose(self, view: View[TerribleMonster]) -> Move:
        return greedy_move(view.game, view.player, view.faces, self.rng)


def greedy_move(game: TerribleMonster, seat: Seat, faces: Faces, rng: Random) -> Move:
    """Return the normal bot's move. Of `faces` it reads only what `seat` has been shown."""
    prompt = game.need
    assert isinstance(prompt, Choose)
    match prompt.topic:
        case moves.PLAY:
            return _play(game, seat, faces)
        case moves.COUNTER | moves.BREAK:
            return Move(prompt.topic if _worth_chips(game, seat, faces) else moves.PASS)
        case moves.THROW:
            return Move(moves.THROW, rng.randrange(len(moves.THROWS)))
    return ranked_targets(game, seat, faces, rng)[0]


def ranked_targets(game: TerribleMonster, seat: Seat, faces: Faces, rng: Random) -> list[Move]:
    """Return the ways to aim a spell or to discard, best first."""
    assert isinstance(game.need, Choose)
    hand, options = game.hand(seat, faces), legal_moves(game.need, faces)
    return sorted(options, key=lambda move: rng.random() - _target_worth(game, hand, move, faces))


def _play(game: TerribleMonster, seat: Seat, faces: Faces) -> Move:
    hand = game.hand(seat, faces)
    worths = [play_worth(game, kind, hand) for kind in hand]
    best = max(worths)
    if best <= 0:
        return Move(moves.END)
    return Move(moves.PLAY, cards=(game.hands[seat][worths.index(best)],))


def play_worth(game: TerribleMonster, kind: Kind, hand: list[Kind]) -> int:
    """Return what this card would do for the seat whose turn it is, given its `hand`."""
    seat, other = game.turn, game.opponent
    match kind:
        case Kind.TERRIBLE_MONSTER:
            return HARMFUL
        case Kind.FIREBALL | Kind.CUTE_BEAST:
            blow = game.blow(seat, kind)
            if blow.victim == seat:
                return HARMFUL
            if blow.amount < game.life[other]:
                return 30
            return LETHAL if kind is Kind.FIREBALL else DECISIVE
        case Kind.MIRROR_WALL:
            return 40 if game.owner(CUTE) == other else 20
        case Kind.SUMMONS:
            return DECISIVE if TERRIBLE in hand else 0
        case Kind.REVIVE:
            return max((_monster_worth(game, dead) for _, dead in game.discard), default=0)
        case Kind.TRANSFORM:
            if game.owner(TERRIBLE) == other:
                return LETHAL - 1
            return DECISIVE if game.owner(CUTE) == seat != game.owner(TERRIBLE) else HARMFUL
        case Kind.BANISH:
            if game.monsters[other] and game.fatal_blow(seat):
                return LETHAL - 1
            return 25 if game.owner(CUTE) == other else 10 if game.monsters[other] else HARMFUL
        case Kind.SALVAGE:
            return max((2 * _hold_worth(game, dead, hand) for _, dead in game.discard), default=0)
        case Kind.WARD:
            return 22 if game.stock else 0
        case Kind.HASTE:
            return 35 if len(hand) > game.plays_left + 1 else 0
        case Kind.QUICK_STUDY:
            return 15
    return 0 if game.caution(seat, kind) else _ROUTINE_WORTH[kind]


def _monster_worth(game: TerribleMonster, kind: Kind) -> int:
    """Return the worth of having this card in play. A spell is worth nothing there."""
    if kind is CUTE and game.owner(WALL) == game.opponent:
        return HARMFUL
    return _MONSTER_WORTH.get(kind, 0)


def _hold_worth(game: TerribleMonster, kind: Kind, hand: list[Kind]) -> int:
    """Return the worth of this card beside `hand`: much more if it would decide the game."""
    pairs = kind is TERRIBLE and Kind.SUMMONS in hand
    return KEEP[kind] + (20 if pairs or play_worth(game, kind, hand) >= DECISIVE else 0)


def _worth_chips(game: TerribleMonster, seat: Seat, faces: Faces) -> bool:
    """Return whether the card being cast matters enough to pay for a counter or a break."""
    assert game.casting is not None
    if seat == game.turn:
        hand = game.hand(seat, faces)
    else:  # assume the worst of a hand that cannot be seen
        seen = game.hand(seat, faces) + [kind for _, kind in game.discard]
        hand = [] if TERRIBLE in seen or game.owner(TERRIBLE) is not None else [TERRIBLE]
    return play_worth(game, game.casting.kind, hand) >= DECISIVE


def _target_worth(game: TerribleMonster, hand: list[Kind], move: Move, faces: Faces) -> int:
    picked = [game.kind(faces[card]) for card in move.cards]
    match move.action:
        case moves.PASS:
            return 0
        case moves.SUMMON:
            return _monster_worth(game, picked[0])
        case moves.DISCARD:
            # Terrible Monster is best discarded by a player who can revive it.
            bury = 40 if TERRIBLE in picked and Kind.REVIVE in hand else 0
            lost = 40 if bury and Kind.REVIVE in picked else 0
            return bury - lost - sum(_hold_worth(game, kind, hand) for kind in picked)
        case moves.SEEK:
            return _hold_worth(game, picked[0], hand)
        case moves.SABOTAGE:
            return KEEP[game.kind(faces[game.hands[game.opponent][move.target]])]
    target = Kind(move.target)
    match move.action:
        case moves.REVIVE:
            return _monster_worth(game, target)
        case moves.BANISH:
            return _MONSTER_WORTH[target] * (-1 if game.owner(target) == game.turn else 1)
        case moves.DIVINE if target in hand or _face_up(game, target):
            return HARMFUL
    return _hold_worth(game, target, hand)


def _face_up(game: TerribleMonster, kind: Kind) -> bool:
    return any(laid.kind is kind for laid in game.face_up())
