"""Why a move in a duel is good, from what lies on the table and in the seat's own hand."""

from netcore.bots.terrible.normal import CUTE, TERRIBLE, WALL
from netcore.games.base import Voice
from netcore.games.needs import Move, Seat
from netcore.games.terrible import Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.state import BREAK_COST, COUNTER_COST, HAND_LIMIT
from netcore.games.wording import counted, in_ten, listed
from netcore.review.terrible.prospects import gets_through, is_deadly

_USES = {
    Kind.TERRIBLE_MONSTER: "takes all 4 life, once a spell puts it in play",
    Kind.CUTE_BEAST: "bites for 1 every turn, or is made terrible by Transform",
    Kind.MIRROR_WALL: "sends Fireball and Cute Beast back",
    Kind.FIREBALL: "takes 2 life",
    Kind.SUMMONS: "can bring Terrible Monster out of a hand",
    Kind.REVIVE: "can raise a discarded monster",
    Kind.TRANSFORM: "swaps Cute Beast and Terrible Monster",
    Kind.BANISH: "is the answer to a monster",
    Kind.QUICK_STUDY: "digs for better cards at no cost in plays",
    Kind.DEEP_STUDY: "digs three cards deep",
    Kind.SALVAGE: "brings a card back from the discard pile",
    Kind.SEEK: "fetches any card of the deck",
    Kind.SABOTAGE: "shows a hand and strips it of its best card",
    Kind.DIVINATION: "can steal a card",
    Kind.HASTE: "gains two plays",
    Kind.WARD: "gains a chip",
}


def on_a_move(game: TerribleMonster, voice: Voice, best: Move, instead_of: Move | None) -> str:
    assert voice.you is not None
    hand = game.hand(voice.you, voice.faces)
    aims, passed_over = _aims(game, voice, best), _aims(game, voice, instead_of)
    match game.phase:
        case Phase.THROW:
            return "No throw is better than another."
        case Phase.COUNTER:
            return _on_countering(game, hand, best.action == moves.COUNTER)
        case Phase.BREAK:
            return _on_breaking(game, hand, best.action == moves.BREAK)
        case Phase.PLAY:
            return _on_playing(game, hand, next(iter(aims), None), next(iter(passed_over), None))
        case Phase.DISCARD:
            return _on_discarding(game, hand, aims, passed_over)
    if not aims:
        return "No monster in your hand would help you just now."
    (kind,) = aims
    match game.phase:
        case Phase.SABOTAGE:
            theirs = game.hand(game.opponent, voice.faces)
            return f"Their {_use(game, game.opponent, kind, theirs, voice.you)}."
        case Phase.BANISH if game.owner(kind) == game.turn:
            return f"Your {kind.printed} is the monster that you can best do without."
        case Phase.BANISH:
            return f"Their {_use(game, game.opponent, kind, [], voice.you)}."
        case Phase.DIVINE if kind in hand or kind in (laid.kind for laid in game.face_up()):
            return f"They cannot hold {kind.printed}, so naming it does nothing."
        case Phase.DIVINE:
            return f"They may well hold it, and {_use(game, game.turn, kind, hand)}."
        case Phase.SUMMON | Phase.REVIVE if kind is TERRIBLE:
            return "Terrible Monster takes all their life as your next turn starts."
    return f"{_use(game, game.turn, kind, hand)}."


def on_a_risk(source: Kind, chance: float) -> str:
    return f"After your choice, {source.printed} soon ends you about {in_ten(chance)}."


def _aims(game: TerribleMonster, voice: Voice, move: Move | None) -> list[Kind]:
    if move is None:
        return []
    if move.action == moves.SABOTAGE:
        return [game.kind(voice.faces[game.hands[game.opponent][move.target]])]
    if move.action in (moves.REVIVE, moves.BANISH, moves.SALVAGE, moves.DIVINE):
        return [Kind(move.target)]
    return [game.kind(voice.faces[card]) for card in move.cards]


def _use(
    game: TerribleMonster, seat: Seat, kind: Kind, hand: list[Kind], you: Seat | None = None
) -> str:
    """What the card would do for `seat`, told to `you`, who by default is that seat."""
    mine = you is None or you == seat
    own, other = ("your", "their") if mine else ("their", "your")
    does = _USES[kind]
    if is_deadly(game, seat, kind, hand):
        does = {
            Kind.FIREBALL: f"takes the last of {other} life",
            Kind.CUTE_BEAST: f"takes {other} last life as {own} next turn starts",
            Kind.SUMMONS: f"puts Terrible Monster in play, which takes all {other} life",
            Kind.REVIVE: f"raises Terrible Monster, which takes all {other} life",
            Kind.TRANSFORM: f"turns {own} Cute Beast into Terrible Monster",
        }[kind]
    elif kind is TERRIBLE and Kind.SUMMONS in hand:
        does = f"goes with {own} Summons"
    elif kind is Kind.TRANSFORM and game.owner(TERRIBLE) == 1 - seat:
        does = f"turns {other} Terrible Monster into Cute Beast"
    elif kind is Kind.BANISH and (doom := game.doom(seat)) and game.monsters[1 - seat]:
        does = f"stops the blow from {doom.source.printed} that would end the game"
    elif kind is Kind.BANISH and game.monsters[1 - seat]:
        does = f"discards {other} {min(laid.kind for laid in game.monsters[1 - seat]).printed}"
    elif kind is Kind.SUMMONS and (held := [each for each in hand if each.is_monster]):
        does = f"puts {own} {min(held).printed} in play"
    elif kind is Kind.REVIVE and (dead := [k for _, k in game.discard if k.is_monster]):
        does = f"raises {min(dead).printed}"
    elif kind is WALL and game.owner(CUTE) == 1 - seat:
        does = f"turns the bites of {other} Cute Beast back"
    elif kind is Kind.WARD and game.stock and game.chips[seat] == BREAK_COST - 1:
        does = "gains the second chip that it takes to break a counter"
    return f"{kind.printed} {does}"


