"""A full table and long outages online, for `make soak`. With -s it prints the times."""

import time

from tests.support.networks import NO_UDP, PLAIN, RELAY, RELAY_URL, SYMMETRIC
from tests.support.processes import assert_one_finished_game, wait_until
from tests.system.test_online import finish_a_game_with_four_relays, table, until_under_way

OUTAGE = 60
NO_TCP_IN = """table inet filter {
    chain own { type filter hook input priority 0; meta l4proto tcp ct state new drop; }
}
"""


def test_six_finish_a_game_with_four_relays(internet, crowd):
    finish_a_game_with_four_relays(internet, crowd, (PLAIN, SYMMETRIC, NO_UDP) * 2)


def test_a_game_goes_on_after_a_minute_without_its_relay(internet, crowd):
    relay = internet.relay()
    players = table(internet, crowd, (NO_UDP, NO_UDP), "--auto-delay", 1)
    until_under_way(players[1])
    relay.kill()
    time.sleep(OUTAGE)
    size = players[0].log_size()
    internet.relay()
    began = time.monotonic()
    wait_until(lambda: players[0].log_size() > size)
    print(f"Play goes on {time.monotonic() - began:.0f} s after the relay is back")
    assert assert_one_finished_game(players)["removed"] == []


def test_a_host_whose_relay_dies_turns_to_another(internet, crowd):
    relays = f"{RELAY_URL},http://{RELAY}:3341"
    first = internet.relay()
    for name in ("Ada", "Ben"):
        internet.home(name, NO_UDP)
    hosting = ("host", "terrible", "--online", "--players", 2)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada", relays))
    words = host.event("invite")["online_invite"]
    host.until_status("online")
    internet.relay(3341)
    first.kill()
    began = time.monotonic()
    guest = crowd.auto("Ben", "join", words, prefix=internet.on("Ben", relays))
    guest.event("started")
    print(f"A guest is in {time.monotonic() - began:.0f} s after the host's relay died")
    assert_one_finished_game([host, guest])


def test_a_player_with_a_direct_link_comes_back_from_elsewhere(internet, crowd):
    internet.relay()
    internet.home("Ada", others=["Ben"])
    internet.home("Away")
    internet.run("Ada", "nft -f -", NO_TCP_IN)
    internet.run("Ben", "nft -f -", NO_TCP_IN)
    hosting = ("host", "--online", "--players", 2, "--auto-delay", 1)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
    words = host.event("invite")["online_invite"]
    guest = crowd.auto("Ben", "join", words, prefix=internet.on("Ben"))
    while not host.event("link")["direct"]:
        pass
    guest.kill()
    began = time.monotonic()
    back = crowd.auto("Ben", "resume", prefix=internet.on("Away"))
    assert back.event("link")["direct"] is False
    print(f"Linked again {time.monotonic() - began:.0f} s after the kill")
    assert assert_one_finished_game([host, back])["removed"] == []
