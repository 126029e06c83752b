"""Where a client can be, and every way from one state to another."""

from enum import Enum, auto


class State(Enum):
    """Where a player is. It decides which scene they are shown."""

    ALONE = auto()  # in no room and at no table: at the start, or between games against bots
    CALLING = auto()  # a host, by an invite
    IN_LOBBY = auto()  # waiting for the host's next game, as a spectator who is no member
    IN_ROOM = auto()
    AT_TABLE = auto()  # playing or watching, until they go on from the result
    STOPPED = auto()


TRANSITIONS = {
    # Play or resume; join or watch; host or reopen.
    State.ALONE: {State.AT_TABLE, State.CALLING, State.IN_ROOM, State.STOPPED},
    State.CALLING: {State.IN_ROOM, State.IN_LOBBY, State.STOPPED},
    State.IN_LOBBY: {State.AT_TABLE, State.STOPPED},
    State.IN_ROOM: {State.AT_TABLE, State.STOPPED},
    # Always back to where the player came from, even on the way to stopping.
    State.AT_TABLE: {State.ALONE, State.IN_LOBBY, State.IN_ROOM},
    State.STOPPED: set(),
}
