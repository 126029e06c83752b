"""The table, its prompts and its moves in words, and the figures of a finished game."""

from collections.abc import Sequence

from netcore.games.base import AtLeast, Event, Frequency, Tally, Voice
from netcore.games.boo import moves
from netcore.games.boo.cards import NAMES, PILE_NAMES, claim
from netcore.games.boo.events import Played, Shouted, TookPile, Unchallenged, Verdict
from netcore.games.boo.state import BooState
from netcore.games.needs import Choose, Faces, Move, Seat
from netcore.games.wording import counted, does, listed, whom


def describe(game: BooState, voice: Voice) -> list[str]:
    if game.dealing:
        return ["The cards are being dealt."]
    lines = [f"Match the {game.side}."]
    for name, pile in zip(PILE_NAMES, game.piles, strict=True):
        if pile.monster is None:
            lines.append(f"The {name} pile is empty.")
        else:
            cards = counted(len(pile.cards), "card")
            lines.append(f"The {name} pile: {NAMES[pile.monster]}, with {cards} on it.")
    return lines + [_describe_seat(game, seat, voice) for seat in range(game.seats)]


def _describe_seat(game: BooState, seat: Seat, voice: Voice) -> str:
    if seat in game.out:
        return f"{does(voice, seat, 'are')} out of the game."
    hand = game.hands[seat]
    if hand and all(card in voice.faces for card in hand):
        held = listed(sorted(NAMES[voice.faces[card]] for card in hand))
        return f"{does(voice, seat, 'hold')} {held}, with {len(game.reserves[seat])} in reserve."
    return f"{does(voice, seat, 'have')} {counted(game.count(seat), 'card')}."


def question(game: BooState, voice: Voice) -> str:
    topic = game.need.topic if isinstance(game.need, Choose) else None
    if topic == moves.PLAY:
        return f"Lay a card on a pile: match the {game.side}, or bluff."
    if game.play is None:
        return ""
    match topic:
        case moves.BOO:
            said = claim(game.play.head, game.play.side)
            card = "it is" if game.play.left else "the last card is"
            return f"{does(voice, game.play.seat, 'say')} {card} {said}. Shout Boo?"
        case moves.GIFT if game.play.seat in game.out:
            return "Choose a card to be rid of."
        case moves.GIFT:
            return f"Choose a card to give to {whom(voice, game.play.seat)}."
        case moves.HEAD:
            pile = PILE_NAMES[game.play.pile]
            return f"Pick the {pile} pile's Monster. Next, match the {game.side_after_boo}."
    return ""


def label(game: BooState, move: Move, voice: Voice) -> str:
    faces = [voice.faces[card] for card in move.cards]
    match move.action:
        case moves.PLAY:
            monster = game.piles[move.target].monster
            assert monster is not None
            truth = "true" if game.is_true(faces[0], move.target) else "bluff"
            return f"{NAMES[faces[0]]} on the {NAMES[monster]} ({truth})"
        case moves.GIFT:
            return f"Give {NAMES[faces[0]]}"
        case moves.HEAD:
            return f"Lay {NAMES[faces[0]]} face up"
        case moves.FAIRIES:
            return "Show that you hold only Fairies"
    return "Shout Boo!" if move.action == moves.BOO else "Let it pass"


def tally(seats: int, history: Sequence[Event], faces: Faces) -> Tally:
    columns = ("Plays", "Bluffs", "Got away", "Caught", "Boos", "Right", "Picked up")
    return Tally(columns, tuple(_row(seat, history, faces) for seat in range(seats)))


def _row(seat: Seat, history: Sequence[Event], faces: Faces) -> tuple[int, ...]:
    plays = [e for e in history if isinstance(e, Played) and e.seat == seat]
    verdicts = [e for e in history if isinstance(e, Verdict)]
    shouts = [verdict for verdict in verdicts if verdict.shouter == seat]
    let_by = [e.play for e in history if isinstance(e, Unchallenged) and e.play.seat == seat]
    return (
        len(plays),
        _bluffs(plays, faces),
        _bluffs(let_by, faces),
        sum(verdict.play.seat == seat and not verdict.honest for verdict in verdicts),
        len(shouts),
        sum(not shout.honest for shout in shouts),
        sum(len(e.cards) for e in history if isinstance(e, TookPile) and e.seat == seat),
    )


def _bluffs(plays: Sequence[Played], faces: Faces) -> int:
    truths = [play.is_true(faces[play.card]) for play in plays if play.card in faces]
    return truths.count(False) if len(truths) == len(plays) else AtLeast(truths.count(False))


def habits(seat: Seat, you: Seat, history: Sequence[Event], faces: Faces) -> dict[str, Frequency]:
    shouts: dict[Played, tuple[Seat, ...]] = {}  # at each play that was settled
    for event in history:
        match event:
            case Played():
                play = event
            case Unchallenged() | Shouted():
                shouts[play] = event.shouters if isinstance(event, Shouted) else ()
    plays = [play for play in shouts if play.seat == seat]
    if not all(play.card in faces for play in plays):  # the challenged ones are no fair sample
        plays = []
    bluffs = [play for play in plays if not play.is_true(faces[play.card])]
    verdicts = [e for e in history if isinstance(e, Verdict) and e.shouter == seat]
    bluffing = {"Plays that are bluffs": Frequency(len(bluffs), len(plays))}
    if seat == you:
        return bluffing | {
            "Bluffs that get away": Frequency.of([not shouts[play] for play in bluffs]),
            "Boos that are right": Frequency.of([not verdict.honest for verdict in verdicts]),
        }
    yours = (play for play in shouts if play.seat == you and play.left)  # all shout at a last card
    return bluffing | {
        "Bluffs that you shout at": Frequency.of([you in shouts[play] for play in bluffs]),
        "Your plays that they shout at": Frequency.of([seat in shouts[play] for play in yours]),
        "Boos at you that are right": Frequency.of(
            [not verdict.honest for verdict in verdicts if verdict.play.seat == you]
        ),
    }
