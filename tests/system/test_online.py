"""Whole games from seven words, behind routers of our own, through the real iroh relay."""

from tests.support.networks import NO_UDP, PLAIN, SYMMETRIC
from tests.support.processes import assert_one_finished_game

NAMES = ("Ada", "Ben", "Cy", "Dot", "Eve", "Fay")


def table(internet, crowd, routers, *arguments):
    """A host and its guests, each in a home of their own."""
    names = NAMES[: len(routers)]
    for name, router in zip(names, routers, strict=True):
        internet.home(name, router)
    hosting = ("host", "--online", "--players", len(names), *arguments)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
    words = host.event("invite")["online_invite"].split("-")
    assert len(words) == 7
    return [host, *(crowd.auto(n, "join", *words, prefix=internet.on(n)) for n in names[1:])]


def test_three_players_behind_three_kinds_of_router_finish_a_game(internet, crowd):
    internet.relay()
    players = table(internet, crowd, (PLAIN, SYMMETRIC, NO_UDP))
    assert players[2].event("link")["direct"] is False
    assert assert_one_finished_game(players)["removed"] == []
