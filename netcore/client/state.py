"""Where a client can be, and every way from one state to another."""

from enum import Enum, auto


class ClientState(Enum):
    """Where a player is. It decides which scene they are shown."""

    ALONE = auto()  # in no room and at no table: at the start, or between games against bots
    CALLING = auto()  # a host, by an invite
    IN_LOBBY = auto()  # waiting for the host's next game, as a spectator who is no member
    IN_ROOM = auto()
    AT_TABLE = auto()  # playing or watching, until they go on from the result
    STOPPED = auto()


TRANSITIONS = {
    # Play or resume; join or watch; host or reopen.
    ClientState.ALONE: {
        ClientState.AT_TABLE,
        ClientState.CALLING,
        ClientState.IN_ROOM,
        ClientState.STOPPED,
    },
    ClientState.CALLING: {ClientState.IN_ROOM, ClientState.IN_LOBBY, ClientState.STOPPED},
    ClientState.IN_LOBBY: {ClientState.AT_TABLE, ClientState.STOPPED},
    ClientState.IN_ROOM: {ClientState.AT_TABLE, ClientState.STOPPED},
    # Always back to where the player came from, even on the way to stopping.
    ClientState.AT_TABLE: {ClientState.ALONE, ClientState.IN_LOBBY, ClientState.IN_ROOM},
    ClientState.STOPPED: set(),
}
