"""A coach for a first duel. It sees what the player sees, and no more."""

from netcore.games.terrible import Kind, moves
from netcore.games.terrible.events import Broke, Countered, Entered
from tui.games.board import Coaching
from tui.games.terrible.controls import DuelControls

SUMMON, COUNTER, BREAK = "Summon", "Counter", "Break"

_ADVICE = {
    moves.THROW: "Take their 4 life before they take yours. First, throw: R, P or S.",
    moves.COUNTER: "C stops their card for 1 chip. Try it now. Later, save chips for real threats.",
    moves.BREAK: "They countered! B forces your card through, for 2 chips.",
    moves.DISCARD: "Mark cards by number, then Enter. A discarded monster can be revived.",
    moves.SUMMON: "Pick a monster, then Enter. This is how Terrible Monster gets out.",
}


def coaching(board: DuelControls) -> Coaching:
    own = {
        type(event)
        for event in board.table.view.history
        if isinstance(event, Entered | Countered | Broke) and event.seat == board.seat
    }
    goals = {SUMMON: Entered in own, COUNTER: Countered in own, BREAK: Broke in own}
    if board.topic == moves.PLAY:
        return Coaching(goals, _on_playing(board))
    if board.topic:
        return Coaching(goals, _ADVICE.get(board.topic, "Pick a card, then Enter. H gives a hint."))
    if board.game.casting and board.game.turn == board.seat:
        return Coaching(goals, "They may counter. With 2 chips in hand, you could break through.")
    return Coaching(goals, "Monsters strike as their owner's turn starts.")


def _on_playing(board: DuelControls) -> str:
    game, hand, seat = board.game, board.options, board.game.turn
    discards = [laid.kind for laid in game.discard]
    threatened = game.doom(seat) is not None
    plans = (
        (Kind.BANISH, threatened, "saves you from their monster"),
        (Kind.SUMMONS, Kind.TERRIBLE_MONSTER in hand, "lets Terrible Monster out"),
        (Kind.REVIVE, Kind.TERRIBLE_MONSTER in discards, "raises Terrible Monster"),
        (Kind.TRANSFORM, game.owner(Kind.CUTE_BEAST) == seat, "turns your Beast terrible"),
        (Kind.CUTE_BEAST, True, "bites for 1 every turn"),
        (Kind.MIRROR_WALL, True, "sends damage back"),
        (Kind.FIREBALL, True, "takes half their life"),
        (Kind.SEEK, True, "can fetch you a monster"),
        (Kind.DEEP_STUDY, True, "digs for a monster"),
        (Kind.QUICK_STUDY, True, "digs for a monster"),
        (Kind.WARD, True, "gets you a chip"),
    )
    for kind, timely, reason in plans:
        if timely and kind in hand and not game.caution(seat, kind):
            return f"{kind.printed} {reason}. Press {hand.index(kind) + 1}, then Enter."
    return "You need not use every play. E ends your turn, and H gives a hint."
