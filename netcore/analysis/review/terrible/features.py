"""What counts toward winning a duel, as a turn's first card is about to be played."""

from netcore.analysis.review.odds import Features
from netcore.bots.terrible.normal import CUTE, TERRIBLE
from netcore.games.needs import Faces, Seat
from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.state import BREAK_COST, COUNTER_COST, SEATS

_IN_HAND = {kind: f"holds_{kind.name.lower()}" for kind in Kind}
_IN_PLAY = {kind: f"has_{kind.name.lower()}" for kind in Kind}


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
        "a_seat": seat == game.turn,
        "life": game.life[seat],
        "life_beyond_a_fireball": game.life[seat] > 2,
        "chips": chips,
        "a_counter": chips >= COUNTER_COST,
        "a_break": chips >= BREAK_COST,
        "threats": threats,
        "a_threat_that_gets_through": threats > 0 and gets_through,
        "a_threat_against_an_answer": threats and Kind.BANISH in hands[1 - seat],
        "doom": doomed,
        "answers_to_doom": doomed and answers,
        "an_answer_that_gets_through": doomed and answers and gets_through,
        "an_answer_to_terrible_monster": facing and answers > 0,
        "cute_beast_against_a_wall": any(b.victim == seat for b in game.blows(seat)),
        **{_IN_HAND[kind]: 1 for kind in hand},
        **{_IN_PLAY[kind]: 1 for _, kind in game.monsters[seat]},
    }
