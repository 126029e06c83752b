"""Signed messages that no honest seat could have sent."""

from dataclasses import dataclass

from netcore.games.needs import Seat
from netcore.phrases import Phrase, phrase
from netcore.table.charter import Charter
from netcore.table.messages import Leave, Message, MessageKind


@dataclass(frozen=True, slots=True)
class Charge:
    """What a seat is proved to have done wrong, and in which step."""

    seat: Seat
    step: int
    what: Phrase  # completes a sentence that begins with the seat's name


Evidence = tuple[Message, ...]  # one message that the chain rules out, or two that conflict

_TWICE = {
    MessageKind.MOVE: phrase("signed two different messages for one step"),
    MessageKind.VOTE: phrase("voted twice, differently, in one round"),
    MessageKind.DONE: phrase("signed off the game twice, differently"),
}


def conflict(charter: Charter, first: Message, second: Message) -> Charge | None:
    """Return what two messages prove together, on whichever chain they were sent."""
    if first.id == second.id:
        return None
    for notice, other in ((first, second), (second, first)):
        leave = notice.leave
        if leave and charter.person(other.seat) == notice.seat and _breaks(leave, other):
            return Charge(
                notice.seat, other.step, phrase("gave notice of leaving, yet went on signing")
            )
    same_place = (first.step, first.previous) == (second.step, second.previous)
    # Protocol 1 allows one `done` for each chain, and not just one for the game.
    once_a_game = first.kind is MessageKind.DONE and charter.protocol > 1
    if (same_place or once_a_game) and first.slot == second.slot and first.kind in _TWICE:
        return Charge(first.seat, first.step, _TWICE[first.kind])
    return None


def _breaks(leave: Leave, other: Message) -> bool:
    """Return whether a leaver's message goes against what its notice said."""
    if vote := other.vote:
        return bool(vote.against) and (other.step, vote.round) not in leave.voted
    return other.kind is MessageKind.LEAVE or (
        other.kind is MessageKind.MOVE and other.step >= leave.start
    )
