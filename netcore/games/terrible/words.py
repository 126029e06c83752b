"""The table, its prompts and its moves in words, and the figures of a finished game."""

from collections.abc import Sequence

from netcore.games.base import Event, Frequency, Tally, Voice
from netcore.games.needs import Choose, Faces, Move, Seat
from netcore.games.terrible import moves
from netcore.games.terrible.cards import Kind
from netcore.games.terrible.events import Broke, Countered, Entered, Hurt, Played
from netcore.games.terrible.state import (
    BREAK_COST,
    COUNTER_COST,
    HAND_LIMIT,
    SEATS,
    DuelState,
    Phase,
)
from netcore.games.wording import counted, does, listed, whom, whose


def describe(duel: DuelState, voice: Voice) -> list[str]:
    if duel.phase in (Phase.OPEN, Phase.SHUFFLE, Phase.DEAL):
        return ["The cards are being dealt."]
    lines = [line for seat in SEATS for line in _describe_seat(duel, seat, voice)]
    deck, stock = counted(len(duel.deck), "card"), counted(duel.stock, "chip")
    lines.append(f"The deck has {deck}, and the stock has {stock}.")
    lines.append(f"Discarded: {listed(laid.kind.printed for laid in duel.discard)}.")
    if threat := danger(duel, voice.you):
        lines.append(f"Danger: unless something changes, {threat}.")
    return lines


def danger(duel: DuelState, you: Seat | None) -> str | None:
    """Say what will end the game for `you` within two turn starts, if anything will."""
    if you is None or duel.outcome or not (blow := duel.fatal_blow(you)):
        return None
    turn = "your" if duel.owner(blow.source) == you else "their"  # Mirror Wall can turn yours
    return f"{blow.source.printed} ends you on {turn} next turn"


def _describe_seat(duel: DuelState, seat: Seat, voice: Voice) -> list[str]:
    chips, cards = counted(duel.chips[seat], "chip"), counted(len(duel.hands[seat]), "card")
    lines = [f"{does(voice, seat, 'have')} {duel.life[seat]} life, {chips} and {cards}."]
    if duel.monsters[seat]:
        monsters = listed(laid.kind.printed for laid in duel.monsters[seat])
        lines.append(f"In play on {whose(voice, seat)} side: {monsters}.")
    if known := sorted(duel.hand(seat, voice.faces)):
        lines.append(f"{does(voice, seat, 'hold')} {listed(kind.printed for kind in known)}.")
    return lines


def question(duel: DuelState, voice: Voice) -> str:
    match duel.phase, duel.casting, duel.need:
        case Phase.PLAY, _, _:
            return f"Play a card or end your turn: {counted(duel.plays_left, 'play')} left."
        case Phase.COUNTER, (_, kind), _:
            plays = f"{does(voice, duel.turn, 'play')} {kind.printed}"
            return f"{plays}. Counter it for {counted(COUNTER_COST, 'chip')}?"
        case Phase.BREAK, (_, kind), _:
            return f"{kind.printed} is countered. Break through for {counted(BREAK_COST, 'chip')}?"
        case Phase.DISCARD, casting, Choose(offers=(offer,)) if offer.pick:
            why = f"for {casting.kind.printed}" if casting else f"to get down to {HAND_LIMIT}"
            return f"Discard {counted(offer.pick.count, 'card')} {why}."
        case Phase.SABOTAGE, _, _:
            return f"Choose a card for {whom(voice, duel.opponent)} to discard."
        case Phase.DIVINE, _, _:
            return f"Name a card to take from {whose(voice, duel.opponent)} hand."
    return _QUESTIONS.get(duel.phase, "")


_QUESTIONS = {
    Phase.THROW: "Rock, paper or scissors? The winner starts.",
    Phase.SUMMON: "Choose a monster from your hand to put into play.",
    Phase.REVIVE: "Choose a monster to revive.",
    Phase.BANISH: "Choose a monster to banish.",
    Phase.SALVAGE: "Choose a card to take from the discard pile.",
    Phase.SEEK: "Choose a card to take from the deck.",
}
_PASSES = {Phase.COUNTER: "Let it through", Phase.BREAK: "Give it up", Phase.SUMMON: "Summon none"}


def label(duel: DuelState, move: Move, voice: Voice) -> str:
    kinds = [duel.kind(voice.faces[card]) for card in move.cards]
    match move.action:
        case moves.THROW:
            return moves.THROWS[move.target].capitalize()
        case moves.PLAY:
            return f"Play {kinds[0].printed}: {duel.caution(duel.turn, kinds[0]) or kinds[0].text}"
        case moves.END:
            return "End your turn"
        case moves.PASS:
            return _PASSES[duel.phase]
        case moves.COUNTER:
            return f"Counter it ({counted(COUNTER_COST, 'chip')})"
        case moves.BREAK:
            return f"Break the counter ({counted(BREAK_COST, 'chip')})"
        case moves.DISCARD | moves.SUMMON:
            return f"{move.action.capitalize()} {listed(kind.printed for kind in kinds)}"
        case moves.SEEK:
            return f"Take {kinds[0].printed}"
        case moves.SABOTAGE:
            card = duel.hands[duel.opponent][move.target]
            return f"Discard their {duel.kind(voice.faces[card]).printed}"
    target = Kind(move.target)
    if move.action == moves.BANISH:
        return f"Banish {'your' if duel.owner(target) == duel.turn else 'their'} {target.printed}"
    verbs = {moves.REVIVE: "Revive", moves.SALVAGE: "Take", moves.DIVINE: "Name"}
    return f"{verbs[move.action]} {target.printed}"


def tally(seats: int, history: Sequence[Event], faces: Faces) -> Tally:
    def row(seat: Seat) -> tuple[int, ...]:
        kinds = (Played, Countered, Broke, Entered)
        counts = (sum(isinstance(e, kind) and e.seat == seat for e in history) for kind in kinds)
        return (*counts, sum(e.amount for e in history if isinstance(e, Hurt) and e.seat != seat))

    return Tally(("Plays", "Counters", "Breaks", "Monsters", "Damage"), tuple(map(row, SEATS)))


def habits(seat: Seat, you: Seat, history: Sequence[Event], faces: Faces) -> dict[str, Frequency]:
    def count(kind: type[Played | Countered | Broke], by: Seat) -> int:
        return sum(isinstance(event, kind) and event.seat == by for event in history)

    other = 1 - seat
    countering = "Cards that you counter" if seat == you else "Your cards that they counter"
    breaking = "Counters that you break" if seat == you else "Your counters that they break"
    return {
        countering: Frequency(count(Countered, seat), count(Played, other)),
        breaking: Frequency(count(Broke, seat), count(Countered, other)),
    }
