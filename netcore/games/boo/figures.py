"""The figures of a finished game of Monster Boo."""

from collections.abc import Sequence

from netcore.games.base import AtLeast, Event, Frequency, Tally
from netcore.games.boo.events import Played, Shouted, TookPile, Unchallenged, Verdict
from netcore.games.needs import Faces, Seat
from netcore.phrases import phrase

# A habit's id, which JSON and the cache hold, is its name in English.
HABITS = (
    _BLUFFING := phrase("Plays that are bluffs"),
    _GETTING_AWAY := phrase("Bluffs that get away"),
    _BOOING_RIGHT := phrase("Boos that are right"),
    _DOUBTED_BY_YOU := phrase("Bluffs that you shout at"),
    _DOUBTING_YOU := phrase("Your plays that they shout at"),
    _CATCHING_YOU := phrase("Boos at you that are right"),
)


def tally(seats: int, history: Sequence[Event], faces: Faces) -> Tally:
    columns = ("plays", "bluffs", "got_away", "caught", "boos", "right", "picked_up")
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
    bluffing = {str(_BLUFFING): Frequency(len(bluffs), len(plays))}
    if seat == you:
        return bluffing | {
            str(_GETTING_AWAY): Frequency.of([not shouts[play] for play in bluffs]),
            str(_BOOING_RIGHT): Frequency.of([not verdict.honest for verdict in verdicts]),
        }
    yours = (play for play in shouts if play.seat == you and play.left)  # all shout at a last card
    return bluffing | {
        str(_DOUBTED_BY_YOU): Frequency.of([you in shouts[play] for play in bluffs]),
        str(_DOUBTING_YOU): Frequency.of([seat in shouts[play] for play in yours]),
        str(_CATCHING_YOU): Frequency.of(
            [not verdict.honest for verdict in verdicts if verdict.play.seat == you]
        ),
    }
