"""The awards of Monster Boo, the best first. A card that was never opened earns nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from netcore.games.awards import Award, Nomination, leader, share_out
from netcore.games.base import Event
from netcore.games.boo.cards import FAIRY, Side
from netcore.games.boo.events import Played, Shouted, TookPile, Unchallenged, Verdict
from netcore.games.events import Ended
from netcore.games.needs import Faces, Seat


def award_all(seats: int, history: Sequence[Event], faces: Faces) -> tuple[Award, ...]:
    return share_out(seats, _nominations(history, faces))


def _nominations(history: Sequence[Event], faces: Faces) -> Iterator[Nomination]:
    """Yield every award that some seat has earned, the best first."""
    plays = [event for event in history if isinstance(event, Played)]
    verdicts = [e for e in history if isinstance(e, Verdict) and e.face is not None]
    if all(play.card in faces for play in plays):
        yield from _for_bluffing(history, faces)
    caught = Counter(verdict.shouter for verdict in verdicts if not verdict.honest)
    for seat, lies in leader(caught):
        yield seat, Award("sharpest_ear", lies)
    for seat, times in leader(Counter(v.play.seat for v in verdicts if v.honest), 2):
        yield seat, Award("most_wronged", times)
    for seat, times in leader(Counter(v.wrong for v in verdicts if not v.honest), 2):
        yield seat, Award("worst_liar", times)
    for seat, times in leader(Counter(v.wrong for v in verdicts if v.honest), 2):
        yield seat, Award("jumpiest", times)
    yield from _for_the_rest(history, plays, faces)
    yield from _for_anyone(history, plays, faces, caught)


def _for_bluffing(history: Sequence[Event], faces: Faces) -> Iterator[Nomination]:
    sizes: Counter[int] = Counter()  # of the piles, without their Monsters
    stakes: dict[Played, int] = {}  # of each lie that got away
    for event in history:
        match event:
            case Played():
                sizes[event.pile] += 1
            case TookPile():
                sizes[event.pile] = 0
            case Unchallenged(play) if not play.is_true(faces[play.card]):
                stakes[play] = 1 + sizes[play.pile]
    boldest = {play.seat: play for play in sorted(stakes, key=stakes.__getitem__)}
    for seat, stake in leader({seat: stakes[play] for seat, play in boldest.items()}):
        yield seat, Award("boldest_bluff", stake, _sold(boldest[seat], faces))
    for seat, times in leader(Counter(play.seat for play in stakes), 2):
        yield seat, Award("poker_face", times)


def _for_the_rest(
    history: Sequence[Event], plays: Sequence[Played], faces: Faces
) -> Iterator[Nomination]:
    laid = Counter(play.seat for play in plays)
    true = Counter(p.seat for p in plays if p.card in faces and p.is_true(faces[p.card]))
    for seat, count in laid.items():
        if true[seat] == count > 2:
            yield seat, Award("honest_soul", count)
    piles = (event for event in history if isinstance(event, TookPile) and not event.aside)
    taken = Counter(pile.seat for pile in piles for _ in pile.cards)
    for seat, cards in leader(taken):
        yield seat, Award("pack_mule", cards)
    winner = next((event.outcome.winner for event in history if isinstance(event, Ended)), None)
    for play in plays:
        if not play.left and winner not in (None, play.seat):
            yield play.seat, Award("so_close")
    if all(play.card in faces for play in plays):
        for seat, count in leader(Counter(p.seat for p in plays if faces[p.card] == FAIRY), 2):
            yield seat, Award("fairies_friend", count)


def _for_anyone(
    history: Sequence[Event], plays: Sequence[Played], faces: Faces, caught: Counter[Seat]
) -> Iterator[Nomination]:
    """Yield the awards that need no seat to have done more than the others."""
    for seat, lies in caught.items():
        yield seat, Award("good_ear", lies)
    for play in (event.play for event in history if isinstance(event, Unchallenged)):
        if play.card in faces and not play.is_true(faces[play.card]):
            yield play.seat, Award("smooth_talker", about=_sold(play, faces))
    takers = {event.seat for event in history if isinstance(event, TookPile)}
    shouters = {seat for event in history if isinstance(event, Shouted) for seat in event.shouters}
    for seat, count in Counter(play.seat for play in plays).items():
        if seat not in takers:
            yield seat, Award("clean_hands", count)
        if seat not in shouters:
            yield seat, Award("trusting_soul")
        yield seat, Award("steady_hand", count)


def _sold(play: Played, faces: Faces) -> tuple[int, ...]:
    """Return a bluff as its face, the Monster under it, and the place of its side in Side."""
    return faces[play.card], play.head, list(Side).index(play.side)
