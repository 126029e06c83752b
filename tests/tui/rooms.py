"""Scenes of rooms that would take a real evening too long to reach."""

from dataclasses import replace
from types import SimpleNamespace

from netcore.catalog import GAMES
from netcore.client.scenes import (
    Activity,
    Format,
    OnlineStatus,
    OpenTable,
    Reach,
    RoomScene,
    SeriesScore,
    Standing,
)
from netcore.table.terms import Terms
from tests.tui.app.driver import player

FIRST_TO_2, ROUND_ROBIN = Format.parse("first-to:2"), Format.parse("round-robin")
SIXTEEN = [f"Somebody long {n:02}" for n in range(16)]
NEAR, FAR = "misty-fang-lantern-moth@192.0.2.7:7373", "misty-fang-lantern-moth@198.51.100.7:7373"
SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
LINK = "http://192.0.2.7:8377/#misty-fang-lantern-moth"
SITE, ONLINE = "https://example.org/boo/", OnlineStatus((), Reach.ONLINE)


def web_door(links, handles=()):
    """Return a web door with no server, for addresses that this machine does not have."""

    async def end():
        pass

    return SimpleNamespace(links=links, handles=handles, follow=lambda _: None, shut=end, close=end)


def room_of(*guests, **changes):
    """Return the room that Ada hosts, as she sees it."""
    players, invites = (player("Ada", ready=True), *guests), {NEAR: "eth0", FAR: "vpn"}
    room = RoomScene(GAMES["boo"], Terms(), players, 0, True, 6, False, invites, 0, ())
    return replace(room, **{"name": "Friday", **changes})


def online_room(*guests, **changes):
    return room_of(*guests, **{"online": ONLINE, "online_invite": SEVEN, **changes})


def as_guest(room, **changes):
    """Return a room as the second person in it sees it."""
    return replace(room, **{"you": 1, "hosting": False, "invites": {}, **changes})


def round_robin(**changes):
    rows = tuple(Standing(name, 15, 15 - at, at, at + 1) for at, name in enumerate(SIXTEEN))
    return replace(SeriesScore("s", ROUND_ROBIN, rows, False, False, 0), **changes)


def full_room(**changes):
    """Return a room of sixteen, all of whom are playing a round robin."""
    playing = Activity.PLAYING
    players = tuple(player(n, activity=playing, entrant=at) for at, n in enumerate(SIXTEEN))
    tables = tuple(OpenTable(str(at), tuple(SIXTEEN[2 * at : 2 * at + 2])) for at in range(8))
    return room_of(**{"players": players, "tables": tables, "series": round_robin(), **changes})
