"""What counts toward winning a duel, as a turn's first card is about to be played."""

from netcore.analysis.review.odds import Features
from netcore.bots.terrible.normal import CUTE, TERRIBLE
from netcore.games.needs import Faces, Seat
from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.state import BREAK_COST, COUNTER_COST, SEATS

_IN_HAND = {kind: f"holds {kind.printed}" for kind in Kind}
_IN_PLAY = {kind: f"has {kind.printed}" for kind in Kind}


def win_features(game: TerribleMonster, faces: Faces) -> dict[Seat, Features]:
    """Return each seat's features. Both hands are read, so this is only for imagined deals."""
    hands = [game.hand(seat, faces) for seat in SEATS]
    return {
        seat: Features((seat == game.turn, seat != game.turn), _values(game, seat, hands))
        for seat in SEATS
    }


def is_deadly(game: TerribleMonster, seat: Seat, kind: Kind, hand: list[Kind]) -> bool:
    """Return whether this card, unless countered, wins at once or as its next turn starts."""
    match kind:
        case Kind.FIREBALL | Kind.CUTE_BEAST:
            blow = game.blow(seat, kind)
            return blow.victim != seat and blow.amount >= game.life[blow.victim]
        case Kind.SUMMONS:
            return TERRIBLE in hand
        case Kind.REVIVE:
            return any(laid.kind is TERRIBLE for laid in game.discard)
        case Kind.TRANSFORM:
            return game.owner(CUTE) == seat != game.owner(TERRIBLE)
    return False


def _values(game: TerribleMonster, seat: Seat, hands: list[list[Kind]]) -> dict[str, float]:
    hand, chips = hands[seat], game.chips[seat]
    gets_through = game.chips[1 - seat] < COUNTER_COST or chips >= BREAK_COST
    threats = sum(is_deadly(game, seat, kind, hand) for kind in hand)
    answers = (Kind.BANISH in hand) + (Kind.TRANSFORM in hand)
    facing, doomed = game.owner(TERRIBLE) == 1 - seat, game.fatal_blow(seat) is not None
    return {
        "a seat": seat == game.turn,
        "life": game.life[seat],
        "life beyond a Fireball": game.life[seat] > 2,
        "chips": chips,
        "a counter": chips >= COUNTER_COST,
        "a break": chips >= BREAK_COST,
        "threats": threats,
        "a threat that gets through": threats > 0 and gets_through,
        "a threat against an answer": threats and Kind.BANISH in hands[1 - seat],
        "doom": doomed,
        "answers to doom": doomed and answers,
        "an answer that gets through": doomed and answers and gets_through,
        "an answer to Terrible Monster": facing and answers > 0,
        "Cute Beast against a wall": any(b.victim == seat for b in game.blows(seat)),
        **{_IN_HAND[kind]: 1 for kind in hand},
        **{_IN_PLAY[kind]: 1 for _, kind in game.monsters[seat]},
    }