def _on_playing(
    game: TerribleMonster, hand: list[Kind], best: Kind | None, played: Kind | None
) -> str:
    seat, chips = game.turn, game.chips[game.opponent]
    fault = ""
    if played is not None:
        if caution := game.caution(seat, played):
            fault = f"{played.printed} is wasted: {caution[0].lower()}{caution[1:-1]}"
        elif played is Kind.SUMMONS and not any(kind.is_monster for kind in hand):
            fault = "Summons is wasted with no monster in your hand"
        elif played is Kind.TRANSFORM and game.owner(CUTE) == game.opponent:
            fault = "Transform would turn their Cute Beast into Terrible Monster"
        elif is_deadly(game, seat, played, hand) and not gets_through(game, seat):
            fault = f"They can counter {played.printed}, and you have too few chips to break that"
    if best is None:
        if fault:
            return f"{fault}."
        if played is not None:
            return f"{_use(game, seat, played, hand)}, but is worth more kept for later."
        return f"Your cards are worth more later, and you may keep {HAND_LIMIT}."
    use = _use(game, seat, best, hand)
    if fault:
        return f"{use}. {fault}."
    if best is Kind.SUMMONS and TERRIBLE not in hand and chips >= COUNTER_COST:
        if any(kind.is_monster for kind in hand):
            return f"{use}, or draws out a chip for fear of Terrible Monster."
        return "For fear of Terrible Monster, they may well spend a chip on Summons."
    if game.caution(seat, best):
        return f"{best.printed} does little just now, and is the card that you can best spare."
    if chips < COUNTER_COST:
        return f"{use}. They have no chip to counter it."
    if gets_through(game, seat):
        return f"{use}. You have the chips to break a counter."
    return f"{use}. Stopping it would cost them a chip."


def _on_countering(game: TerribleMonster, hand: list[Kind], counters: bool) -> str:
    assert game.casting is not None
    kind, you = game.casting.kind, game.opponent
    placed = TERRIBLE in hand or any(laid.kind is TERRIBLE for laid in game.face_up())
    can_break = game.chips[game.turn] >= BREAK_COST
    if counters:
        use = _use(game, game.turn, kind, [], you)
        if kind is Kind.SUMMONS and not placed:
            use = "Terrible Monster may be in their hand, and Summons would let it take your life"
        if can_break:
            return f"{use}. Breaking your counter would cost them {BREAK_COST} chips."
        return f"{use}. They have too few chips to break a counter."
    if game.caution(game.turn, kind) or (kind is Kind.SUMMONS and placed):
        return f"{kind.printed} can do you little harm just now, so the chip is better kept."
    if kind in (Kind.SUMMONS, Kind.REVIVE, Kind.TRANSFORM, CUTE) and Kind.BANISH in hand:
        return f"You hold Banish for whatever {kind.printed} brings, so the chip is better kept."
    if game.chips[you] == BREAK_COST:
        return f"Countering {kind.printed} would leave you too few chips to break a counter."
    chips = "last chip is" if game.chips[you] == 1 else "chips are"
    return f"Your {chips} worth more against a card that decides the game than {kind.printed}."


def _on_breaking(game: TerribleMonster, hand: list[Kind], breaks: bool) -> str:
    assert game.casting is not None
    kind, left = game.casting.kind, game.chips[game.turn] - BREAK_COST
    if breaks:
        return f"{_use(game, game.turn, kind, hand)}. Nothing can answer a break."
    chips = counted(left, "chip") if left else "no chip"
    return f"{kind.printed} is not worth being left with {chips} to counter them."


def _on_discarding(
    game: TerribleMonster, hand: list[Kind], best: list[Kind], played: list[Kind]
) -> str:
    if TERRIBLE in best and Kind.REVIVE in hand and Kind.REVIVE not in best:
        return "Discarded, Terrible Monster is where your Revive can raise it."
    if TERRIBLE in played and TERRIBLE not in best and Kind.REVIVE not in hand:
        return "In the discard pile, Terrible Monster is open to their Revive."
    if kept := [kind for kind in played if kind not in best]:
        return f"{_use(game, game.turn, kept[0], hand)}, so it is worth keeping."
    return f"You can best spare {listed(kind.printed for kind in best)}."
